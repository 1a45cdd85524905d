#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/run/volume/renderer.h"

namespace fieldscope {

/// Places in a scene that is seen from above, and what to read under them.
struct PointRequest {
  std::string field;
  std::vector<Point> places;
  bool smooth = false;     ///< as for the `Sampler`
  int stratum = 0;         ///< of a layered field
  double z = 0;            ///< in a lattice
  Box3 kept = everywhere;  ///< of particles, the uppermost one in this box counts, by its undeformed position

  bool operator==(const PointRequest& other) const;
};

/// Reads a field of any layer but dots at a list of places. One thread at a time may use it.
class PointReader {
 public:
  explicit PointReader(Device device) : exec_(device), sampler_(device), renderer_(device) {}

  /// NaN where there is no value. Of a mesh or a raster, more than 16 places are read from one image of 1,000 pixels
  /// along its longer side, which covers them all.
  std::vector<float> read(const Scene& scene, const Frame& frame, const PointRequest& request);

 private:
  std::vector<float> read_map(const Scene& scene, const Frame& frame, const PointRequest& request);
  /// A place on a node or an edge is moved a little way into the cell that a gauge there reads.
  const std::vector<Point>& within_cells(const std::shared_ptr<const Mesh>& mesh, const std::vector<Point>& places);
  std::vector<float> read_particles(const ParticleLayer& layer, const Frame& frame, const PointRequest& request);

  Executor exec_;
  Sampler sampler_;
  VolumeRenderer renderer_;
  std::pair<std::shared_ptr<const Mesh>, std::vector<Point>> located_;
  std::vector<Point> within_cells_;  ///< for the places of `located_`
  PointRequest searched_;
  FieldVersion searched_positions_;
  std::vector<std::optional<std::size_t>> particles_;  ///< under the places of `searched_`
};

/// The centres of `count` equal parts of a line, and how far along it each lies.
struct LineStations {
  std::vector<Point> places;
  std::vector<double> distances;
};

/// Distances count a unit of y as `y_scale` units of x.
LineStations stations_along(const std::vector<Point>& corners, int count, double y_scale = 1);

}  // namespace fieldscope

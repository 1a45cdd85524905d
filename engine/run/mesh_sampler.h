#pragma once

#include <memory>
#include <vector>

#include "engine/run/mesh_view.h"

namespace fieldscope {

/// Evenly spaced places along a line, and the cells that they lie in.
struct LineCover {
  std::vector<Point> line;
  std::vector<double> corner_distances;
  std::vector<Point> places;
  Buffer<Point> places_on_device;
  Buffer<std::int32_t> owners;
};

/// The part of the `Sampler` that is for meshes.
class MeshSampler {
 public:
  explicit MeshSampler(Executor exec);
  ~MeshSampler();

  /// Queues the work that fills `image`. `relief` is null, or heights on nodes under a field on cells.
  void sample(const std::shared_ptr<const Mesh>& mesh, Location location, FieldView field, const float* relief,
              bool smooth, FieldImage& image);

  // These hold until the next call with other arguments. An owner is a cell's index plus one, or zero off the mesh.
  MeshView view(const std::shared_ptr<const Mesh>& mesh);
  /// The owner of each pixel.
  const std::int32_t* cover(const std::shared_ptr<const Mesh>& mesh, const PixelGrid& grid);
  const LineCover& cover(const std::shared_ptr<const Mesh>& mesh, const std::vector<Point>& line, int places);

 private:
  struct Cache;
  Cache& cache_for(const std::shared_ptr<const Mesh>& mesh);

  Executor exec_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace fieldscope

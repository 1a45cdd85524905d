#pragma once

// What the numbers of a terrain file mean.

#include <functional>
#include <optional>
#include <string>

#include "engine/hydro/setup/input_settings.h"
#include "engine/io/mesh_file.h"
#include "engine/io/projection.h"
#include "engine/io/raster.h"

namespace fieldscope::hydro {

/// Null for a raster or soundings.
const MeshFormat* mesh_format_for(const InputSettings& input);
RasterRequest raster_request_for(const InputSettings& input);

bool is_missing(double height, std::optional<double> nodata);
/// Returns how many.
std::size_t drop_cells_without_heights(Mesh& mesh, std::optional<double> nodata);

/// The mean slope between pairs of points, in a file's own units.
class Steepness {
 public:
  Steepness() = default;
  explicit Steepness(const Mesh& mesh);

  void add(double rise, double run);
  bool is_all_cliffs() const { return rise_ > 2 * run_; }

 private:
  double rise_ = 0;
  double run_ = 0;
};

/// The system that the case gives the file, or else the file's own. Empty if neither is known.
std::string stated_crs(const InputSettings& input, const std::string& file_crs);
/// For a file that lies in `box`. `steepness` is asked if nothing else tells metres from degrees.
Projection choose_projection(const InputSettings& input, const std::string& file_crs, const Box& box,
                             const std::function<Steepness()>& steepness);

/// Takes a file's heights to elevations in metres.
class HeightScale {
 public:
  /// `holds_depths` and `unit` are what the file says. `horizontal_unit` is in metres.
  HeightScale(const InputSettings& input, bool holds_depths, const std::string& unit, double horizontal_unit);

  double operator()(double height) const { return height * factor_ + offset_; }
  /// For the end of a sentence about the file.
  const char* remark() const { return factor_ < 0 ? " (the file holds depths)" : ""; }

 private:
  double factor_;
  double offset_;
};

}  // namespace fieldscope::hydro

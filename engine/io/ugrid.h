#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/date.h"
#include "engine/io/mesh.h"

namespace fieldscope {

struct UgridVariable {
  std::string name;
  std::string long_name;
  std::string unit;
  bool on_nodes = false;
  bool over_time = false;
  bool layered = false;  ///< on faces: those of the lowest layer, then of the next
};

/// Sigma layers between the mesh's own heights and a surface.
struct UgridLayers {
  std::vector<double> shares;  ///< of the depth, from the bed up; none in a plane dataset
  std::string surface;         ///< the variable on faces that has its height
};

struct UgridDataset {
  std::string title;
  std::string source;
  const Mesh& mesh;
  std::vector<double> times;  ///< s from the start
  std::vector<UgridVariable> variables;
  /// The values of a variable at a time step, which is 0 unless it is `over_time`. NaN is no value.
  /// Each is asked for once, and the steps in order.
  std::function<std::vector<float>(const std::string& name, std::size_t step)> values;
  std::optional<Date> start;
  UgridLayers layers;
};

/// Writes a UGRID 1.0 file in the classic 64-bit NetCDF format, or in CDF-5 if it is too large for that, atomically.
void write_ugrid(const std::filesystem::path& file, const UgridDataset& dataset);

}  // namespace fieldscope

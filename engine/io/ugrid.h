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
};

/// Writes a UGRID 1.0 file in the classic 64-bit NetCDF format, atomically.
void write_ugrid(const std::filesystem::path& file, const UgridDataset& dataset);

}  // namespace fieldscope

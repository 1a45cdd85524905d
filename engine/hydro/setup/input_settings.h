#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/case/binder.h"

namespace fieldscope::hydro {

enum class Coordinates { automatic, metres, degrees };
enum class Vertical { automatic, elevation, depth };
enum class VerticalUnit { automatic, metres, feet };

/// A file of heights, and how to read it.
struct InputSettings {
  std::filesystem::path terrain;
  Coordinates coordinates = Coordinates::automatic;
  std::string variable;
  std::string crs;
  Vertical vertical = Vertical::automatic;
  VerticalUnit vertical_unit = VerticalUnit::automatic;
  std::optional<double> nodata;
  int coarsen = 1;
  double datum_offset = 0;
  std::optional<double> longest_gap;
  std::string group = "input";  ///< the path of these settings in the case

  std::string key(const std::string& name) const { return group + "." + name; }
  bool operator==(const InputSettings&) const = default;
};

std::vector<std::string> terrain_extensions();
/// All but the file itself. `unset_crs` says what holds without a coordinate system.
void declare_meaning(Binder& bind, InputSettings& input, std::string unset_crs);
/// `gauge_file` is listed with the input, but does not change the terrain.
void declare_input(Binder& bind, InputSettings& input, std::filesystem::path& gauge_file);
InputSettings read_input_settings(const Case& the_case);

}  // namespace fieldscope::hydro

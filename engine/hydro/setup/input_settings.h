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

struct InputSettings {
  std::filesystem::path terrain;
  Coordinates coordinates = Coordinates::automatic;
  std::string variable;
  std::string crs;
  Vertical vertical = Vertical::automatic;
  VerticalUnit vertical_unit = VerticalUnit::automatic;
  std::optional<double> nodata;
  int coarsen = 1;

  bool operator==(const InputSettings&) const = default;
};

std::vector<std::string> terrain_extensions();
/// `gauge_file` is listed with the input, but does not change the terrain.
void declare_input(Binder& bind, InputSettings& input, std::filesystem::path& gauge_file);
InputSettings read_input_settings(const Case& the_case);

}  // namespace fieldscope::hydro

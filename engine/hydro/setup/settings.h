#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/case/binder.h"
#include "engine/hydro/method/model.h"
#include "engine/hydro/setup/input_settings.h"

namespace fieldscope::hydro {

struct FrictionZone {
  std::string name;
  Shape region;
  double manning = 0;
};

enum class Filling { level, dry };

struct InitialZone {
  std::string name;
  Shape region;
  Filling water = Filling::level;
  double level = 0;
};

enum class Place { region, marked, west, east, south, north };

struct BoundarySettings {
  std::string name;
  BoundaryType type = BoundaryType::open;
  Series level;
  Series discharge;
  Place where = Place::region;
  Shape region;
  std::string mark;
};

struct GaugeSettings {
  std::string name;
  Point position;
};

struct OutputSettings {
  std::optional<double> interval;
  std::optional<double> gauge_interval;
  std::optional<double> pixel_size;
  Thresholds thresholds;
};

/// A hydro case, in the coordinates of its terrain file.
struct Settings {
  InputSettings input;
  double end_time = 3600;
  std::optional<double> initial_level;
  std::vector<InitialZone> initial_zones;
  double manning = 0.03;
  double mixing_length = Model{}.viscosity.mixing_length;
  std::vector<FrictionZone> friction_zones;
  std::vector<BoundarySettings> boundaries;
  std::filesystem::path gauge_file;
  std::vector<GaugeSettings> gauges;
  OutputSettings output;
  Numerics numerics;

  double frame_interval() const;
  double gauge_interval() const;
};

const Schema& schema();
Settings read_settings(const Case& the_case);

}  // namespace fieldscope::hydro

#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/date.h"
#include "engine/case/binder.h"
#include "engine/hydro/meshing/mesh_settings.h"
#include "engine/hydro/method/model.h"
#include "engine/hydro/setup/input_settings.h"
#include "engine/hydro/setup/layer_settings.h"

namespace fieldscope::hydro {

/// The names of a drag law's coefficient.
struct Roughness {
  std::string key;
  std::string label;
  std::string unit;
};

const Roughness& roughness_of(DragLaw law);

struct FrictionZone {
  std::string name;
  Shape region;
  std::array<std::optional<double>, 3> roughness;  ///< by law
};

enum class Filling { level, dry };

struct InitialZone {
  std::string name;
  Shape region;
  Filling water = Filling::level;
  double level = 0;
};

enum class Place { region, along, marked, west, east, south, north };

struct ConstituentSettings {
  std::string name;
  double amplitude = 0;
  double phase = 0;
  std::optional<double> period;
};

struct TideSettings {
  std::vector<std::filesystem::path> files;
  std::string only;
  std::vector<ConstituentSettings> constituents;

  bool is_given() const { return !files.empty() || !constituents.empty(); }
};

struct BoundarySettings {
  std::string name;
  BoundaryType type = BoundaryType::open;
  Series level;
  Series discharge;
  Place where = Place::region;
  Shape region;
  Polyline line;
  std::string mark;
  TideSettings tide;

  bool holds_level() const { return type == BoundaryType::level || type == BoundaryType::flather; }
};

struct WeatherSettings {
  Series wind_speed;
  Series wind_direction;
  Series wind_east;
  Series wind_north;
  Series pressure;  ///< hPa
  std::vector<std::filesystem::path> grids;
  std::optional<double> wind_drag;

  std::array<const Series*, 5> series() const {
    return {&wind_speed, &wind_direction, &wind_east, &wind_north, &pressure};
  }
};

struct CoriolisSettings {
  bool enabled = true;
  std::optional<double> latitude;
};

enum class Switch { automatic, on, off };

struct GaugeSettings {
  std::string name;
  Point position;
};

struct ObservationSettings {
  std::string gauge;
  std::filesystem::path file;
  double offset = 0;
};

struct HarmonicSettings {
  bool enabled = true;
  std::string constituents;
  std::optional<double> start;
  std::optional<double> end;
};

struct SectionSettings {
  std::string name;
  Polyline line;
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
  MeshSettings mesh;
  std::optional<Date> start;
  double end_time = 3600;
  std::optional<double> ramp;
  std::optional<double> initial_level;
  std::vector<InitialZone> initial_zones;
  std::filesystem::path hot_start;
  DragLaw drag_law = DragLaw::manning;
  std::array<double, 3> roughness{0.03, 0.0025, 1e-4};  ///< by law
  std::vector<FrictionZone> friction_zones;
  Viscosity viscosity;
  CoriolisSettings coriolis;
  double density = Model{}.density;
  std::vector<BoundarySettings> boundaries;
  WeatherSettings weather;
  LayerSettings layers;
  std::filesystem::path gauge_file;
  std::vector<GaugeSettings> gauges;
  std::vector<ObservationSettings> observations;
  std::vector<SectionSettings> sections;
  HarmonicSettings harmonics;
  OutputSettings output;
  Numerics numerics;
  Switch local_steps = Switch::automatic;

  double frame_interval() const;
  double gauge_interval() const;
};

const Schema& schema();
Settings read_settings(const Case& the_case);

}  // namespace fieldscope::hydro

#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/case/binder.h"
#include "engine/fracture/method/model.h"

namespace fieldscope::fracture {

/// x and y, and perhaps z, as the case gives them.
using Coordinates = std::vector<double>;

enum class Space { solid, plane_stress, plane_strain };

struct BodySettings {
  Space space = Space::solid;
  double thickness = 1;
  std::optional<double> spacing;
  std::filesystem::path mesh;
  double unit = 1;  ///< of meshes and STL files, in m
  std::vector<std::filesystem::path> node_sets;
  double horizon = 3.015;
  double jitter = 0;

  int dimension() const { return space == Space::solid ? 3 : 2; }
};

/// The faces come first, by axis, and the shapes last.
enum class Form {
  x_min,
  x_max,
  y_min,
  y_max,
  z_min,
  z_max,
  everywhere,
  point,
  set,
  box,
  cylinder,
  sphere,
  extrusion,
  stl
};

struct RegionSettings {
  Form form = Form::box;
  Coordinates min;
  Coordinates max;
  Coordinates centre;
  double radius = 0;
  int axis = 2;
  std::vector<double> range;
  Shape outline;
  std::filesystem::path file;
  std::string set;
};

struct CrackSettings {
  bool is_disc = false;
  Polyline line;
  std::vector<double> range;
  Coordinates centre;
  double radius = 0;
  int axis = 2;
};

enum class Theory { automatic, bond, state };

struct FatigueData {
  std::optional<double> strength;
  std::optional<double> exponent;
  Series sn_data;
  double endurance_limit = 0;
  std::optional<double> paris_coefficient;
  std::optional<double> paris_exponent;
  Series paris_data;
};

struct MaterialSettings {
  std::string name;
  RegionSettings region{Form::everywhere};
  Theory theory = Theory::automatic;
  double young_modulus = 0;
  std::optional<double> poisson_ratio;
  std::optional<double> density;
  bool softens = false;
  std::optional<double> fracture_energy;
  std::optional<double> critical_stretch;
  double tensile_strength = 0;
  std::optional<double> thermal_expansion;
  FatigueData fatigue;
};

struct PrestressSettings {
  RegionSettings region{Form::everywhere};
  bool thermal = false;
  double temperature_change = 0;
  std::array<double, 6> stress{};
};

enum class LoadType { displacement, velocity, initial_velocity, force, traction, pressure, body_force, wheel };

struct WheelSettings {
  double pressure = 0;
  double half_length = 0;
  std::optional<double> half_width;
  double friction = 0;
  std::vector<double> path;
  double z = 0;
  int positions = 21;
};

struct LoadSettings {
  std::string name;
  LoadType type = LoadType::displacement;
  RegionSettings region;
  std::array<Series, 3> components;
  Series pressure;
  bool steady = false;
  WheelSettings wheel;
};

struct ImpactorSettings {
  std::string name;
  RegionSettings region{Form::sphere};
  Coordinates velocity;
  std::optional<double> mass;
};

enum class ProbeType { displacement, stress, opening, force };

struct ProbeSettings {
  std::string name;
  ProbeType type = ProbeType::displacement;
  Coordinates position;
  Coordinates other;
  std::string load;
};

enum class AnalysisType { transient, quasi_static, fatigue };

struct AnalysisSettings {
  AnalysisType type = AnalysisType::transient;
  double end = 0;
  std::optional<double> time_step;
  bool single = false;
  bool contact = true;
  int steps = 20;
  std::optional<double> duration;
  double cycles = 1e9;
  double ratio = 0;
  double jump = 0.25;
  double tolerance = 1e-4;
  std::optional<double> stop_length;
  Mapping mapping = Mapping::automatic;
};

struct OutputSettings {
  int frames = 20;
  std::optional<int> rows;
  bool vtk = true;
};

struct Settings {
  BodySettings body;
  std::vector<RegionSettings> solids;
  std::vector<RegionSettings> holes;
  std::vector<CrackSettings> cracks;
  std::vector<MaterialSettings> materials;
  std::vector<RegionSettings> no_fail;
  std::vector<PrestressSettings> prestress;
  std::vector<LoadSettings> loads;
  std::vector<ImpactorSettings> impactors;
  std::vector<ProbeSettings> probes;
  AnalysisSettings analysis;
  OutputSettings output;

  /// That load steps span.
  double duration() const;
};

inline constexpr std::array axis_names{"x", "y", "z"};
inline constexpr std::array stress_names{"xx", "yy", "zz", "xy", "yz", "xz"};

const Schema& schema();
Settings read_settings(const Case& the_case);

}  // namespace fieldscope::fracture

#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/case/binder.h"
#include "engine/plasma/constants.h"

/// A plasma case as the user gives it. Temperatures and energies of particles are in eV.
namespace fieldscope::plasma {

struct DomainSettings {
  std::vector<double> size;
  std::vector<double> cells;
  double depth = 1;
};

struct Wave {
  double amplitude = 0;
  double frequency = 0;
  double phase = 0;  ///< degrees
};

enum class Circuit { direct, resistor, capacitor, floating };

struct DriveSettings {
  Circuit circuit = Circuit::direct;
  Series voltage;
  bool repeats = false;
  std::vector<Wave> waves;
  double capacitance = 0;
  double resistance = 0;
};

struct SurfaceSettings {
  double electron_reflection = 0;
  double ion_reflection = 0;
  Series electron_yield;
  Series ion_yield;
  double secondary_temperature = 2;
  std::string secondaries;
};

enum class WallType { dirichlet, neumann, periodic, electrode, dielectric };

/// An edge of the domain, or a solid in it.
struct WallSettings {
  std::string name;
  std::string key;  ///< its path in the case
  WallType type = WallType::electrode;
  bool absorbs = false;  ///< of a Neumann edge
  Shape shape;
  double permittivity = 1;
  DriveSettings drive;
  SurfaceSettings surface;

  bool conducts() const { return type == WallType::dirichlet || type == WallType::electrode; }
};

inline constexpr std::array edge_names{"x_min", "x_max", "y_min", "y_max"};
inline constexpr int edge_count = 4;

struct FieldSettings {
  bool space_charge = true;
  Formula background;
  std::vector<double> applied{0, 0, 0};
  std::array<Formula, 3> magnetic;
  std::filesystem::path magnetic_map;
  double magnetic_scale = 1;
};

struct SpeciesSettings {
  std::string name;
  bool is_ion = false;
  double ion_mass = 0;  ///< u
  int ion_charge = 1;
  std::string lxcat_name;
  Formula density;
  double temperature = 0;
  std::vector<double> drift{0, 0, 0};
  int subcycle = 1;
  bool magnetised = true;

  double mass() const { return is_ion ? ion_mass * atomic_mass : electron_mass; }
  int charge() const { return is_ion ? ion_charge : -1; }
};

struct ParticleSettings {
  double per_cell = 100;
  std::optional<double> density;
  bool quiet = false;
  bool deposits_by_shuffles = true;
  bool classic_collisions = false;
  int seed = 1;
};

enum class GasData { file, argon, helium };

struct GasSettings {
  std::string name;
  GasData data = GasData::file;
  std::vector<std::filesystem::path> files;
  std::string database;
  std::string ion_database;
  std::optional<double> mass;  ///< u
  std::optional<double> pressure;
  std::optional<double> density;
  double temperature = 300;  ///< K
  std::string ion;
  std::string negative_ion;
  bool equal_shares = false;
  std::optional<double> opal_width;
};

enum class SourceType { volume, surface, cathode };

struct SourceSettings {
  std::string name;
  SourceType type = SourceType::volume;
  std::string species;
  std::string partner;
  Formula rate;
  std::string wall;
  Polyline line;
  double current_density = 0;
  std::optional<double> temperature;
  double energy = 0;
  std::string anode;
  std::optional<double> current;
  std::string reference;
};

struct ProbeSettings {
  std::string name;
  Point position;
};

struct TimeSettings {
  double end = 0;
  std::optional<double> step;
};

struct AverageSettings {
  std::optional<double> from;
  std::optional<int> every;
  std::optional<int> phases;
  std::optional<double> frequency;
  Shape region;
  std::optional<double> top_energy;
};

struct OutputSettings {
  int frames = 20;
  std::optional<int> every;
  bool openpmd = true;
  int particles = 100'000;
};

struct Settings {
  DomainSettings domain;
  std::array<WallSettings, edge_count> edges{{{.type = WallType::dirichlet},
                                              {.type = WallType::dirichlet},
                                              {.type = WallType::periodic},
                                              {.type = WallType::periodic}}};
  std::vector<WallSettings> solids;
  FieldSettings field;
  std::vector<SpeciesSettings> species;
  ParticleSettings particles;
  std::vector<GasSettings> gases;
  std::vector<SourceSettings> sources;
  std::vector<ProbeSettings> probes;
  TimeSettings time;
  AverageSettings average;
  OutputSettings output;

  std::vector<WallSettings> walls;  ///< the edges, then the solids

  /// Throws an InputError about `key` if there is none of that name.
  int species_named(const std::string& name, const std::string& key) const;
  int wall_named(const std::string& name, const std::string& key) const;
};

const Schema& schema();
Settings read_settings(const Case& the_case);

}  // namespace fieldscope::plasma

#pragma once

// A case as plain arrays, which the set-up makes and the device reads.

#include <cstdint>
#include <vector>

#include "engine/base/series.h"
#include "engine/plasma/method/clock.h"
#include "engine/plasma/method/ledger.h"
#include "engine/plasma/method/species.h"

namespace fieldscope::plasma {

inline constexpr int none = -1;

/// Some elements of an array.
struct Stretch {
  int first = 0;
  int count = 0;

  FS_HOST_DEVICE int end() const { return first + count; }

  /// Appends `more` to `all`, and says where they lie.
  template <class T>
  static Stretch added(std::vector<T>& all, const std::vector<T>& more) {
    all.insert(all.end(), more.begin(), more.end());
    return {static_cast<int>(all.size() - more.size()), static_cast<int>(more.size())};
  }
};

// ---- The field

enum class EdgeKind { periodic, dirichlet, neumann };

/// Poisson's equation on the bare grid, which transforms solve.
struct PlainProblem {
  std::array<EdgeKind, 4> edges{};  ///< left, right, bottom, top
  bool leaks = false;               ///< only solids fix the potential, so the first column is tied to zero instead
  bool floats = false;              ///< nothing fixes it: the mean charge is left out, and the mean potential is zero
};

/// A node's part in a sum.
struct Term {
  int node = 0;
  double weight = 0;
};

/// A node whose equation is not that of the plain problem.
struct IrregularRow {
  int node = 0;
  std::array<Term, 5> difference;
};

/// One component of the electric field on a node, from the potential around `node` and from its space charge.
struct Slope {
  int node = 0;
  double behind = 0;
  double here = 0;
  double ahead = 0;
  double charge = 0;
};

/// A linear function of the potential and the space charge.
struct Gauge {
  Stretch potential;
  Stretch charge;
};

struct Harmonic {
  double amplitude = 0;
  double periods_in_a_step = 0;
  double phase = 0;  ///< in periods
};

/// A conductor and its circuit. Charges are in C/m and capacitances in F/m.
struct Electrode {
  enum class Rule { direct, charged, regulated };

  int wall = 0;
  Rule rule = Rule::direct;
  double capacitance = 0;  ///< a resistor R acts within a step like a capacitor Δt / R
  bool leaks = false;      ///< as a resistor does: its capacitor is emptied after each step
  Stretch table;
  bool repeats = false;
  Stretch harmonics;
  Gauge charge;     ///< on its surface
  Gauge regulated;  ///< the potential that its source sets, under that rule
  bool grounded = false;
};

struct FieldModel {
  PlainProblem plain;
  std::vector<double> row_scales;  ///< 1 over a node's permittivity, and zero in a conductor
  std::vector<IrregularRow> irregular;
  std::vector<std::array<Slope, 2>> slopes;
  std::vector<double> fixed_charge;  ///< C/m
  std::vector<double> gas_areas;     ///< of the nodes, m²
  std::vector<int> owners;           ///< of each node: its electrode, or `none`
  std::vector<Electrode> electrodes;
  std::vector<Term> terms;
  std::vector<Harmonic> harmonics;
};

// ---- Walls

/// What a wall does to particles. Each pair is for ions, then for electrons.
struct Surface {
  std::array<double, 2> reflection{};
  std::array<Stretch, 2> yields;
  double secondary_temperature = 0;
  int secondaries = none;
  bool keeps_charge = false;
  bool is_open = false;  ///< charge that crosses it is gone
};

/// A straight piece of a wall or a source, in metres. The gas is on its right.
struct Segment {
  Point from;
  Point to;

  FS_HOST_DEVICE Point normal() const { return turned_right(to - from) * inverse_root(dot(to - from, to - from)); }
};

/// A solid, or its image beyond a periodic edge: a circle, or else a polygon.
struct Obstacle {
  int wall = 0;
  Point centre;
  double radius = 0;
  Stretch sides;
  Box bounds;
};

struct WallModel {
  std::vector<Surface> surfaces;  ///< of the four edges, then of the solids
  std::vector<Obstacle> obstacles;
  std::vector<std::uint8_t> clearances;  ///< see `Push`
  std::vector<std::uint8_t> buried;      ///< whether the centre of each cell lies in a solid; none without solids
};

// ---- Collisions

enum class Outcome { elastic, backward, excitation, ionisation, attachment };

struct Process {
  Outcome outcome = Outcome::elastic;
  double threshold = 0;   ///< eV
  double opal_width = 0;  ///< eV, or zero for equal shares
  int product = none;     ///< the species of the ion that it makes
};

/// The collisions of one species with one gas.
struct Channel {
  double density = 0;
  double mass = 0;
  double thermal_speed = 0;
  Stretch processes;
  int table = 0;  ///< where its cross sections begin: for each row of `EnergyRows`, their running sums
};

/// The energies at which cross sections are tabulated: 256 to an octave, so a float's bits give the row.
struct EnergyRows {
  static constexpr float lowest = 0x1p-14F;  // eV
  static constexpr int shift = 15;
  static constexpr int count = 31 * 256 + 1;

  static double energy(int row) { return std::bit_cast<float>(std::bit_cast<std::uint32_t>(lowest) + (row << shift)); }

  /// With a fraction. Beyond the table, its ends hold.
  FS_HOST_DEVICE static double row_of(double energy) {
    const std::uint32_t bits = std::bit_cast<std::uint32_t>(larger(static_cast<float>(energy), float{lowest})) -
                               std::bit_cast<std::uint32_t>(float{lowest});
    return smaller(bits, ((count - 1U) << shift) - 1) * (1.0 / (1 << shift));
  }
};

struct CollisionModel {
  std::vector<Channel> channels;
  std::vector<Process> processes;
  std::vector<float> cross_sections;     ///< in units of `area`
  static constexpr double area = 1e-20;  // m²
};

// ---- Sources

/// Makes particles in cells or on segments, each by its share.
struct Emitter {
  std::array<int, 2> species{none, none};
  std::array<double, 2> temperatures{};
  Point3 drift;
  Stretch shares;    ///< running sums that end at 1, for all cells or for the segments
  Stretch segments;  ///< none for cells
  bool one_sided = false;
  double beam_speed = 0;
  int wall = none;   ///< whose current it adds to
  int anode = none;  ///< the wall whose current it gives back
  double rate = 0;   ///< in a step; or in all, for an initial load
};

/// What a source has made, and owes in this step.
struct SourceState {
  std::int64_t made = 0;
  std::uint32_t due = 0;
};

struct Model {
  Domain domain;
  double step = 0;
  double weight = 0;  ///< the real particles in one, for each metre of depth
  bool space_charge = true;
  bool quiet_start = false;
  bool deposits_by_shuffles = true;
  int seed = 0;
  std::vector<Kind> kinds;
  StaticFields fixed;
  std::vector<Vector3<float>> magnetic_map;
  FieldModel field;
  WallModel walls;
  CollisionModel collisions;
  std::vector<Emitter> loads;  ///< one for each species
  std::vector<Emitter> sources;
  int most_births = 0;  ///< of one species, from one incident

  Phases phases;
  EnergyBins energy_bins;
  Box spectrum_region;  ///< in cells

  // What stretches refer to.
  std::vector<SeriesPoint> tables;
  std::vector<Segment> segments;
  std::vector<double> shares;

  int species() const { return static_cast<int>(kinds.size()); }
  Ledger ledger() const {
    return {species(), static_cast<int>(walls.surfaces.size()), static_cast<int>(collisions.processes.size())};
  }
};

}  // namespace fieldscope::plasma

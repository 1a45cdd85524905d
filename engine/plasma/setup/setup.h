#pragma once

#include "engine/base/log.h"
#include "engine/plasma/method/model.h"
#include "engine/plasma/method/walls.h"
#include "engine/plasma/settings.h"

namespace fieldscope::plasma {

/// What a process of the model is, in the user's words.
struct ProcessName {
  int species = 0;
  std::string gas;
  std::string label;
};

/// What a species is expected to be like, before the run shows it.
struct Outlook {
  double density = 0;         ///< at its highest
  double mean_energy = 0;     ///< eV
  double collision_rate = 0;  ///< at its highest, 1/s
};

/// A case turned into a model. Each `add_` function below does one part, in that order.
struct Setup {
  /// Throws an InputError for a case that cannot run.
  explicit Setup(Settings given);
  /// The grid and the walls alone, for when the rest of the case has a fault.
  static Setup bare(Settings given);

  WallGeometry geometry() const {
    return {model.domain, model.walls.obstacles.data(), static_cast<int>(model.walls.obstacles.size()),
            model.segments.data()};
  }
  /// The real particles in one.
  double weight() const { return model.weight * settings.domain.depth; }
  /// The number of a wall among the electrodes, or `none`.
  int electrode_of(int wall) const;
  std::size_t device_bytes() const;
  /// Most of that, without the wait for a large grid.
  static std::size_t rough_device_bytes(Settings given);

  Settings settings;
  Model model;
  std::vector<LogEntry> notes;
  std::vector<ProcessName> processes;
  std::vector<Outlook> outlooks;
  double strongest_field = 0;  ///< T
  double voltage_span = 0;     ///< the most that two electrodes' sources differ
  double frequency = 0;        ///< of the period that phases refer to, or zero

 private:
  Setup() = default;
};

void add_grid(Setup& setup);
void add_solids(Setup& setup);
void add_species(Setup& setup);
void add_surfaces(Setup& setup);
void add_magnetic_field(Setup& setup);
void add_stencils(Setup& setup);
void add_loads(Setup& setup);
void add_collisions(Setup& setup);
void add_time_step(Setup& setup);
void add_circuits(Setup& setup);
void add_sources(Setup& setup);

/// About how many particles of each species there are at the start. It needs the grid alone.
std::vector<double> rough_counts(const Setup& setup);

/// With the gas on their right.
std::vector<Segment> sides_of_wall(const Setup& setup, int wall);
/// The part within a box, along the axes that it does not lie across.
Segment clipped(Segment segment, const Box& box);

/// An energy in eV that few particles exceed: so many times the highest temperature, and what the voltages can give.
double high_energy(const Setup& setup, double temperatures);

}  // namespace fieldscope::plasma

#pragma once

// Only .cu files include this.

#include "engine/plasma/method/field_solver.h"
#include "engine/plasma/method/poisson.h"
#include "engine/plasma/method/turnover.h"

namespace fieldscope::plasma {

/// Finds the electrodes' voltages, and ends the step. One team runs it.
///
/// The potential is that of the charges with all electrodes grounded, plus each voltage times a unit solution. So
/// the charge on an electrode, and the potential on a line, are linear in the voltages, and one product with `gains`
/// solves all circuits together.
struct CloseCircuitsAndStep {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 1;
  struct Scratch {
    std::array<double, 2 * most_electrodes> readings;  ///< of the two gauges of each, with all electrodes grounded
    std::array<double, most_electrodes> collected;
    std::array<double, most_electrodes> demands;
    std::array<double, most_electrodes> voltages;
  };

  int count;
  const Electrode* electrodes;
  const Term* terms;
  const Harmonic* harmonics;
  const SeriesPoint* tables;
  const double* gains;
  const double* capacitances;  ///< Maxwell's, by rows
  Solution grounded;
  const double* space_charge;
  double time_step;
  double unit_charge;
  Phases phases;
  ElectrodeState* states;
  WaveformSums* waveforms;
  Turnover turnover;

  FS_HOST_DEVICE void operator()(Index /*team*/, Scratch& scratch) const {
    const Clock before = *turnover.clock;
    if (before.stalled) return;
    const std::int64_t step = before.step + 1;
    // Jobs that do not depend on each other go to different warps.
    enum Job { demands, species, sources, first_gauge };
    Team::for_each_in_turn((first_gauge + 2 * count) * Warp::lanes, [&](int thread) {
      const auto job = static_cast<int>(Warp::item(thread));
      for (int i = Warp::lane(); job == demands && i < count; i += Warp::lanes) find_demand(i, step, scratch);
      for (int i = Warp::lane(); job == species && i < turnover.ledger.species; i += Warp::lanes)
        turnover.prepare_species(i, step);
      if (job == sources && Warp::lane() == 0) turnover.prepare_sources(step);
      if (job >= first_gauge) read_gauge(job - first_gauge, scratch);
    });
    Team::sync();
    Team::for_each_in_turn(count, [&](int i) {
      double voltage = 0;
      for (int j = 0; j < count; ++j) {
        const double reading = scratch.readings[2 * j + 1] +
                               (electrodes[j].rule == Electrode::Rule::charged ? scratch.readings[2 * j] : 0);
        voltage += gains[i * count + j] * (scratch.demands[j] - reading);
      }
      scratch.voltages[i] = voltage;
    });
    Team::sync();
    Team::for_each_in_turn(count, [&](int i) { record(i, before, scratch); });
    Team::once([&] { turnover.clock->step = step; });
  }

 private:
  FS_HOST_DEVICE void read_gauge(int number, Scratch& scratch) const {
    const Gauge gauge = number % 2 == 0 ? electrodes[number / 2].charge : electrodes[number / 2].regulated;
    const auto sum_of = [&](Stretch stretch, const auto& value) {
      constexpr int together = 4;
      double sum = 0;
      for (int first = Warp::lane(); first < stretch.count; first += together * Warp::lanes) {
        unrolled<together>([&](int k) {
          const int i = first + k * Warp::lanes;
          const Term term = terms[stretch.first + smaller(i, stretch.count - 1)];
          sum += (i < stretch.count ? term.weight : 0) * value(term.node);
        });
      }
      return sum;
    };
    const double reading = Warp::sum(sum_of(gauge.potential, grounded) +
                                     sum_of(gauge.charge, [&](int node) { return space_charge[node]; }));
    if (Warp::lane() == 0) scratch.readings[number] = reading;
  }

  /// Behind a capacitor C, the surface holds what it has collected and C (source - voltage).
  FS_HOST_DEVICE void find_demand(int number, std::int64_t step, Scratch& scratch) const {
    const Electrode& electrode = electrodes[number];
    const double collected = unit_charge * static_cast<double>(charges_gained(electrode.wall, turnover.ledger,
                                                                              turnover.flows, turnover.species));
    const double source = source_voltage(electrode, static_cast<double>(step));
    const double passed = electrode.leaks ? states[number].supplied : 0;
    scratch.collected[number] = collected;
    scratch.demands[number] =
        electrode.rule == Electrode::Rule::charged ? collected + passed + electrode.capacitance * source : source;
  }

  FS_HOST_DEVICE double source_voltage(const Electrode& electrode, double step) const {
    const auto fraction = [](double periods) { return periods - std::floor(periods); };
    double voltage = 0;
    if (electrode.table.count > 0) {
      const std::span table(tables + electrode.table.first, electrode.table.count);
      const double start = table.front().time;
      const double period = table.back().time - start;
      voltage = value_at(
          table, electrode.repeats ? start + period * fraction((step * time_step - start) / period) : step * time_step);
    }
    for (int k = electrode.harmonics.first; k < electrode.harmonics.end(); ++k)
      voltage += harmonics[k].amplitude *
                 std::sin(2 * std::numbers::pi * fraction(step * harmonics[k].periods_in_a_step + harmonics[k].phase));
    return voltage;
  }

  FS_HOST_DEVICE void record(int number, const Clock& before, const Scratch& scratch) const {
    const ElectrodeState last = states[number];
    ElectrodeState now{.voltage = scratch.voltages[number], .charge = scratch.readings[2 * number]};
    for (int j = 0; j < count; ++j) now.charge += capacitances[number * count + j] * scratch.voltages[j];
    now.supplied = now.charge - scratch.collected[number];
    now.work = before.step < 0 ? 0 : last.work + (last.voltage + now.voltage) / 2 * (now.supplied - last.supplied);
    states[number] = now;
    if (!before.is_averaging()) return;
    // What flows between two steps counts half for each.
    const auto add = [&](std::int64_t step, double voltage) {
      WaveformSums& sums = waveforms[phases.of(step) * count + number];
      sums = {sums.steps + 0.5, sums.voltage + voltage / 2, sums.supplied + (now.supplied - last.supplied) / 2};
    };
    add(before.step, last.voltage);
    add(before.step + 1, now.voltage);
  }
};

}  // namespace fieldscope::plasma

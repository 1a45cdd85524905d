#include "engine/plasma/results/balance.h"

#include <cmath>

namespace fieldscope::plasma {
namespace {

/// In W.
struct Budget {
  double heating = 0;  ///< J·E, from the samples
  double sources = 0;
  double collisions = 0;
  double walls = 0;
  double stored = 0;

  double spent() const { return collisions + walls + stored - sources; }
  Value::Table figures() const {
    return {
        {"heating", heating}, {"sources", sources}, {"collisions", collisions}, {"walls", walls}, {"stored", stored}};
  }
};

Budget budget_of(const Balance& balance, int number) {
  const auto& [setup, interval, mean, waveforms] = balance;
  const Kind& kind = setup.model.kinds[number];
  Budget budget{.heating = kind.charge * elementary_charge * Moments::unit_speed(kind) * mean.moments(number).power *
                           setup.weight(),
                .sources = interval.power(interval.injected(number).energy()),
                .collisions = -interval.power(interval.formed(number).energy()),
                .stored = interval.kinetic_gain(number)};
  for (int process = 0; process < std::ssize(setup.processes); ++process)
    budget.collisions +=
        setup.processes[process].species == number ? interval.power(interval.collided(process).energy()) : 0;
  for (int wall = 0; wall < std::ssize(setup.settings.walls); ++wall)
    budget.walls += interval.power(interval.absorbed(wall, number).energy() - interval.emitted(wall, number).energy());
  return budget;
}

Value::Table species_figures(const Balance& balance, int number) {
  const Moments moments = balance.mean.moments(number);
  double peak = 0;
  for (int node = 0; node < balance.mean.sheet.places; ++node)
    peak = std::max(peak, balance.mean.mean(Sheet::density(number), node));
  Value::Table figures{{"particles", moments.count}, {"peak_density", peak}};
  if (moments.count > 0) {
    const Point3 drift = moments.drift(balance.setup.model.kinds[number]);
    figures.insert(figures.end(), {{"mean_energy", moments.mean_energy()},
                                   {"temperature", moments.temperature()},
                                   {"drift", Value::List{drift.x, drift.y, drift.z}}});
  }
  figures.emplace_back("power", budget_of(balance, number).figures());
  return figures;
}

Value::Table wall_figures(const Balance& balance, int wall) {
  const auto& [setup, interval, mean, waveforms] = balance;
  Value::Table figures;
  if (const int electrode = setup.electrode_of(wall); electrode != none) {
    WaveformSums all;
    for (std::size_t i = electrode; i < waveforms.size(); i += setup.model.field.electrodes.size())
      all = {all.steps + waveforms[i].steps, all.voltage + waveforms[i].voltage};
    figures = {{"mean_voltage", all.voltage / all.steps},
               {"current", interval.wire_current(electrode)},
               {"power", interval.wire_power(electrode)}};
  }
  Value::Table species;
  for (int kind = 0; kind < setup.model.species(); ++kind) {
    const Flow absorbed = interval.absorbed(wall, kind);
    Value::Table own{{"absorbed", interval.rate(absorbed)},
                     {"emitted", interval.rate(interval.emitted(wall, kind))},
                     {"current", interval.current(wall, kind)}};
    if (absorbed.count > 0) own.emplace_back("mean_energy", absorbed.energy() / absorbed.particles());
    species.emplace_back(setup.settings.species[kind].name, std::move(own));
  }
  figures.emplace_back("species", std::move(species));
  return figures;
}

}  // namespace

Value::Table Balance::figures() const {
  Value::Table species;
  Budget all;
  for (int kind = 0; kind < setup.model.species(); ++kind) {
    species.emplace_back(setup.settings.species[kind].name, species_figures(*this, kind));
    const Budget own = budget_of(*this, kind);
    all = {all.heating + own.heating, all.sources + own.sources, all.collisions + own.collisions, all.walls + own.walls,
           all.stored + own.stored};
  }
  Value::Table walls;
  for (int wall = 0; wall < std::ssize(setup.settings.walls); ++wall) {
    if (takes_particles(setup.settings.walls[wall]))
      walls.emplace_back(setup.settings.walls[wall].name, wall_figures(*this, wall));
  }
  double supplied = interval.power(interval.carried().energy());
  for (int electrode = 0; electrode < std::ssize(setup.model.field.electrodes); ++electrode)
    supplied += interval.wire_power(electrode);
  for (int kind = 0; kind < setup.model.species(); ++kind) {
    const Kind& own = setup.model.kinds[kind];
    supplied += own.charge * elementary_charge * Moments::unit_speed(own) *
                dot(mean.moments(kind).speed, setup.model.fixed.electric) * setup.weight();
  }
  Value::Table power = all.figures();
  power.insert(power.begin(), {"supplied", supplied});
  power.insert(power.end(), {{"stored_in_field", interval.field_gain()},
                             {"unaccounted", supplied - all.spent() - interval.field_gain()}});
  return {{"species", species}, {"walls", walls}, {"power", power}};
}

Columns Balance::collisions() const {
  std::vector<double> counts(setup.model.kinds.size());
  for (int kind = 0; kind < setup.model.species(); ++kind) counts[kind] = mean.moments(kind).count;
  Columns table;
  for (int process = 0; process < std::ssize(setup.processes); ++process) {
    const auto& [species, gas, label] = setup.processes[process];
    const Flow flow = interval.collided(process);
    table.add("species", setup.settings.species[species].name);
    table.add("gas", gas);
    table.add("process", label);
    table.add("rate", interval.rate(flow));
    table.add("frequency", flow.particles() / (counts[species] * interval.seconds()));
    table.add("power", interval.power(flow.energy()));
    table.end_row();
  }
  return table;
}

Columns Balance::waveform_table() const {
  const Model& model = setup.model;
  Columns table;
  for (int phase = 0; phase < model.phases.count && model.phases.count > 1; ++phase) {
    table.add("phase", 1.0 * phase / model.phases.count);
    for (std::size_t electrode = 0; electrode < model.field.electrodes.size(); ++electrode) {
      const WaveformSums& sums = waveforms[phase * model.field.electrodes.size() + electrode];
      const std::string& name = setup.settings.walls[model.field.electrodes[electrode].wall].name;
      table.add("voltage_" + name, sums.voltage / sums.steps);
      table.add("current_" + name, sums.supplied * setup.settings.domain.depth / (sums.steps * model.step));
    }
    table.end_row();
  }
  return table;
}

}  // namespace fieldscope::plasma

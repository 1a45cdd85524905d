#include "engine/plasma/results/files.h"

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/plasma/results/balance.h"
#include "engine/plasma/results/impacts.h"
#include "engine/plasma/results/profiles.h"
#include "engine/run/version.h"

namespace fieldscope::plasma {
namespace {

constexpr Index2 single_nodes{1, 1};

void write_table(ResultFolder& results, const std::string& name, const Columns& table) {
  if (!table.empty()) write_file(results.claim(name), table.text());
}

void write_profiles(const Setup& setup, const Survey& columns, double sample_time, ResultFolder& results) {
  Columns profiles;
  add_profiles(profiles, setup, columns, sample_time);
  write_table(results, "profiles.csv", profiles);
  write_table(results, "energy_distribution.csv", energy_distributions(setup, columns));
}

void write_phases(const Setup& setup, const Observer& observer, double sample_time, ResultFolder& results) {
  const int phases = setup.model.phases.count;
  std::vector<int> sampled;
  Columns table;
  for (int phase = 0; phase < phases; ++phase) {
    const Survey columns = observer.survey_phase(phase, whole_columns(setup.model.domain));
    if (columns.samples() > 0)
      add_profiles(table, setup, columns, sample_time, 1.0 * sampled.emplace_back(phase) / phases);
  }
  write_table(results, "phase_profiles.csv", table);
  if (!setup.settings.output.openpmd) return;
  write_openpmd(results.claim("phases.h5"), version(), static_cast<int>(sampled.size()), [&](int i) {
    PmdIteration iteration = pmd_meshes(setup, observer.survey_phase(sampled[i], single_nodes));
    iteration.number = sampled[i];
    iteration.time = sampled[i] / (phases * setup.frequency);
    return iteration;
  });
}

PmdIteration::Species pmd_species(const Setup& setup, const Plasma& plasma, int number, double count) {
  const Kind& kind = setup.model.kinds[number];
  const Species& own = plasma.species(number);
  const std::vector particles = plasma.storage().sample(own, setup.settings.output.particles / count);
  PmdIteration::Species species{.name = setup.settings.species[number].name,
                                .charge = kind.charge * elementary_charge,
                                .mass = kind.mass,
                                .weight = setup.weight() * count / std::max(static_cast<double>(particles.size()), 1.0),
                                .momentum_time = -kind.step / 2 - own.age * setup.model.step};
  for (const Particle& particle : particles) {
    species.positions.push_back(setup.model.domain.in_metres(particle.place));
    species.momenta.push_back(particle.velocity * kind.mass);
  }
  return species;
}

}  // namespace

void write_frame(const Setup& setup, const Plasma& plasma, ResultFolder& results, BackgroundWriter& writer) {
  Survey nodes = plasma.observer().survey_latest(single_nodes);
  std::vector<PmdIteration::Species> species;
  for (int number = 0; number < setup.model.species() && setup.settings.output.particles > 0; ++number)
    species.push_back(pmd_species(setup, plasma, number, nodes.moments(number).count));
  writer.add([&setup, nodes = std::move(nodes), species = std::move(species), step = plasma.step(),
              file = results.claim(fmt::format("openpmd/data_{}.h5", plasma.step()))]() mutable {
    PmdIteration iteration = pmd_meshes(setup, nodes);
    iteration.number = step;
    iteration.time = static_cast<double>(step) * setup.model.step;
    iteration.species = std::move(species);
    write_openpmd(file, version(), 1, [&](int /*only*/) { return std::move(iteration); });
  });
}

Value::Table write_averages(const Setup& setup, const Plasma& plasma, const Interval& interval, ResultFolder& results,
                            Log& log) {
  const Observer& observer = plasma.observer();
  const double sample_time = plasma.sample_every() * setup.model.step;
  const Survey columns = observer.survey_average(whole_columns(setup.model.domain));
  const Survey nodes = observer.survey_average(single_nodes);
  write_profiles(setup, columns, sample_time, results);
  if (setup.settings.output.openpmd)
    write_openpmd(results.claim("average.h5"), version(), 1, [&](int /*only*/) { return pmd_meshes(setup, nodes); });
  if (setup.model.phases.count > 1) write_phases(setup, observer, sample_time, results);

  const Impacts impacts(setup, plasma);
  if (!impacts.empty()) {
    write_table(results, "wall_energy.csv", impacts.by_energy());
    write_table(results, "wall_angle.csv", impacts.by_angle());
    write_table(results, "wall_energy_angle.csv", impacts.by_both());
  }
  if (const double above = std::max(impacts.share_above_top(), share_above_top(columns)); above > 0.01)
    log.warn(fmt::format("{:.0f}% of a distribution lies above its last bin at {:.4g} eV; raise average.top_energy.",
                         100 * above, setup.model.energy_bins.top));

  const Balance balance{setup, interval, nodes, plasma.field().waveforms()};
  write_table(results, "collisions.csv", balance.collisions());
  write_table(results, "waveforms.csv", balance.waveform_table());
  Value::Table figures = balance.figures();
  figures.insert(figures.begin(),
                 {{"averaged_from", static_cast<double>(plasma.clock().averaged_from) * setup.model.step},
                  {"samples", columns.samples()}});
  return figures;
}

void write_moment(const Setup& setup, const Plasma& plasma, ResultFolder& results) {
  write_profiles(setup, plasma.observer().survey_latest(whole_columns(setup.model.domain)), NAN, results);
}

}  // namespace fieldscope::plasma

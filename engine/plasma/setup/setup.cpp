#include "engine/plasma/setup/setup.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <regex>

#include <fmt/format.h>

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/plasma/method/sheet.h"
#include "engine/plasma/setup/resolution.h"

namespace fieldscope::plasma {
namespace {

constexpr double most_cells = 1e8;
constexpr double host_bytes_per_cell = 200;
constexpr std::size_t most_species = 100;

/// Of the particles of each species, the grid and its averages.
double words_for(std::span<const double> counts, int nodes, int phases) {
  constexpr double spare = 1.2;
  const double sorted = counts.empty() ? 0 : std::ranges::max(counts);
  const auto sheet = static_cast<double>(Sheet{nodes, static_cast<int>(counts.size())}.size());
  return spare * (6 * std::reduce(counts.begin(), counts.end()) + 5 * sorted) + sheet * (phases + 4) + 30.0 * nodes;
}

void add_averages(Setup& setup) {
  Model& model = setup.model;
  const AverageSettings& average = setup.settings.average;
  if (setup.frequency > 0) {
    const auto sheet = static_cast<double>(Sheet{model.domain.node_count(), model.species()}.size());
    const int affordable = static_cast<int>(std::clamp(4e6 / sheet, 8.0, 100.0));
    const double steps = std::max(1 / (setup.frequency * model.step) + 1e-3, 1.0);
    model.phases = {static_cast<int>(std::min<double>(average.phases.value_or(affordable), steps)),
                    setup.frequency * model.step};
  } else if (average.phases > 1) {
    throw InputError("no voltage is periodic, so phases need average.frequency", "average.phases");
  }
  model.energy_bins.top = average.top_energy.value_or(std::max(high_energy(setup, 30), 10.0));
  const Box region = average.region.points.empty() ? Box{{}, model.domain.size()} : bounds_of(average.region.outline());
  if (region.max.x <= 0 || region.max.y <= 0 || region.min.x >= model.domain.size().x ||
      region.min.y >= model.domain.size().y)
    throw InputError("it lies outside the domain", "average.region");
  model.spectrum_region = {model.domain.in_cells(region.min), model.domain.in_cells(region.max)};
  for (std::size_t i = 0; i < setup.settings.probes.size(); ++i) {
    if (!Box{{}, model.domain.size() * (1 + 1e-9)}.contains(setup.settings.probes[i].position))
      throw InputError("it lies outside the domain", record_path("probes", i) + ".position");
  }
}

void describe(Setup& setup) {
  const Model& model = setup.model;
  double particles = 0;
  for (const Emitter& load : model.loads) particles += std::round(load.rate);
  setup.notes.push_back(
      {Severity::note,
       fmt::format("{} particles at the start, each for {:.4g} real ones; {} steps of {:.6g} s.",
                   format_count(static_cast<std::size_t>(particles)), setup.weight(),
                   format_count(static_cast<std::size_t>(std::llround(setup.settings.time.end / model.step))),
                   model.step)});
  const auto net_charge = [&] {
    double sum = 0;
    for (const double charge : model.field.fixed_charge) sum += charge / (elementary_charge * model.weight);
    for (int i = 0; i < model.species(); ++i) sum += model.kinds[i].charge * model.loads[i].rate;
    return sum;
  };
  if (model.field.plain.floats && model.space_charge && std::abs(net_charge()) > 1e-6 * particles)
    setup.notes.push_back({Severity::note, "With no electrode, a uniform background balances the particles' charge."});
  for (const SpeciesSettings& species : setup.settings.species) {
    if (species.is_ion && species.temperature >= 200)
      setup.notes.push_back({Severity::warning, fmt::format("The temperature of {} is {:g} eV, not kelvin.",
                                                            species.name, species.temperature)});
  }
  if (setup.frequency > 0 && setup.frequency * setup.settings.time.end < 0.01)
    setup.notes.push_back({Severity::warning, fmt::format("The run lasts only {:.2g} periods of {:g} Hz.",
                                                          setup.frequency * setup.settings.time.end, setup.frequency)});
  for (const Shortfall& shortfall : shortfalls(setup, {setup.outlooks})) {
    if (shortfall.fatal) throw InputError(shortfall.text, "time.step");
    setup.notes.push_back({Severity::warning, shortfall.text});
  }
}

}  // namespace

Setup::Setup(Settings given) : Setup(bare(std::move(given))) {
  for (const auto add : {add_species, add_surfaces, add_magnetic_field, add_stencils, add_loads, add_collisions,
                         add_time_step, add_circuits, add_sources, add_averages, describe})
    add(*this);
}

Setup Setup::bare(Settings given) {
  Setup setup;
  setup.settings = std::move(given);
  add_grid(setup);
  add_solids(setup);
  return setup;
}

int Setup::electrode_of(int wall) const {
  const auto found = std::ranges::find(model.field.electrodes, wall, &Electrode::wall);
  return found == model.field.electrodes.end() ? none : static_cast<int>(found - model.field.electrodes.begin());
}

std::size_t Setup::device_bytes() const {
  std::vector<double> counts;
  std::ranges::transform(model.loads, std::back_inserter(counts), &Emitter::rate);
  const int nodes = model.domain.node_count();
  const double words = words_for(counts, nodes, model.phases.count) +
                       nodes * static_cast<double>(model.field.electrodes.size()) +
                       std::pow(model.field.irregular.size(), 2) +
                       static_cast<double>(model.walls.surfaces.size()) * model.species() * impact_bins;
  return static_cast<std::size_t>(8 * words);
}

std::size_t Setup::rough_device_bytes(Settings given) {
  Setup setup;
  setup.settings = std::move(given);
  add_grid(setup);
  const int nodes = setup.model.domain.node_count();
  return static_cast<std::size_t>(std::min(8 * words_for(rough_counts(setup), nodes, 1), 1e19));
}

void add_grid(Setup& setup) {
  const Settings& settings = setup.settings;
  const std::vector<double>& cells = settings.domain.cells;
  if (cells.empty() || settings.domain.size.empty()) throw InputError("the domain needs a size and cells", "domain");
  if (cells[0] != std::floor(cells[0]) || cells[1] != std::floor(cells[1]))
    throw InputError("must be whole numbers", "domain.cells");
  if (cells[0] * cells[1] > most_cells) throw InputError("there may be at most 100 million cells", "domain.cells");
  blaming("domain.cells", [&] {
    require_main_memory(host_bytes_per_cell * cells[0] * cells[1],
                        "a grid of " + format_large(cells[0] * cells[1]) + " cells");
  });
  const auto is_periodic = [&](int axis) {
    const WallSettings& low = settings.walls[2 * axis];
    const WallSettings& high = settings.walls[2 * axis + 1];
    if ((low.type == WallType::periodic) != (high.type == WallType::periodic)) {
      const auto& [periodic, other] = low.type == WallType::periodic ? std::tie(low, high) : std::tie(high, low);
      throw InputError(fmt::format("{} is periodic and {} is not; give both a type", periodic.name, other.name),
                       periodic.key + ".type");
    }
    return low.type == WallType::periodic;
  };
  Domain& domain = setup.model.domain;
  domain.cells = {static_cast<int>(cells[0]), static_cast<int>(cells[1])};
  domain.nodes = domain.cells + Index2{is_periodic(0) ? 0 : 1, is_periodic(1) ? 0 : 1};
  domain.spacing = {settings.domain.size[0] / cells[0], settings.domain.size[1] / cells[1]};
  if (domain.cells.x < 4 || (domain.cells.y < 2 && !domain.periodic_y()))
    throw InputError("there must be at least 4 cells along x, and 2 along a y that is not periodic", "domain.cells");
}

void add_species(Setup& setup) {
  const Settings& settings = setup.settings;
  if (settings.species.empty()) throw InputError("add at least one species", "species");
  if (settings.species.size() > most_species)
    throw InputError(fmt::format("there may be at most {}", most_species), "species");
  Model& model = setup.model;
  for (const SpeciesSettings& species : settings.species) {
    const std::string key = record_path("species", model.kinds.size());
    if (!std::regex_match(species.name, std::regex(R"(\w{1,64})")))
      throw InputError("may hold only letters, digits and underscores, as openPMD demands: write Ar_plus for Ar+",
                       key + ".name");
    if (species.charge() == 0) throw InputError("an ion must be charged", key + ".charge");
    model.kinds.push_back({.charge = species.charge(),
                           .mass = species.mass(),
                           .is_electron = !species.is_ion,
                           .subcycle = species.subcycle,
                           .specific_charge = species.charge() * elementary_charge / species.mass()});
  }
  model.space_charge = settings.field.space_charge;
  model.quiet_start = settings.particles.quiet;
  model.deposits_by_shuffles = settings.particles.deposits_by_shuffles;
  model.seed = settings.particles.seed;
  model.fixed.electric = {settings.field.applied[0], settings.field.applied[1], settings.field.applied[2]};

  double lowest = INFINITY;
  double highest = -INFINITY;
  for (const WallSettings& wall : settings.walls) {
    if (!wall.conducts() || wall.drive.circuit == Circuit::floating) continue;
    double swing = 0;
    for (const Wave& wave : wall.drive.waves) swing += std::abs(wave.amplitude);
    for (const SeriesPoint& point : wall.drive.voltage.empty() ? Series{{0, 0}} : wall.drive.voltage) {
      lowest = std::min(lowest, point.value - swing);
      highest = std::max(highest, point.value + swing);
    }
  }
  setup.voltage_span = std::max(highest - lowest, 0.0);
}

double high_energy(const Setup& setup, double temperatures) {
  double hottest = 0;
  double beam = 0;
  for (std::size_t i = 0; i < setup.model.kinds.size(); ++i) {
    const SpeciesSettings& species = setup.settings.species[i];
    hottest = std::max(hottest, species.temperature);
    beam = std::max(beam, setup.model.kinds[i].energy({species.drift[0], species.drift[1], species.drift[2]}));
  }
  for (const SourceSettings& source : setup.settings.sources) {
    hottest = std::max(hottest, source.temperature.value_or(0));
    beam = std::max(beam, source.energy);
  }
  return temperatures * hottest + 4 * beam + 1.2 * setup.voltage_span;
}

}  // namespace fieldscope::plasma

#include "engine/plasma/setup/resolution.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "engine/case/path.h"

namespace fieldscope::plasma {
namespace {

constexpr double most_steps = 1e12;

/// Something that a step must resolve. The product of the rate and the step should be `good`, and is too large beyond
/// `limit`.
struct Scale {
  const char* name;
  double good;
  double limit;
  double fatal = INFINITY;
};

constexpr Scale oscillation{"plasma frequency", 0.2, 0.3, 2};
constexpr Scale gyration{"gyration", 0.2, 0.3};
constexpr Scale collisions{"collision rate", 0.05, 0.1, 3};
constexpr Scale crossing{"crossing of a cell", 0.5, 1};
constexpr Scale voltage{"fastest voltage", 0.05, 0.3};

struct Pace {
  const Scale* scale;
  int species;  ///< whose step it limits, or `none` for the field's
  double rate;  ///< 1/s, or rad/s
};

/// The shortest and the longest spacing, of the axes that have several cells.
std::pair<double, double> spacings(const Domain& domain) {
  return std::minmax({domain.spacing.x, domain.cells.y > 1 ? domain.spacing.y : domain.spacing.x});
}

double plasma_frequency_squared(const Kind& kind, double density) {
  return density * kind.charge * elementary_charge * kind.specific_charge / vacuum_permittivity;
}

std::vector<double> frequencies_of(const Settings& settings) {
  std::vector<double> all;
  for (const WallSettings& wall : settings.walls) {
    std::ranges::transform(wall.drive.waves, std::back_inserter(all), &Wave::frequency);
    if (!wall.drive.repeats) continue;
    if (wall.drive.voltage.size() < 2) throw InputError("only a table of voltages can repeat", wall.key + ".repeats");
    all.push_back(1 / (wall.drive.voltage.back().time - wall.drive.voltage.front().time));
  }
  return all;
}

/// Of the fastest wave, or of one as fast as the shortest pulse of a table. A pulse lasts from when the voltage comes
/// near one extreme until it comes near the other.
double highest_angular_frequency(const Settings& settings) {
  double highest = 0;
  for (const double frequency : frequencies_of(settings)) highest = std::max(highest, 2 * std::numbers::pi * frequency);
  for (const WallSettings& wall : settings.walls) {
    const Series& table = wall.drive.voltage;
    if (table.size() < 3) continue;
    const auto [low, high] = std::ranges::minmax(table, {}, &SeriesPoint::value);
    double side = 0;
    double since = -INFINITY;
    for (const SeriesPoint& point : table) {
      const double offset = point.value - (low.value + high.value) / 2;
      if (std::abs(offset) <= (high.value - low.value) / 4 || offset * side > 0) continue;
      highest = std::max(highest, std::numbers::pi / (point.time - since));
      if (side != 0) since = point.time;
      side = offset;
    }
  }
  return highest;
}

/// The highest that all are multiples of, if that is at least a twentieth of the lowest. Otherwise the lowest.
double fundamental_of(const std::vector<double>& frequencies) {
  if (frequencies.empty()) return 0;
  const double lowest = std::ranges::min(frequencies);
  for (int divisor = 1; divisor <= 20; ++divisor) {
    if (std::ranges::all_of(frequencies,
                            [&](double each) { return std::abs(std::remainder(each * divisor / lowest, 1)) < 1e-5; }))
      return lowest / divisor;
  }
  return lowest;
}

/// The highest rate of each kind among the places.
std::vector<Pace> paces_of(const Setup& setup, const std::vector<std::vector<Outlook>>& places) {
  const Model& model = setup.model;
  const auto highest = [&](const auto& rate) {
    double most = 0;
    for (const std::vector<Outlook>& place : places) most = std::max(most, rate(place));
    return most;
  };
  const auto frequency_of = [&](const std::vector<Outlook>& place, int only) {
    double sum = 0;
    for (int i = 0; i < model.species(); ++i)
      sum += only == none || only == i ? plasma_frequency_squared(model.kinds[i], place[i].density) : 0;
    return model.space_charge ? std::sqrt(sum) : 0;
  };
  std::vector<Pace> paces{{&oscillation, none, highest([&](const auto& place) { return frequency_of(place, none); })}};
  paces.push_back({&voltage, none, highest_angular_frequency(setup.settings)});
  for (int i = 0; i < model.species(); ++i) {
    const Kind& kind = model.kinds[i];
    if (kind.subcycle > 1)
      paces.push_back({&oscillation, i, highest([&](const auto& place) { return frequency_of(place, i); })});
    if (kind.magnetised) paces.push_back({&gyration, i, std::abs(kind.specific_charge) * setup.strongest_field});
    paces.push_back({&collisions, i, highest([&](const auto& place) { return place[i].collision_rate; })});
    if (model.space_charge || !model.field.plain.floats || !model.magnetic_map.empty())
      paces.push_back({&crossing, i,
                       kind.thermal_speed(highest([&](const auto& place) { return place[i].mean_energy; }) * 2 / 3) /
                           spacings(model.domain).first});
  }
  return paces;
}

/// The electrons', from their whole kinetic energy, or infinity if they have none.
double debye_length(const Model& model, const std::vector<Outlook>& place) {
  const bool has_electrons = std::ranges::any_of(model.kinds, &Kind::is_electron);
  double density = 0;
  double energy = 0;
  for (int i = 0; i < model.species(); ++i) {
    if (has_electrons && !model.kinds[i].is_electron) continue;
    density += place[i].density;
    energy += place[i].density * place[i].mean_energy;
  }
  return energy > 0 ? std::sqrt(vacuum_permittivity * energy * 2 / 3 / elementary_charge) / density : INFINITY;
}

std::optional<Shortfall> debye_shortfall(const Model& model, const std::vector<std::vector<Outlook>>& places) {
  constexpr double limit = 2;  // the grid heats a plasma from about π on
  double shortest = INFINITY;
  for (const std::vector<Outlook>& place : places) shortest = std::min(shortest, debye_length(model, place));
  const Domain& domain = model.domain;
  const double ratio = spacings(domain).second / shortest;
  if (ratio <= limit || !model.space_charge) return {};
  const auto enough = [&](int cells, double size) {
    return cells == 1 ? 1 : std::max<double>(cells, std::ceil(size / shortest));
  };
  return Shortfall{
      "Debye length", ratio / limit,
      fmt::format("The Debye length of {:.3g} m is not resolved: a cell is {:.2g} times as long. domain.cells = "
                  "[{:.0f}, {:.0f}] would do.",
                  shortest, ratio, enough(domain.cells.x, domain.size().x), enough(domain.cells.y, domain.size().y))};
}

std::optional<Shortfall> relativity_shortfall(const Setup& setup, const std::vector<std::vector<Outlook>>& places) {
  constexpr double limit = 20'000;  // eV, where the speed is 3% too high
  double highest = 0;
  for (int i = 0; i < setup.model.species(); ++i) {
    if (!setup.model.kinds[i].is_electron) continue;
    for (const std::vector<Outlook>& place : places)
      highest = std::max({highest, place[i].mean_energy, setup.voltage_span});
  }
  if (highest <= limit) return {};
  return Shortfall{
      "relativity", highest / limit,
      fmt::format(
          "Electrons may reach {:.0f} keV, but the push is not relativistic: their speed is then {:.0f}% too high.",
          highest / 1000, 100 * ((1 + highest / 511e3) / std::sqrt(1 + highest / 1022e3) - 1))};
}

/// To two digits.
double rounded_down(double number) {
  const double unit = std::pow(10, std::floor(std::log10(number)) - 1);
  return std::floor(number / unit) * unit;
}

double automatic_step(const Setup& setup) {
  const Settings& settings = setup.settings;
  const bool walls_emit = std::ranges::count(settings.sources, SourceType::surface, &SourceSettings::type) > 0 ||
                          std::ranges::any_of(setup.model.walls.surfaces,
                                              [](const Surface& surface) { return surface.secondaries != none; });
  std::vector expected = setup.outlooks;
  for (Outlook& outlook : expected) {
    outlook.density = std::max(outlook.density, settings.particles.density.value_or(0));
    // What a wall emits falls through the whole voltage. Other particles gain a part of it.
    outlook.mean_energy = std::max(outlook.mean_energy, high_energy(setup, 1.5) * (walls_emit ? 1 : 0.05));
  }
  double step = INFINITY;
  for (const Pace& pace : paces_of(setup, {expected}))
    step = std::min(
        step, pace.scale->good / (pace.rate * (pace.species == none ? 1 : setup.model.kinds[pace.species].subcycle)));
  if (std::isinf(step)) step = settings.time.end / 1000;
  return setup.frequency > 0 ? 1 / (setup.frequency * std::ceil(1 / (setup.frequency * step))) : rounded_down(step);
}

}  // namespace

std::vector<Shortfall> shortfalls(const Setup& setup, const std::vector<std::vector<Outlook>>& places) {
  const Model& model = setup.model;
  std::vector<Shortfall> found;
  if (std::optional debye = debye_shortfall(model, places)) found.push_back(std::move(*debye));
  if (std::optional relativity = relativity_shortfall(setup, places)) found.push_back(std::move(*relativity));
  for (const auto& [scale, species, rate] : paces_of(setup, places)) {
    const int subcycle = species == none ? 1 : model.kinds[species].subcycle;
    const double product = rate * model.step * subcycle;
    if (product <= scale->limit) continue;
    const std::string topic = scale->name + (species == none ? "" : " of " + setup.settings.species[species].name);
    const double fewer = std::floor(subcycle * scale->good / product);
    std::string cure = fmt::format("time.step = {:.2g}", rounded_down(model.step * scale->good / product));
    if (fewer >= 1) cure = fmt::format("species.{}.subcycle = {:.0f}", setup.settings.species[species].name, fewer);
    if (std::isinf(product)) cure = "Only weaker fields";
    const bool fatal = product > scale->fatal;
    found.push_back({topic, product / scale->limit,
                     fmt::format("The {} is not resolved{}: its rate times the step is {:.2g}. {} would do.", topic,
                                 fatal ? ", so the run cannot be trusted" : "", product, cure),
                     fatal});
  }
  return found;
}

void add_time_step(Setup& setup) {
  setup.frequency = setup.settings.average.frequency.value_or(fundamental_of(frequencies_of(setup.settings)));
  Model& model = setup.model;
  model.step = setup.settings.time.step ? *setup.settings.time.step : automatic_step(setup);
  const double steps = setup.settings.time.end / model.step;
  if (steps < 0.5) throw InputError("it comes before the first step", "time.end");
  if (steps > most_steps)
    throw InputError(
        fmt::format("that is {:.2g} steps of {:.3g} s, and the limit is {:g}", steps, model.step, most_steps),
        "time.end");
  for (int number = 0; number < model.species(); ++number) {
    Kind& kind = model.kinds[number];
    kind.step = model.step * kind.subcycle;
    kind.stride = {kind.step / model.domain.spacing.x, kind.step / model.domain.spacing.y};
    if (kind.channels == 0) continue;
    // The ceiling rises with what the picked particles show, so some must always be picked.
    const double highest = std::max(setup.outlooks[number].collision_rate * kind.step, 1e-5);
    kind.first_ceiling = 1.02 * highest;
    if (setup.settings.particles.classic_collisions) kind.classic_chance = -std::expm1(-highest) / highest;
  }
}

}  // namespace fieldscope::plasma

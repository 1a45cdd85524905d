#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/plasma/method/weighting.h"
#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {
namespace {

constexpr double most_particles = 1.6e9;  // of a species

/// Gives the emitter these shares, and returns their sum.
double add_shares(Model& model, Emitter& emitter, std::vector<double> amounts) {
  std::inclusive_scan(amounts.begin(), amounts.end(), amounts.begin());
  const double total = amounts.back();
  if (total == 0) return 0;
  for (double& amount : amounts) amount /= total;
  emitter.shares = Stretch::added(model.shares, amounts);
  return total;
}

/// At the cells' centres.
std::vector<double> on_cells(const Domain& domain, const Formula& formula, const std::string& key) {
  std::vector<double> values(domain.cell_count());
  for (int cell = 0; cell < domain.cell_count(); ++cell) {
    const Point centre = domain.position(domain.cell_at(cell)) + domain.spacing * 0.5;
    values[cell] = blaming(key, [&] { return formula(centre); });
    if (values[cell] < 0)
      throw InputError(fmt::format("it is negative at x = {:.6g}, y = {:.6g}", centre.x, centre.y), key);
  }
  return values;
}

std::vector<Segment> segments_of(const Polyline& line) {
  std::vector<Segment> segments;
  for (std::size_t i = 1; i < line.points.size(); ++i) segments.push_back({line.points[i - 1], line.points[i]});
  return segments;
}

/// Pieces of at most a quarter of a cell, which have gas on their right.
std::vector<Segment> emitting_pieces(const Setup& setup, const SourceSettings& source, int wall) {
  const Domain& domain = setup.model.domain;
  const std::vector line = segments_of(source.line);
  const auto is_on_line = [&](Point point) {
    return std::ranges::any_of(line, [&](const Segment& part) {
      const Point along = part.to - part.from;
      const double way = dot(point - part.from, along) / dot(along, along);
      return way >= 0 && way <= 1 && length(domain.in_cells(point - part.from - along * way)) < 0.5;
    });
  };
  std::vector<Segment> pieces;
  for (const Segment& side : wall == none ? line : sides_of_wall(setup, wall)) {
    const auto [from, to] = clipped(side, {{}, domain.size()});
    const int count = static_cast<int>(std::ceil(4 * length(domain.in_cells(to - from)) - 1e-6));
    for (int i = 0; i < count; ++i) {
      const Segment piece{from + (to - from) * (1.0 * i / count), from + (to - from) * ((i + 1.0) / count)};
      const Point middle = (piece.from + piece.to) * 0.5;
      const Point before = domain.wrapped(domain.in_cells(middle) + piece.normal() * 1e-4);
      if (domain.contains(before) && setup.geometry().solid_at(domain.in_metres(before)) == none &&
          (wall == none || line.empty() || is_on_line(middle)))
        pieces.push_back(piece);
    }
  }
  return pieces;
}

/// Returns the length that emits.
double add_pieces(Setup& setup, Emitter& emitter, const SourceSettings& source, const std::string& key) {
  if (source.wall.empty() && source.line.points.empty())
    throw InputError(source.type == SourceType::cathode ? "a value is needed" : "a line or a wall is needed",
                     key + ".line");
  if (!source.wall.empty()) emitter.wall = setup.settings.wall_named(source.wall, key + ".wall");
  if (emitter.wall != none && setup.settings.walls[emitter.wall].type == WallType::periodic)
    throw InputError("a periodic edge cannot emit", key + ".wall");
  const std::vector pieces = emitting_pieces(setup, source, emitter.wall);
  if (pieces.empty())
    throw InputError(emitter.wall == none ? "it has no gas on its right; move it, or reverse it"
                                          : "no part of the wall that faces the gas lies on it",
                     key + ".line");
  emitter.segments = Stretch::added(setup.model.segments, pieces);
  std::vector<double> lengths(pieces.size());
  std::ranges::transform(pieces, lengths.begin(), [](const Segment& piece) { return length(piece.to - piece.from); });
  return add_shares(setup.model, emitter, lengths);
}

int electrode_named(const Setup& setup, const std::string& name, const std::string& key) {
  const int electrode = setup.electrode_of(setup.settings.wall_named(name, key));
  if (electrode == none) throw InputError("must be an electrode or a Dirichlet edge", key);
  return electrode;
}

/// Has an electrode's source set the mean potential of the emitter's line.
void regulate(Setup& setup, const Emitter& emitter, double total_length, const std::string& name,
              const std::string& key) {
  Model& model = setup.model;
  Electrode& electrode = model.field.electrodes[electrode_named(setup, name, key)];
  if (electrode.rule != Electrode::Rule::direct)
    throw InputError("its circuit must be direct, and it can serve only one cathode", key);
  std::map<int, double> weights;
  for (int k = emitter.segments.first; k < emitter.segments.end(); ++k) {
    const auto [from, to] = model.segments[k];
    const Spot spot = Spot::of(model.domain.confined(model.domain.in_cells((from + to) * 0.5)));
    for (int corner = 0; corner < 4; ++corner)
      weights[model.domain.corners(spot.cell).at(corner)] +=
          particles_in(shares_of(spot.way).at(corner)) * length(to - from) / total_length;
  }
  std::vector<Term> terms;
  for (const auto& [node, weight] : weights) {
    if (weight > 1e-12) terms.push_back({node, weight});
  }
  electrode.regulated.potential = Stretch::added(model.field.terms, terms);
  electrode.rule = Electrode::Rule::regulated;
  electrode.grounded = false;
}

Emitter emitter_for(Setup& setup, const SourceSettings& source, const std::string& key) {
  Model& model = setup.model;
  const Settings& settings = setup.settings;
  Emitter emitter;
  const int species = emitter.species[0] = settings.species_named(source.species, key + ".species");
  emitter.temperatures[0] = source.temperature.value_or(settings.species[species].temperature);
  const Kind& kind = model.kinds[species];
  const double per_ampere = model.step / (std::abs(kind.charge) * elementary_charge * model.weight);
  if (source.type == SourceType::volume) {
    if (!source.partner.empty()) {
      emitter.species[1] = settings.species_named(source.partner, key + ".partner");
      emitter.temperatures[1] = settings.species[emitter.species[1]].temperature;
    }
    const double total = add_shares(model, emitter, on_cells(model.domain, source.rate, key + ".rate"));
    emitter.rate = total * model.domain.spacing.x * model.domain.spacing.y * model.step / model.weight;
    return emitter;
  }
  const double total_length = add_pieces(setup, emitter, source, key);
  if (source.type == SourceType::surface) {
    emitter.one_sided = true;
    emitter.beam_speed = kind.thermal_speed(2 * source.energy);
    emitter.rate = source.current_density * total_length * per_ampere;
    return emitter;
  }
  if (!kind.is_electron) throw InputError("a cathode emits electrons", key + ".species");
  if (source.anode.empty() != source.current.has_value())
    throw InputError("give either an anode or a current", key + ".anode");
  if (!source.anode.empty())
    emitter.anode = model.field.electrodes[electrode_named(setup, source.anode, key + ".anode")].wall;
  if (emitter.anode != none && std::ranges::count(model.sources, emitter.anode, &Emitter::anode) > 0)
    throw InputError("another cathode already gives back its whole current", key + ".anode");
  emitter.rate = source.current.value_or(0) / settings.domain.depth * per_ampere;
  if (!source.reference.empty()) regulate(setup, emitter, total_length, source.reference, key + ".reference");
  return emitter;
}

}  // namespace

std::vector<double> rough_counts(const Setup& setup) {
  const Settings& settings = setup.settings;
  const Domain& domain = setup.model.domain;
  Domain coarse = domain;
  coarse.cells = {std::min(domain.cells.x, 128), std::min(domain.cells.y, 128)};
  coarse.spacing = {domain.size().x / coarse.cells.x, domain.size().y / coarse.cells.y};
  std::vector<double> counts;
  double highest = 0;
  for (const SpeciesSettings& species : settings.species) {
    const std::vector densities = on_cells(coarse, species.density, record_path("species", counts.size()) + ".density");
    counts.push_back(std::reduce(densities.begin(), densities.end()) / coarse.cell_count() * domain.cell_count());
    highest = std::max(highest, std::ranges::max(densities));
  }
  for (double& count : counts) {
    if (count > 0) count *= settings.particles.per_cell / settings.particles.density.value_or(highest);
  }
  return counts;
}

void add_loads(Setup& setup) {
  Model& model = setup.model;
  const ParticleSettings& particles = setup.settings.particles;
  double highest = 0;
  for (int number = 0; number < model.species(); ++number) {
    const SpeciesSettings& species = setup.settings.species[number];
    const std::vector densities = on_cells(model.domain, species.density, record_path("species", number) + ".density");
    Emitter load{.species = {number, none},
                 .temperatures = {species.temperature},
                 .drift = {species.drift[0], species.drift[1], species.drift[2]}};
    load.rate = add_shares(model, load, densities);
    model.loads.push_back(load);
    setup.outlooks.push_back(
        {std::ranges::max(densities), 1.5 * species.temperature + model.kinds[number].energy(load.drift)});
    highest = std::max(highest, setup.outlooks.back().density);
  }
  if (highest == 0 && setup.settings.sources.empty())
    throw InputError("no species has a density, and there is no source", "species");
  if (highest == 0 && !particles.density)
    throw InputError("with no particles at the start, a value is needed", "particles.density");
  const double density_of_one = particles.density.value_or(highest) / particles.per_cell;
  model.weight = density_of_one * model.domain.spacing.x * model.domain.spacing.y;
  for (Emitter& load : model.loads) {
    load.rate /= density_of_one;
    const std::string& name = setup.settings.species[load.species[0]].name;
    if (load.rate > most_particles)
      throw InputError(fmt::format("that makes {} particles of {}, and the limit is {}", format_large(load.rate), name,
                                   format_large(most_particles)),
                       "particles.per_cell");
    if (load.rate > 0 && load.rate < 10)
      setup.notes.push_back(
          {Severity::warning,
           fmt::format("The density of {} makes only {:.0f} particles; raise particles.per_cell.", name, load.rate)});
  }
}

void add_sources(Setup& setup) {
  constexpr double most_in_a_step = 1e7;
  for (const SourceSettings& source : setup.settings.sources) {
    const std::string key = record_path("sources", setup.model.sources.size());
    const Emitter emitter = emitter_for(setup, source, key);
    if (emitter.rate > most_in_a_step)
      throw InputError(
          fmt::format("it would make {} particles in each step, and the limit is {}; raise particles.density",
                      format_large(emitter.rate), format_large(most_in_a_step)),
          key);
    if (emitter.anode == none && emitter.rate * setup.settings.time.end / setup.model.step < 10)
      setup.notes.push_back(
          {Severity::warning, fmt::format("The source {} makes under 10 particles in the whole run.", source.name)});
    setup.model.sources.push_back(emitter);
  }
}

}  // namespace fieldscope::plasma

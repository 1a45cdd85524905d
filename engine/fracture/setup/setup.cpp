#include "engine/fracture/setup/setup.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/fracture/setup/barriers.h"
#include "engine/fracture/setup/bonding.h"

namespace fieldscope::fracture {
namespace {

bool lies_within(const Particles& particles, Point3 point) {
  for (int axis = 0; axis < particles.dimension; ++axis) {
    if (point[axis] < particles.bounds.min[axis] || point[axis] > particles.bounds.max[axis]) return false;
  }
  return true;
}

/// Whether material surrounds the end of a crack, which is then a tip and not its mouth.
bool is_tip(const Particles& particles, Point3 end, Point3 outwards) {
  bool found = false;
  particles.cells.for_each_near(particles.places, particles.to_spacings(end) + outwards * 1.5, 1,
                                [&](std::int32_t /*i*/, Point3 /*offset*/) { found = true; });
  return found;
}

/// As is the custom, a crack with two tips counts with half of its length.
CrackSeed seed_of(const CrackSettings& crack, const Particles& particles) {
  if (crack.is_disc) return {.tip = particles.to_spacings(point_of(crack.centre, 3, ""))};
  const bool through = crack.range.empty() || particles.dimension == 2;
  const double height = through ? particles.bounds.centre()[crack.axis] : (crack.range[0] + crack.range[1]) / 2;
  std::vector<Point3> path;
  for (const Point point : crack.line.points) {
    if (path.empty() || path.back() != lifted(point, crack.axis, height))
      path.push_back(lifted(point, crack.axis, height));
  }
  if (path.size() < 2) throw InputError("has no length", "cracks[0].line");
  const auto heading = [](Point3 from, Point3 to) { return (to - from) * (1 / length(to - from)); };
  const auto ends_in_tip = [&] { return is_tip(particles, path.back(), heading(path[path.size() - 2], path.back())); };
  std::ranges::reverse(path);
  const bool begins_with_tip = ends_in_tip();
  std::ranges::reverse(path);
  const bool two_tips = begins_with_tip && ends_in_tip();
  if (begins_with_tip && !two_tips) std::ranges::reverse(path);

  constexpr int pieces = 4096;
  double inside = 0;
  for (std::size_t k = 1; k < path.size(); ++k) {
    const Point3 piece = (path[k] - path[k - 1]) * (1.0 / pieces);
    for (int n = 0; n < pieces; ++n)
      inside += lies_within(particles, path[k - 1] + piece * (n + 0.5)) ? length(piece) : 0;
  }
  return {particles.to_spacings(path.back()), heading(path[path.size() - 2], path.back()), through ? crack.axis : -1,
          inside / particles.spacing / (two_tips ? 2 : 1)};
}

Probe probe_of(const ProbeSettings& given, const Setup& setup, const std::string& key) {
  for (const char* taken : {"time", "cycles", "work", "kinetic_energy", "strain_energy", "fracture_energy",
                            "contact_energy", "momentum", "broken_bonds", "crack_length", "stress_intensity"}) {
    if (given.name == taken) throw InputError("history.csv has such a column already", key + ".name");
  }
  Probe probe{given.name, given.type};
  const auto add_station = [&](const Coordinates& coordinates, const std::string& where) {
    const Point3 position = point_of(coordinates, setup.particles.dimension, where);
    probe.stations.push_back({position, setup.particles.nearest(position, where)});
  };
  if (given.type == ProbeType::force) {
    const std::vector<std::string>& names = setup.loads.names;
    probe.load = std::ranges::find(names, given.load) - names.begin();
    if (probe.load == names.size())
      throw InputError("there is no such load; choose from " + joined(names), key + ".load");
    return probe;
  }
  add_station(given.position, key + ".position");
  if (given.type != ProbeType::opening) return probe;
  add_station(given.other, key + ".other");
  if (probe.stations[0].particle == probe.stations[1].particle)
    throw InputError("lies too near the first point", key + ".other");
  return probe;
}

void check_fatigue(const Settings& settings, const Materials& materials) {
  const auto has_law = [](const Material& material) {
    return material.paris || material.kind.initiation.reference != never;
  };
  if (std::ranges::none_of(materials.list, has_law))
    throw InputError("a fatigue analysis needs S-N or Paris data", "materials[0].fatigue");
  const auto can_start = [](const Material& material) { return material.kind.initiation.reference != never; };
  if (settings.cracks.empty() && std::ranges::none_of(materials.list, can_start))
    throw InputError("without S-N data no crack can start; give them, or add a crack", "materials[0].fatigue");
  for (std::size_t k = 0; k < settings.materials.size(); ++k) {
    if (settings.materials[k].softens)
      throw InputError("must be brittle in fatigue", record_path("materials", k) + ".law");
  }
}

}  // namespace

Setup::Setup(const Settings& settings, Particles made)
    : particles(std::move(made)),
      materials(assign_materials(settings, particles)),
      loads(make_loads(settings, particles)) {
  if (settings.analysis.type == AnalysisType::fatigue) check_fatigue(settings, materials);
  for (std::size_t k = 0; k < settings.cracks.size(); ++k) {
    const std::vector surface = crack_surface(settings.cracks[k], particles, record_path("cracks", k));
    Box3 box = empty_box;
    for (const Triangle& triangle : surface) {
      for (const Point3 corner : triangle) include(box, corner);
    }
    for (int axis = 0; axis < particles.dimension; ++axis) {
      if (box.min[axis] >= particles.bounds.max[axis] || box.max[axis] <= particles.bounds.min[axis])
        throw InputError("lies outside the body, which has " + particles.extent_text(), record_path("cracks", k));
    }
    cracks.insert(cracks.end(), surface.begin(), surface.end());
  }
  if (!settings.cracks.empty()) seed = seed_of(settings.cracks.front(), particles);
  for (const ProbeSettings& given : settings.probes)
    probes.push_back(probe_of(given, *this, record_path("probes", probes.size())));

  model = {.dimension = particles.dimension,
           .spacing = particles.spacing,
           .unit_volume = particles.unit_volume(),
           .horizon = settings.body.horizon,
           .places = particles.places,
           .kind_of = materials.kind_of,
           .kinds = materials.kinds,
           .on_surface = std::vector<std::uint8_t>(particles.places.size(), particles.facets.empty() ? 1 : 0),
           .velocities = std::move(loads.velocities),
           .loading = std::move(loads.loading)};
  for (const Facet& facet : particles.facets) model.on_surface[facet.element] = 1;
}

std::vector<LogEntry> Setup::notes() const {
  std::vector all = particles.notes;
  all.insert(all.end(), materials.notes.begin(), materials.notes.end());
  if (model.loading.loads.empty() && model.loading.tools.empty() && model.velocities.empty() &&
      materials.rest_strains.empty())
    all.push_back({Severity::warning, "Nothing loads the body."});
  return all;
}

std::size_t Setup::device_bytes(const Settings& settings) const {
  const bool fatigue = settings.analysis.type == AnalysisType::fatigue;
  const bool softens = std::ranges::any_of(settings.materials, &MaterialSettings::softens);
  // On a lattice only particles near a curved surface have rows of their own.
  const double listed = shares_rows(particles, model.horizon)
                            ? std::min(1.0, 2.0 * std::ssize(particles.facets) / particles.count())
                            : 1.1;
  const double of_bond =
      listed * (materials.rest_strains.empty() ? 12 : 16) + (fatigue ? 8 : 0) + (softens ? 4 : 0) + 0.14;
  double of_particle = settings.analysis.type == AnalysisType::transient ? 420 : 490;  // three frames included
  for (const LoadSettings& load : settings.loads)
    of_particle += fatigue && load.type == LoadType::wheel ? 24 * load.wheel.positions : 0;
  return static_cast<std::size_t>(particles.count() *
                                  (of_particle + of_bond * bonds_per_particle(particles, model.horizon)));
}

void Setup::bond(const Settings& settings, Log& log) {
  model.bonds = make_bonds(particles, model, materials.rest_strains, cracks, settings.analysis.mapping);
  const auto loose =
      std::ranges::count_if(model.bonds.rows, [&](const Row& row) { return row.bonds <= model.dimension; });
  if (loose > particles.count() / 100) {
    throw InputError(fmt::format("leaves {} particles with hardly a bond; the horizon must span a few elements",
                                 format_count(loose)),
                     "body.spacing");
  }
  if (loose > 0) log.warn(fmt::format("{} particles have too few bonds to be held in place.", format_count(loose)));
  log.note(format_count(model.bonds.count / 2) + " bonds");
}

}  // namespace fieldscope::fracture

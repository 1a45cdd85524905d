#include "engine/fracture/setup/setup.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/fracture/setup/barriers.h"
#include "engine/fracture/setup/bonding.h"

namespace fieldscope::fracture {
namespace {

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
  probes = make_probes(settings, particles, loads);

  model = {.dimension = particles.dimension,
           .spacing = particles.spacing,
           .unit_volume = particles.unit_volume(),
           .horizon = settings.body.horizon,
           .on_lattice = particles.on_lattice,
           .places = particles.places,
           .kind_of = materials.kind_of,
           .kinds = materials.kinds,
           .rest_strains = materials.rest_strains,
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

void Setup::bond(const Settings& settings, Log& log) {
  model.bonds = make_bonds(particles, model, cracks, settings.analysis.mapping);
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

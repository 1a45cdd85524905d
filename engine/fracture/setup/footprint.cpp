#include "engine/fracture/setup/footprint.h"

#include "engine/base/errors.h"
#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/fracture/method/weights.h"
#include "engine/fracture/setup/bonding.h"

namespace fieldscope::fracture {
namespace {

constexpr double all_listed = 1.1;  // rows are padded

double listed_bonds(const Census& census) { return census.particles * census.bonds_each * census.listed; }

}  // namespace

Census census_of(const Particles& particles, double horizon) {
  // On a lattice only particles near a curved surface have rows of their own.
  const double near_surface = std::min(1.0, 2.0 * std::ssize(particles.facets) / particles.count());
  return {static_cast<double>(particles.count()), bonds_per_particle(particles, horizon),
          shares_rows(particles, horizon) ? near_surface : all_listed};
}

Census least_census(double particles, const BodySettings& body) {
  const std::size_t bonds = Weighting{body.dimension(), body.horizon}.stencil().size();
  return {particles, static_cast<double>(bonds), body.jitter > 0 || bonds > most_stencil_slots ? all_listed : 0};
}

std::size_t device_bytes(const Census& census, const Settings& settings) {
  const bool fatigue = settings.analysis.type == AnalysisType::fatigue;
  const bool softens = std::ranges::any_of(settings.materials, &MaterialSettings::softens);
  const bool on_lattice = census.listed < all_listed;
  const double of_bond = (on_lattice ? 8 * census.listed : 0) + (fatigue ? 8 : 0) + (softens ? 4 : 0) + 0.14;
  double of_particle = settings.analysis.type == AnalysisType::transient ? 420 : 490;  // three frames included
  for (const LoadSettings& load : settings.loads)
    of_particle += fatigue && load.type == LoadType::wheel ? (on_lattice ? 28 : 100) * load.wheel.positions : 0;
  return static_cast<std::size_t>(census.particles * (of_particle + of_bond * census.bonds_each) +
                                  listed_bonds(census) * (settings.prestress.empty() ? 12 : 16));
}

void require_room_to_run(Device device, const Census& census, const Settings& settings) {
  const std::string what = "a body of " + format_large(census.particles) + " particles";
  const std::size_t on_device = device_bytes(census, settings);
  blaming("body.spacing", [&] {
    require_memory(device, on_device, what);
    require_main_memory(listed_bonds(census) * sizeof(Link) + host_bytes_per_particle * census.particles +
                            (device.is_cuda() ? 0 : static_cast<double>(on_device)),
                        what);
  });
}

}  // namespace fieldscope::fracture

#include "engine/fracture/setup/particles.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/case/path.h"

namespace fieldscope::fracture {

std::optional<std::int32_t> Particles::nearest_within(Point3 place, double reach) const {
  std::optional<std::int32_t> found;
  double least = never;
  cells.for_each_near(places, place, reach, [&](std::int32_t i, Point3 offset) {
    if (length(offset) > least - 1e-6) return;  // of equals, the first
    least = length(offset);
    found = i;
  });
  return found;
}

std::int32_t Particles::nearest(Point3 point, const std::string& key) const {
  const std::optional found = nearest_within(to_spacings(point), 2);
  if (!found) throw InputError("lies outside the body, which has " + extent_text(), key);
  return *found;
}

std::string Particles::extent_text() const {
  std::vector<std::string> ranges(dimension);
  const auto rounded = [&](double x) { return std::abs(x) < 1e-6 * spacing ? 0 : x; };
  for (int axis = 0; axis < dimension; ++axis) {
    ranges[axis] = fmt::format("{} from {:.5g} to {:.5g}", axis_names.at(axis), rounded(bounds.min[axis]),
                               rounded(bounds.max[axis]));
  }
  return joined(ranges) + " m";
}

void require_room_for_particles(double count, Extent3 cells) {
  const std::string what = fmt::format("a body of {} particles", format_large(count));
  if (count > most_particles) throw InputError(what + " is over the limit of " + format_large(most_particles));
  require_main_memory(count * host_bytes_per_particle + static_cast<double>(cells.size() * sizeof(std::int32_t)), what);
}

std::vector<Facet> lattice_facets(const Particles& particles) {
  const double area = std::pow(particles.spacing, particles.dimension - 1);
  std::vector<Facet> facets;
  for (std::int32_t i = 0; i < particles.count(); ++i) {
    const Index3 cell = CellList::cell_of(particles.places[i].point());
    for (int side = 0; side < 2 * particles.dimension; ++side) {
      Index3 out;
      out[side / 2] = side % 2 == 0 ? -1 : 1;
      if (particles.cells.particle_in(cell + out) >= 0) continue;
      const Point3 centre = cell.as<double>() + out.as<double>() * 0.5;
      facets.push_back({i, particles.origin + centre * particles.spacing, out.as<double>() * area});
    }
  }
  return facets;
}

std::vector<Region> regions_of(std::span<const RegionSettings> list, const BodySettings& body, const std::string& key) {
  std::vector<Region> regions;
  regions.reserve(list.size());
  for (const RegionSettings& each : list) regions.emplace_back(each, body, record_path(key, regions.size()));
  return regions;
}

Particles make_particles(const Settings& settings, const CountCheck& approve) {
  const bool meshed = !settings.body.mesh.empty();
  if (meshed == !settings.solids.empty())
    throw InputError(meshed ? "a body is a mesh or solids, not both" : "add a solid, or give body.mesh", "solids");
  Particles particles = meshed ? particles_of_mesh(settings) : fill_solids(settings, approve);
  particles.thickness = particles.dimension == 2 ? settings.body.thickness : 1;
  for (int axis = 0; axis < particles.dimension; ++axis) {
    const int layers = particles.cells.extent[axis];
    if (layers > 1 && layers < 5)
      particles.notes.push_back(
          {Severity::warning, fmt::format("The body is only {} particles thick along {}, so it bends too easily.",
                                          layers, axis_names.at(axis))});
    if (layers > 1) continue;
    throw InputError(fmt::format("the body is one particle thick along {}; choose a finer spacing{}",
                                 axis_names.at(axis), axis == 2 ? ", or plane stress" : ""),
                     "body.spacing");
  }
  particles.notes.push_back(
      {Severity::note, fmt::format("{} particles {:.4g} m apart, with {}", format_count(particles.places.size()),
                                   particles.spacing, particles.extent_text())});
  const bool from_file = meshed || std::ranges::count(settings.solids, Form::stl, &RegionSettings::form) > 0;
  if (from_file && settings.body.unit == 1 && length(particles.bounds.size()) > 10)
    particles.notes.push_back(
        {Severity::warning, "The body is over 10 m long. If its file is not in metres, set body.unit."});
  return particles;
}

}  // namespace fieldscope::fracture

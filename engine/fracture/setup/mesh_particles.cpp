#include <numeric>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {
namespace {

SolidMesh read_in_metres(const BodySettings& body) {
  SolidMesh mesh = blaming("body.mesh", [&] { return read_solid_mesh(body.mesh); });
  if (mesh.dimension != body.dimension()) {
    throw InputError(mesh.dimension == 2 ? "the mesh is plane; choose plane_stress or plane_strain"
                                         : "the mesh is three-dimensional; choose 3d",
                     "body.space");
  }
  for (const std::filesystem::path& file : body.node_sets) {
    mesh.sets.push_back({file.stem().string(),
                         blaming("body.node_sets", [&] { return read_element_numbers(file, mesh.sizes.size()); })});
  }
  for (Point3& centroid : mesh.centroids) centroid = centroid * body.unit;
  for (double& size : mesh.sizes) size *= std::pow(body.unit, mesh.dimension);
  for (Facet& facet : mesh.facets)
    facet = {facet.element, facet.centre * body.unit, facet.area * std::pow(body.unit, mesh.dimension - 1)};
  for (Triangle& triangle : mesh.skin) {
    for (Point3& corner : triangle) corner = corner * body.unit;
  }
  return mesh;
}

/// Whether all are of one size and at whole coordinates, in which case they are rounded to them.
bool snap_to_lattice(std::vector<Place>& places) {
  const auto off = [](float x) { return std::abs(x - std::round(x)) > 2e-3F; };
  const auto is_off = [&](Place p) { return off(p.x) || off(p.y) || off(p.z) || std::abs(p.size - 1) > 2e-3F; };
  if (std::ranges::any_of(places, is_off)) return false;
  for (Place& p : places) p = {std::round(p.x), std::round(p.y), std::round(p.z), 1};
  return true;
}

void sort_into_cells(Particles& particles) {
  CellList& cells = particles.cells;
  const auto cell_of = [&](const Place& place) { return cells.extent.index(CellList::cell_of(place.point())); };
  cells.starts.assign(cells.extent.size() + 1, 0);
  for (const Place& place : particles.places) ++cells.starts[cell_of(place)];
  std::partial_sum(cells.starts.begin(), cells.starts.end(), cells.starts.begin());
  std::vector<Place> sorted(particles.places.size());
  particles.elements.resize(sorted.size());
  for (std::int32_t element = particles.count() - 1; element >= 0; --element) {
    const std::int32_t i = --cells.starts[cell_of(particles.places[element])];
    sorted[i] = particles.places[element];
    particles.elements[i] = element;
  }
  particles.places = std::move(sorted);
}

void refuse_twins(const Particles& particles) {
  for (std::int32_t i = 0; i < particles.count(); ++i) {
    particles.cells.for_each_near(particles.places, particles.places[i].point(), 1e-3, [&](std::int32_t other, Point3) {
      if (other == i) return;
      throw InputError(fmt::format("its elements {} and {}, counted from 1, lie in the same place",
                                   particles.elements[i] + 1, particles.elements[other] + 1),
                       "body.mesh");
    });
  }
}

void take_sets_and_facets(Particles& particles, SolidMesh& mesh) {
  std::vector<std::int32_t> particle_of(particles.elements.size());
  for (std::int32_t i = 0; i < particles.count(); ++i) particle_of[particles.elements[i]] = i;
  particles.sets = std::move(mesh.sets);
  for (ElementSet& set : particles.sets) {
    for (std::int32_t& element : set.elements) element = particle_of[element];
    std::ranges::sort(set.elements);
  }
  particles.facets = std::move(mesh.facets);
  for (Facet& facet : particles.facets) facet.element = particle_of[facet.element];
  if (particles.facets.empty() && particles.on_lattice) particles.facets = lattice_facets(particles);
  particles.parts = std::move(mesh.parts);
  particles.skin = std::move(mesh.skin);
  for (const Triangle& triangle : particles.skin) {
    for (const Point3 corner : triangle)
      include(particles.bounds, {corner.x, corner.y, mesh.dimension == 3 ? corner.z : 0});
  }
  for (std::int32_t i = 0; i < particles.count() && particles.skin.empty(); ++i) {
    const Point3 half = Point3{1, 1, 1} * (particles.places[i].size * particles.spacing / 2);
    include(particles.bounds, particles.position(i) - half);
    include(particles.bounds, particles.position(i) + half);
  }
}

}  // namespace

Particles particles_of_mesh(const Settings& settings) {
  const BodySettings& body = settings.body;
  if (!settings.holes.empty()) throw InputError("they are cut from solids, not from a mesh", "holes");
  if (body.jitter > 0) throw InputError("is for solids, not for a mesh", "body.jitter");
  SolidMesh mesh = read_in_metres(body);
  const auto side_of = [&](double size) { return std::pow(size, 1.0 / mesh.dimension); };
  Particles particles{.dimension = mesh.dimension,
                      .spacing = body.spacing.value_or(side_of(quantile(mesh.sizes, 0.9)))};

  Box3 centres = empty_box;
  for (const Point3 centroid : mesh.centroids) include(centres, centroid);
  particles.origin = centres.min;
  const Point3 counts = particles.to_spacings(centres.max) + Point3{1.501, 1.501, 1.501};
  if (std::floor(counts.x) * std::floor(counts.y) * std::floor(counts.z) > CellList::most_cells)
    throw InputError(
        fmt::format("{:.3g} m is too fine for a mesh {:.3g} m long", particles.spacing, length(centres.size())),
        "body.spacing");
  particles.cells.extent = {counts.as<int>()};
  blaming("body.spacing",
          [&] { require_room_for_particles(static_cast<double>(mesh.sizes.size()), particles.cells.extent); });
  particles.places.reserve(mesh.sizes.size());
  for (std::size_t k = 0; k < mesh.sizes.size(); ++k) {
    const auto [x, y, z] = particles.to_spacings(mesh.centroids[k]).as<float>();
    particles.places.push_back({x, y, z, static_cast<float>(side_of(mesh.sizes[k]) / particles.spacing)});
  }
  particles.on_lattice = particles.one_in_a_cell = snap_to_lattice(particles.places);
  sort_into_cells(particles);
  refuse_twins(particles);
  take_sets_and_facets(particles, mesh);

  std::vector<std::string> names;
  names.reserve(particles.sets.size());
  for (const ElementSet& set : particles.sets) names.push_back(fmt::format("{} ({})", set.name, set.elements.size()));
  particles.notes.push_back({Severity::note, fmt::format("The mesh has {} nodes, {} elements and {}",
                                                         format_count(mesh.nodes), format_count(mesh.sizes.size()),
                                                         names.empty() ? "no sets" : "the sets " + joined(names))});
  if (const std::int32_t parts = particles.parts.empty() ? 1 : std::ranges::max(particles.parts) + 1; parts > 1)
    particles.notes.push_back({Severity::note, fmt::format("Its {} parts are bonded where they touch", parts)});
  return particles;
}

}  // namespace fieldscope::fracture

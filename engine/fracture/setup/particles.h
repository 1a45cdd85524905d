#pragma once

#include "engine/base/log.h"
#include "engine/fracture/setup/cell_list.h"
#include "engine/fracture/setup/region.h"

namespace fieldscope::fracture {

/// The body's particles, before materials and bonds. Facets and sets name particles, and all but `places` is in metres.
struct Particles {
  int dimension = 3;
  double spacing = 1;
  double thickness = 1;  ///< of a plane body, and else 1
  Point3 origin;
  Box3 bounds = empty_box;
  std::vector<Place> places;
  CellList cells;
  bool one_in_a_cell = false;
  bool on_lattice = false;  ///< and exactly at its centre
  std::vector<Facet> facets;
  std::vector<Triangle> skin;
  std::vector<ElementSet> sets;
  std::vector<std::int32_t> elements;  ///< each particle's place in the mesh file, if there is one
  std::vector<std::int32_t> parts;     ///< of each element, if the mesh has a skin
  std::vector<LogEntry> notes;

  std::int32_t count() const { return static_cast<std::int32_t>(places.size()); }
  Point3 position(std::int32_t i) const { return origin + places[i].point() * spacing; }
  Point3 to_spacings(Point3 point) const { return (point - origin) * (1 / spacing); }
  double unit_volume() const { return std::pow(spacing, dimension) * thickness; }
  double volume(std::int32_t i) const { return places[i].volume(dimension) * unit_volume(); }
  /// The place and the reach are in spacings.
  std::optional<std::int32_t> nearest_within(Point3 place, double reach) const;
  /// Throws an InputError for `key` if none lies within two spacings.
  std::int32_t nearest(Point3 point, const std::string& key) const;
  /// "x from 0 to 0.2, ..."
  std::string extent_text() const;
};

inline constexpr double most_particles = 2e8;
inline constexpr double host_bytes_per_particle = 200;

/// Is told about how many particles the solids will give, before they are filled. It may throw.
using CountCheck = std::function<void(double)>;

/// From the mesh, or by filling the solids.
Particles make_particles(const Settings& settings, const CountCheck& approve = [](double) {});
Particles fill_solids(const Settings& settings, const CountCheck& approve);
Particles particles_of_mesh(const Settings& settings);
/// Throws an InputError unless so many can be placed in these cells.
void require_room_for_particles(double count, Extent3 cells);

/// The sides of a lattice's cells that face an empty one.
std::vector<Facet> lattice_facets(const Particles& particles);
std::vector<Region> regions_of(std::span<const RegionSettings> list, const BodySettings& body, const std::string& key);

}  // namespace fieldscope::fracture

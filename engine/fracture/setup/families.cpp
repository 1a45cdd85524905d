#include "engine/fracture/setup/families.h"

#include "engine/fracture/method/weights.h"

namespace fieldscope::fracture {

FamilyFinder::FamilyFinder(const Particles& particles, double horizon)
    : particles_(particles),
      horizon_(horizon),
      full_size_(particles.on_lattice ? Weighting{particles.dimension, horizon}.stencil().size() : 0),
      skin_(particles.skin, particles, horizon) {}

/// Looks at each layer of cells between the two. Where the line runs between cells, any one of them lets it pass.
bool FamilyFinder::spans_empty_cell(Index3 from, Index3 to) const {
  const Index3 way = to - from;
  const int layers = std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)});
  for (int layer = 1; layer < layers; ++layer) {
    const Point3 point = from.as<double>() + way.as<double>() * (static_cast<double>(layer) / layers);
    const Index3 low = CellList::cell_of(point - Point3{0.01, 0.01, 0.01});
    if (particles_.cells.particle_in(low) >= 0) continue;
    const Extent3 tied{CellList::cell_of(point + Point3{0.01, 0.01, 0.01}) - low + Index3{1, 1, 1}};
    bool passes = false;
    for (int k = 1; k < tied.size(); ++k) passes |= particles_.cells.particle_in(low + tied.place(k)) >= 0;
    if (!passes) return true;
  }
  return false;
}

bool FamilyFinder::find(std::int32_t i, std::vector<Neighbour>& family) const {
  const std::vector<Place>& places = particles_.places;
  const Point3 here = places[i].point();
  family.clear();
  particles_.cells.for_each_near(places, here, horizon_, [&](std::int32_t other, Point3 offset) {
    if (other != i) family.push_back({other - i, offset});
  });
  const std::size_t within_horizon = family.size();
  const bool has_empty_cells = particles_.one_in_a_cell && particles_.count() < particles_.cells.extent.size();
  if (has_empty_cells && family.size() != full_size_) {
    std::erase_if(family, [&](const Neighbour& neighbour) {
      return spans_empty_cell(CellList::cell_of(here), CellList::cell_of(here + neighbour.offset));
    });
  }
  thread_local std::vector<std::int32_t> near;
  skin_.find_near(here, near);
  const auto part_of = [&](std::int32_t particle) { return particles_.parts[particles_.elements[particle]]; };
  const auto is_hidden = [&](const Neighbour& other) {
    const Point3 there = places[i + other.step].point();
    return part_of(i) == part_of(i + other.step) ? skin_.cross(near, here, there) : skin_.gap(near, here, there) > 0.1;
  };
  if (!near.empty()) std::erase_if(family, is_hidden);
  return family.size() < within_horizon;
}

/// Holds if each line of cells around the two is either full or empty.
bool FamilyFinder::repeats(std::int32_t i) const {
  if (!particles_.on_lattice || !particles_.skin.empty()) return false;
  const CellList& cells = particles_.cells;
  const Index3 cell = CellList::cell_of(particles_.places[i].point());
  const int reach = static_cast<int>(horizon_);
  if (cell.x <= reach || cell.x + reach >= cells.extent.x) return false;
  for (int z = std::max(cell.z - reach, 0); z <= std::min(cell.z + reach, cells.extent.z - 1); ++z) {
    for (int y = std::max(cell.y - reach, 0); y <= std::min(cell.y + reach, cells.extent.y - 1); ++y) {
      const std::int64_t middle = cells.extent.index({cell.x, y, z});
      const int count = cells.starts[middle + reach + 1] - cells.starts[middle - reach - 1];
      if (count != 0 && count != 2 * reach + 2) return false;
    }
  }
  return true;
}

}  // namespace fieldscope::fracture

#include "engine/hydro/method/tiling.h"

#include <algorithm>
#include <utility>

#include <tbb/parallel_sort.h>

#include "engine/base/parallel.h"

namespace fieldscope::hydro {
namespace {

constexpr int curve_levels = 24;

/// The distance along a Hilbert curve through a square of 2^24 points a side.
std::uint64_t hilbert_index(std::uint32_t x, std::uint32_t y) {
  std::uint64_t index = 0;
  for (int level = curve_levels - 1; level >= 0; --level) {
    const std::uint32_t right = (x >> level) & 1;
    const std::uint32_t upper = (y >> level) & 1;
    index = (index << 2) | ((3 * right) ^ upper);
    // The curve in a lower quarter is transposed, and in the lower right one also turned round.
    const std::uint32_t in_lower = upper - 1;
    const std::uint32_t change = ((x ^ y) ^ (0 - right)) & in_lower;
    x ^= change;
    y ^= change;
  }
  return index;
}

std::vector<std::int32_t> hilbert_order(const Mesh& mesh, std::span<const std::int32_t> levels) {
  const Box box = bounds_of(mesh.nodes);
  const double scale = ((1 << curve_levels) - 1) / std::max(box.width(), box.height());
  const auto count = static_cast<std::int32_t>(mesh.cells.size());
  std::vector<std::pair<std::uint64_t, std::int32_t>> keys(count);
  parallel_for(count, [&](std::int32_t cell) {
    const Point at = (mesh.centroid(mesh.cells[cell]) - box.min) * scale;
    const std::uint64_t level = levels.empty() ? 0 : levels[cell];
    keys[cell] = {
        level << (2 * curve_levels) | hilbert_index(static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y)),
        cell};
  });
  tbb::parallel_sort(keys.begin(), keys.end());
  std::vector<std::int32_t> order(count);
  std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.second; });
  return order;
}

/// Counts what a tile needs as cells are added to it.
class GrowingTile {
 public:
  GrowingTile(const Neighbours& neighbours, int sides)
      : neighbours_(neighbours), sides_(sides), marks_(neighbours.size()) {}

  void start(std::int32_t first) {
    first_ = first;
    base_ += own;
    predicted_count_ = loaded_count_ = edge_count_ = 0;
  }

  /// False if the tile is over its capacity with this cell.
  bool add(std::int32_t cell) {
    promote(cell, own);
    for (const std::int32_t other : neighbours_[cell])
      edge_count_ += other != no_cell && (other < first_ || other > cell);
    return predicted_count_ <= TileCapacity::predicted && loaded_count_ <= TileCapacity::loaded &&
           edge_count_ <= TileCapacity::edges(sides_);
  }

 private:
  static constexpr int loaded = 1;
  static constexpr int predicted = 2;
  static constexpr int own = 3;

  void promote(std::int32_t cell, int role) {
    const std::int64_t before = marks_[cell] - base_;
    if (before >= role) return;
    marks_[cell] = base_ + role;
    if (before < loaded) ++loaded_count_;
    if (role == loaded) return;
    if (before < predicted) {
      ++predicted_count_;
      loaded_count_ += static_cast<int>(std::ranges::count(neighbours_[cell], no_cell));
    }
    for (const std::int32_t other : neighbours_[cell]) {
      if (other != no_cell) promote(other, role - 1);
    }
  }

  const Neighbours& neighbours_;
  int sides_;
  std::vector<std::int64_t> marks_;  ///< a cell's role in the tile, plus `base_`
  std::int64_t base_ = 0;
  std::int32_t first_ = 0;
  int predicted_count_ = 0;
  int loaded_count_ = 0;
  int edge_count_ = 0;
};

}  // namespace

Tiling::Tiling(const Mesh& mesh, const Neighbours& mesh_neighbours, int sides,
               std::span<const std::int32_t> mesh_levels)
    : original(hilbert_order(mesh, mesh_levels)),
      renumbered(original.size()),
      neighbours(original.size()),
      first_cell{0},
      levels(original.size()) {
  const auto count = static_cast<std::int32_t>(original.size());
  parallel_for(count, [&](std::int32_t cell) { renumbered[original[cell]] = cell; });
  parallel_for(count, [&](std::int32_t cell) {
    if (!mesh_levels.empty()) levels[cell] = mesh_levels[original[cell]];
    neighbours[cell][3] = cell;
    for (int k = 0; k < mesh.cells[original[cell]].sides(); ++k) {
      const std::int32_t other = mesh_neighbours[original[cell]][k];
      neighbours[cell][k] = other == no_cell ? no_cell : renumbered[other];
    }
  });

  GrowingTile tile(neighbours, sides);
  for (std::int32_t cell = 0; cell < count; ++cell) {
    if (levels[cell] == levels[first_cell.back()] && tile.add(cell)) continue;
    first_cell.push_back(cell);
    tile.start(cell);
    tile.add(cell);
  }
  first_cell.push_back(count);
}

}  // namespace fieldscope::hydro

#include "engine/hydro/meshing/smoothing.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "engine/base/parallel.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro::meshing {
namespace {

constexpr double good_quality = 0.96;
constexpr double small_inradius = 0.22;  // of the size; an equilateral triangle has 0.29

/// The cells around a node.
struct Star {
  Mesh& mesh;
  std::int32_t node;
  std::span<const std::int32_t> cells;

  std::array<std::int32_t, 2> far_side_of(std::int32_t index) const {
    const Cell& cell = mesh.cells[index];
    return cell.side(static_cast<int>(std::ranges::find(cell.nodes, node) - cell.nodes.begin()) + 1);
  }

  /// Then each neighbour ends one far side and begins another.
  bool is_closed() const {
    std::int32_t unpaired = 0;
    for (const std::int32_t cell : cells) unpaired ^= far_side_of(cell)[0] ^ far_side_of(cell)[1];
    return unpaired == 0;
  }

  double least(double (Mesh::*measure)(const Cell&) const) const {
    return std::ranges::min(cells |
                            std::views::transform([&](auto cell) { return (mesh.*measure)(mesh.cells[cell]); }));
  }

  /// To the mean of the places that would make each cell equilateral, in which the poor cells count most.
  Point pull() const {
    Point sum;
    double weights = 0;
    for (const std::int32_t cell : cells) {
      const auto [from, to] = far_side_of(cell);
      const Point side = mesh.nodes[to] - mesh.nodes[from];
      const Point apex = mesh.nodes[from] - mesh.nodes[node] + (side - turned_right(side) * std::numbers::sqrt3) * 0.5;
      const double quality = mesh.quality(mesh.cells[cell]);
      const double cube = quality * quality * quality;
      const double weight = 1 / (cube * cube * dot(side, side));
      sum = sum + apex * weight;
      weights += weight;
    }
    return sum * (1 / weights);
  }

  void improve(double size) const {
    if (!is_closed()) return;
    const Point place = mesh.nodes[node];
    const Point step = pull();
    const double quality = least(&Mesh::quality);
    const double inradius = std::min(least(&Mesh::inradius), small_inradius * size);
    for (const double share : {1.0, 0.3}) {
      mesh.nodes[node] = place + step * share;
      if (least(&Mesh::quality) > quality && least(&Mesh::inradius) >= inradius) return;
    }
    mesh.nodes[node] = place;
  }
};

}  // namespace

void smooth(Mesh& mesh, const SizeField& sizes) {
  constexpr int sweeps = 3;
  const CellsAroundNodes around(mesh);
  const auto star_of = [&](std::int32_t node) { return Star{mesh, node, around.of(node)}; };
  const auto count = static_cast<std::int32_t>(mesh.nodes.size());
  std::vector<double> size_to_keep(count);  // zero for a node that stays
  parallel_for(count, [&](std::int32_t node) {
    if (star_of(node).least(&Mesh::quality) < good_quality) size_to_keep[node] = sizes.at(mesh.nodes[node]);
  });
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::int32_t node = 0; node < count; ++node) {
      if (size_to_keep[node] > 0) star_of(node).improve(size_to_keep[node]);
    }
  }
}

}  // namespace fieldscope::hydro::meshing

#include "engine/hydro/meshing/gap_filling.h"

#include <cmath>
#include <set>

#include <Eigen/SparseCholesky>

#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro::meshing {
namespace {

void require_heights_in_each_part(const Mesh& mesh, const Meshing& meshing) {
  const std::vector parts = connected_parts(find_neighbours(mesh));
  std::set empty(parts.begin(), parts.end());
  for (std::size_t cell = 0; cell < parts.size(); ++cell) {
    for (int k = 0; k < 3; ++k) {
      if (!std::isnan(mesh.heights[mesh.cells[cell].nodes[k]])) empty.erase(parts[cell]);
    }
  }
  if (empty.empty()) return;
  throw InputError(
      "there are no heights at all in the water around " + meshing.describe(mesh.centroid(mesh.cells[*empty.begin()])),
      "mesh.gaps");
}

}  // namespace

std::size_t fill_gaps(Mesh& mesh, const Meshing& meshing) {
  constexpr int known = -1;
  std::vector<int> unknowns;
  int count = 0;
  std::ranges::transform(mesh.heights, std::back_inserter(unknowns),
                         [&](double height) { return std::isnan(height) ? count++ : known; });
  if (count == 0) return 0;
  require_heights_in_each_part(mesh, meshing);

  std::vector<Eigen::Triplet<double>> entries;
  Eigen::VectorXd right = Eigen::VectorXd::Zero(count);
  const auto pull = [&](std::int32_t node, std::int32_t other, double weight) {
    if (unknowns[node] == known) return;
    entries.emplace_back(unknowns[node], unknowns[node], weight);
    if (unknowns[other] == known) {
      right[unknowns[node]] += weight * mesh.heights[other];
    } else {
      entries.emplace_back(unknowns[node], unknowns[other], -weight);
    }
  };
  for (const Cell& cell : mesh.cells) {
    for (int k = 0; k < 3; ++k) {
      const auto [from, to] = cell.side(k);
      const Point apex = mesh.nodes[cell.corner(k + 2)];
      const double cotangent = dot(mesh.nodes[from] - apex, mesh.nodes[to] - apex) / (2 * mesh.area(cell));
      pull(from, to, cotangent);
      pull(to, from, cotangent);
    }
  }
  Eigen::SparseMatrix<double> laplacian(count, count);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  const Eigen::VectorXd heights = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(laplacian).solve(right);
  for (std::size_t node = 0; node < unknowns.size(); ++node) {
    if (unknowns[node] != known) mesh.heights[node] = heights[unknowns[node]];
  }
  return count;
}

}  // namespace fieldscope::hydro::meshing

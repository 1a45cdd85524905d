#include "engine/run/streamlines.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include "engine/run/volume/lattice_view.h"

namespace fieldscope {
namespace {

constexpr int steps_per_cell = 3;  // of those that keep lines apart
constexpr int fewest_points = 3 * steps_per_cell;

/// Keeps lines apart by a lattice of cells, each of which belongs to the first line that enters it.
class Tracer {
 public:
  Tracer(const Flow& flow, double separation, double slowest_share)
      : flow_(flow), lattice_(flow.lattice), side_(separation / 2) {
    for (int axis = 0; axis < 3; ++axis) {
      const double size = lattice_.extent[axis] * std::abs(lattice_.spacing[axis]);
      cells_[axis] = moves_along(axis) ? static_cast<int>(std::ceil(size / side_)) : 1;
    }
    visits_.resize(cells_.size());
    for (std::int64_t node = 0; node < lattice_.extent.size(); ++node) {
      const Point3 vector = vector_of([&](const std::vector<float>& values) { return values[node]; });
      slowest_ = std::fmax(slowest_, slowest_share * std::sqrt(dot(vector, vector)));
    }
  }

  std::vector<Streamline> trace() {
    std::vector<Streamline> lines;
    for (std::int64_t cell = 0; cell < cells_.size(); ++cell) {
      if (!is_clear_around(cells_.place(cell))) continue;
      Point3 seed = cells_.place(cell).as<double>() + Point3{0.5, 0.5, 0.5};
      for (int axis = 0; axis < 3; ++axis) seed[axis] = moves_along(axis) ? seed[axis] * nodes_per_cell(axis) - 0.5 : 0;
      if (const std::vector nodes = line_through(seed); !nodes.empty()) lines.push_back(finished(nodes));
    }
    return lines;
  }

 private:
  struct Visit {
    int line = 0;  ///< from 1
    int step = 0;  ///< negative upstream of the seed
  };

  bool moves_along(int axis) const { return lattice_.extent[axis] > 1; }
  double nodes_per_cell(int axis) const { return side_ / std::abs(lattice_.spacing[axis]); }

  template <class Read>
  Point3 vector_of(const Read& read) const {
    Point3 vector;
    for (int axis = 0; axis < 3; ++axis) vector[axis] = moves_along(axis) ? read(flow_.components[axis]) : 0;
    return vector;
  }

  float value_at(const std::vector<float>& values, Point3 node) const {
    return volume::LatticeView{values.data(), lattice_.extent}.blended(node.as<float>());
  }

  /// In nodes for each unit of length. NaN where a line ends.
  Point3 heading(Point3 node) const {
    constexpr Point3 nowhere{NAN, NAN, NAN};
    if (!cell_of(node)) return nowhere;
    const Point3 vector = vector_of([&](const std::vector<float>& values) { return value_at(values, node); });
    const double speed = length(vector);
    const auto [dx, dy, dz] = lattice_.spacing;
    return speed > slowest_ ? Point3{vector.x / dx, vector.y / dy, vector.z / dz} * (1 / speed) : nowhere;
  }

  Point3 advanced(Point3 node, double h) const {
    const Point3 a = heading(node);
    const Point3 b = heading(node + a * (h / 2));
    const Point3 c = heading(node + b * (h / 2));
    return node + (a + b * 2 + c * 2 + heading(node + c * h)) * (h / 6);
  }

  std::optional<std::int64_t> cell_of(Point3 node) const {
    Index3 cell;
    for (int axis = 0; axis < 3; ++axis) {
      const bool inside = node[axis] >= -0.5 && node[axis] < lattice_.extent[axis] - 0.5;
      if (!inside) return {};
      cell[axis] = std::min(static_cast<int>((node[axis] + 0.5) / nodes_per_cell(axis)), cells_[axis] - 1);
    }
    return cells_.index(cell);
  }

  bool is_clear_around(Index3 cell) const {
    return std::ranges::none_of(std::views::iota(0, 27), [&](int neighbour) {
      const Index3 other = cell + Extent3{{3, 3, 3}}.place(neighbour) - Index3{1, 1, 1};
      return cells_.contains(other) && visits_[cells_.index(other)].line != 0;
    });
  }

  /// A line also ends where it meets itself.
  bool enters(Point3 node, int step, std::vector<std::int64_t>& taken) {
    const auto cell = cell_of(node);
    if (!cell) return false;
    Visit& visit = visits_[*cell];
    if (visit.line == 0) {
      visit = {lines_, step};
      taken.push_back(*cell);
    }
    return visit.line == lines_ && std::abs(visit.step - step) <= 2 * steps_per_cell;
  }

  /// Empty if it would be short.
  std::vector<Point3> line_through(Point3 seed) {
    ++lines_;
    std::vector<std::int64_t> taken;
    std::vector nodes{seed};
    for (const int way : {-1, 1}) {
      for (int step = way;; step += way) {
        const Point3 next = advanced(nodes.back(), way * side_ / steps_per_cell);
        if (!enters(next, step, taken)) break;
        nodes.push_back(next);
      }
      if (way < 0) std::ranges::reverse(nodes);
    }
    if (nodes.size() >= fewest_points) return nodes;
    for (const std::int64_t cell : taken) visits_[cell] = {};
    return {};
  }

  Streamline finished(const std::vector<Point3>& nodes) const {
    Streamline line;
    for (const Point3 node : nodes) {
      line.points.push_back(lattice_.at(node));
      line.carried.push_back(value_at(flow_.carried, node));
    }
    return line;
  }

  const Flow& flow_;
  Lattice lattice_;
  double side_;
  Extent3 cells_;
  std::vector<Visit> visits_;
  double slowest_ = 0;
  int lines_ = 0;
};

}  // namespace

std::vector<Streamline> trace_streamlines(const Flow& flow, double separation, double slowest_share) {
  return Tracer(flow, separation, slowest_share).trace();
}

}  // namespace fieldscope

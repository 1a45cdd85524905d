#include "engine/hydro/setup/mesh_lines.h"

#include <algorithm>
#include <cmath>

#include "engine/base/errors.h"

namespace fieldscope::hydro {
namespace {

std::array<Point, 2> ends_of(const Mesh& mesh, CellSide side) {
  const auto [from, to] = mesh.cells[side.cell].side(side.side);
  return {mesh.nodes[from], mesh.nodes[to]};
}

double distance_to(const Mesh& mesh, CellSide side, Point point) {
  const auto [from, to] = ends_of(mesh, side);
  return distance_to_segment(point, from, to);
}

std::size_t nearest_of(const Mesh& mesh, const std::vector<CellSide>& sides, Point point) {
  return std::ranges::min_element(sides, {}, [&](CellSide side) { return distance_to(mesh, side, point); }) -
         sides.begin();
}

/// Turns about the side's end, through the cells that share it.
CellSide next_outer_side(const Mesh& mesh, const Neighbours& neighbours, CellSide side) {
  const std::int32_t pivot = mesh.cells[side.cell].corner(side.side + 1);
  for (std::int32_t cell = side.cell; cell != no_cell; cell = neighbours[side.cell][side.side]) {
    const auto& nodes = mesh.cells[cell].nodes;
    side = {cell, static_cast<std::int32_t>(std::ranges::find(nodes, pivot) - nodes.begin())};
  }
  return side;
}

/// A closed run of outer sides: the coast, or an island.
class Loop {
 public:
  Loop(const Mesh& mesh, const Neighbours& neighbours, CellSide first) : mesh_(mesh) {
    CellSide side = first;
    do {
      const auto [from, to] = ends_of(mesh, sides.emplace_back(side));
      starts_.push_back(starts_.back() + length(to - from));
      side = next_outer_side(mesh, neighbours, side);
    } while (side.cell != first.cell || side.side != first.side);
  }

  /// How far along the loop the place nearest to a point lies.
  double place_of(Point point) const {
    const std::size_t index = nearest_of(mesh_, sides, point);
    const auto [from, to] = ends_of(mesh_, sides[index]);
    const double size = length(to - from);
    return starts_[index] + std::clamp(dot(point - from, to - from) / size, 0.0, size);
  }

  /// Forwards.
  double way(double from, double to) const { return std::fmod(to - from + starts_.back(), starts_.back()); }

  /// Marks the sides that the way forwards runs along, and not those that it only touches.
  void mark(double from, double to, std::vector<bool>& taken) const {
    const double distance = way(from, to);
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const double slack = 0.2 * (starts_[i + 1] - starts_[i]);
      const bool starts_within = way(from, starts_[i] + slack) < distance;
      const bool holds_start = from >= starts_[i] && from < starts_[i + 1] - slack;
      if (starts_within || holds_start) taken[i] = true;
    }
  }

  std::vector<CellSide> sides;

 private:
  const Mesh& mesh_;
  std::vector<double> starts_{0};
};

/// +1 if the step crosses the line from its right to its left, and -1 the other way. A point on a line is to its right.
int crossings(Point from, Point to, std::span<const Point> line) {
  const auto is_left = [](Point point, Point a, Point b) { return cross(b - a, point - a) > 0; };
  int sum = 0;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    if (is_left(line[i], from, to) == is_left(line[i + 1], from, to)) continue;
    sum += is_left(to, line[i], line[i + 1]) - is_left(from, line[i], line[i + 1]);
  }
  return sum;
}

}  // namespace

std::vector<CellSide> outline_along(const Mesh& mesh, const Neighbours& neighbours, std::span<const Point> line) {
  const std::vector<CellSide> outer = outer_sides(mesh, neighbours);
  const Loop loop(mesh, neighbours, outer[nearest_of(mesh, outer, line.front())]);
  const auto distance_from = [&](const std::vector<CellSide>& sides) {
    return distance_to(mesh, sides[nearest_of(mesh, sides, line.back())], line.back());
  };
  if (distance_from(loop.sides) > distance_from(outer) * (1 + 1e-9))
    throw InputError("the line begins and ends at different outlines, such as the coast and an island");

  std::vector<double> places;
  for (const Point point : line) places.push_back(loop.place_of(point));
  double detour = 0;  // of going forwards
  for (std::size_t i = 0; i + 1 < places.size(); ++i)
    detour += loop.way(places[i], places[i + 1]) - loop.way(places[i + 1], places[i]);
  if (detour > 0) std::ranges::reverse(places);
  std::vector<bool> taken(loop.sides.size());
  for (std::size_t i = 0; i + 1 < places.size(); ++i) loop.mark(places[i], places[i + 1], taken);
  std::vector<CellSide> sides;
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (taken[i]) sides.push_back(loop.sides[i]);
  }
  return sides;
}

std::vector<CellSide> sides_across(const Mesh& mesh, const Neighbours& neighbours, std::span<const Point> line) {
  std::vector<Point> centroids;
  centroids.reserve(mesh.cells.size());
  for (const Cell& cell : mesh.cells) centroids.push_back(mesh.centroid(cell));
  std::vector<CellSide> sides;
  for (std::int32_t cell = 0; cell < std::ssize(mesh.cells); ++cell) {
    for (std::int32_t side = 0; side < mesh.cells[cell].sides(); ++side) {
      const std::int32_t other = neighbours[cell][side];
      if (other == no_cell) continue;
      // Always from the lower cell, so that both agree on a line that ends between them.
      const int sense = cell < other ? crossings(centroids[cell], centroids[other], line)
                                     : -crossings(centroids[other], centroids[cell], line);
      if (sense > 0) sides.push_back({cell, side});
    }
  }
  return sides;
}

}  // namespace fieldscope::hydro

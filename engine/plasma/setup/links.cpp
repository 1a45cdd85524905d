#include "engine/plasma/setup/links.h"

#include <algorithm>

#include "engine/base/parallel.h"

namespace fieldscope::plasma {
namespace {

/// The share of the way at which `holds` stops being true.
template <class Test>
double way_while(Point from, Point to, const Test& holds) {
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 30; ++halving)
    (holds(from + (to - from) * ((low + high) / 2)) ? low : high) = (low + high) / 2;
  return high;
}

Index2 along(int axis) { return {1 - axis, axis}; }

}  // namespace

Links::Links(const Setup& setup) : setup_(setup), geometry_(setup.geometry()), dielectrics_(geometry_) {
  const std::vector<WallSettings>& walls = setup.settings.walls;
  dielectrics_.obstacle_count = static_cast<int>(std::ranges::count_if(
      setup.model.walls.obstacles, [&](const Obstacle& solid) { return !walls[solid.wall].conducts(); }));
  const Domain& domain = geometry_.domain;
  conductors_.resize(domain.node_count());
  parallel_for(domain.node_count(), [&](int i) {
    const Index2 node = domain.node_at(i);
    const std::array on_edge{node.x == 0, node.x == domain.cells.x, node.y == 0, node.y == domain.cells.y};
    conductors_[i] = electrode_near(domain.position(node));
    for (int edge = 0; edge < edge_count && conductors_[i] == none; ++edge)
      conductors_[i] = on_edge.at(edge) && walls[edge].conducts() ? edge : none;
  });
  forward_.resize(domain.node_count());
  parallel_for(domain.node_count(),
               [&](int i) { forward_[i] = {measure(domain.node_at(i), 0), measure(domain.node_at(i), 1)}; });
}

Link Links::at(int node, int axis, int side) const {
  const Domain& domain = geometry_.domain;
  const int start = side == 1 ? node : domain.index(domain.node_at(node) - along(axis));
  Link link = forward_[start].at(axis);
  if (side == 0 && link.to != none) link.to = start;
  link.open = link.open && (conductor(node) == none || link.reach == 1);
  return link;
}

// A node on an electrode's surface belongs to it, however the numbers were rounded.
int Links::electrode_near(Point point) const {
  const Point slack = geometry_.domain.spacing * 1e-6;
  int found = none;
  for (const Point offset : {slack, slack * -1, Point{slack.x, -slack.y}, Point{-slack.x, slack.y}}) {
    if (const int wall = geometry_.solid_at(point + offset); wall != none && setup_.settings.walls[wall].conducts())
      found = std::max(found, wall);
  }
  return found;
}

double Links::permittivity_at(Point point) const {
  const int wall = dielectrics_.solid_at(point);
  return wall == none ? 1 : setup_.settings.walls[wall].permittivity;
}

Link Links::measure(Index2 node, int axis) const {
  const Domain& domain = geometry_.domain;
  const Index2 next = node + along(axis);
  const int own = domain.index(node);
  if (next.x > domain.cells.x || next.y > domain.cells.y || domain.index(next) == own) return {};
  const Point width = domain.in_metres(domain.share(node));
  Link link{.to = domain.index(next),
            .plain = axis == 0 ? width.y / domain.spacing.x : width.x / domain.spacing.y,
            .open = true};
  if (geometry_.obstacle_count == 0) return link;

  // The potential is known on an electrode's surface, so the link ends there (Gibou et al. 2002).
  Point from = domain.position(node);
  Point to = domain.position(next);
  if (conductor(own) != none) std::swap(from, to);
  if ((conductor(own) == none) != (conductor(link.to) == none)) {
    const double way = way_while(from, to, [&](Point point) { return electrode_near(point) == none; });
    link.reach = way > 1 - 1e-4 ? 1 : std::max(way, 1e-3);
    to = from + (to - from) * link.reach;
  }

  const Point inset = (to - from) * 1e-3;
  const Point across = domain.position(along(1 - axis));
  const int rank = axis == 0 ? node.y : node.x;
  const bool is_whole = (axis == 0 ? domain.share(node).y : domain.share(node).x) == 1;
  const Point left = across * (is_whole || rank > 0 ? -0.5 : 1e-6);
  const Point right = across * (is_whole || rank == 0 ? 0.5 : -1e-6);
  const auto is_open = [&](Point side) {
    return std::ranges::all_of(std::array{from + inset, (from + to) * 0.5, to - inset},
                               [&](Point point) { return geometry_.solid_at(point + side * 1e-3) == none; });
  };
  link.open = ((is_whole || rank > 0) && is_open(left)) || ((is_whole || rank == 0) && is_open(right));

  // Layers across the link are capacitors in series, and layers along it are in parallel.
  const auto mixed = [&](Point start, Point end, bool in_series) {
    const double first = permittivity_at(start);
    const double last = permittivity_at(end);
    const double way =
        first == last ? 1 : way_while(start, end, [&](Point point) { return permittivity_at(point) == first; });
    return std::pair{first != last, in_series ? 1 / (way / first + (1 - way) / last) : way * first + (1 - way) * last};
  };
  const Point nudge = (left + right) * 1e-5 + across * 1e-7;
  const auto [is_crossed, in_series] = mixed(from + inset * 1e-3 + nudge, to - inset * 1e-3 + nudge, true);
  link.permittivity =
      is_crossed ? in_series
                 : mixed((from + to) * 0.5 + left * (1 - 1e-6), (from + to) * 0.5 + right * (1 - 1e-6), false).second;
  return link;
}

}  // namespace fieldscope::plasma

#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "engine/base/geometry.h"
#include "engine/compute/math.h"

namespace fieldscope::plasma {

using Index2 = Vector2<int>;

/// A place, as its cell and the way across it.
struct Spot {
  Index2 cell;
  Point way;

  FS_HOST_DEVICE static Spot of(Point place) {
    const Index2 cell{static_cast<int>(place.x), static_cast<int>(place.y)};
    return {cell, {place.x - cell.x, place.y - cell.y}};
  }

  FS_HOST_DEVICE Index2 nearest_node() const { return cell + Index2{way.x >= 0.5 ? 1 : 0, way.y >= 0.5 ? 1 : 0}; }
};

/// The corners of a cell, with x running fastest.
using Corners = std::array<int, 4>;

/// The grid. Places are counted in cells from its lower left corner, and nodes with x running fastest.
struct Domain {
  Index2 cells;
  Index2 nodes;  ///< as many as cells along a periodic axis, or else one more
  Point spacing;

  FS_HOST_DEVICE bool periodic_x() const { return nodes.x == cells.x; }
  FS_HOST_DEVICE bool periodic_y() const { return nodes.y == cells.y; }
  FS_HOST_DEVICE int node_count() const { return nodes.x * nodes.y; }
  FS_HOST_DEVICE int cell_count() const { return cells.x * cells.y; }
  FS_HOST_DEVICE Point size() const { return {cells.x * spacing.x, cells.y * spacing.y}; }
  FS_HOST_DEVICE Point in_metres(Point place) const { return {place.x * spacing.x, place.y * spacing.y}; }
  FS_HOST_DEVICE Point in_cells(Point point) const { return {point.x / spacing.x, point.y / spacing.y}; }
  FS_HOST_DEVICE Point position(Index2 node) const { return {node.x * spacing.x, node.y * spacing.y}; }
  FS_HOST_DEVICE Index2 node_at(int index) const { return {index % nodes.x, index / nodes.x}; }
  FS_HOST_DEVICE Index2 cell_at(int index) const { return {index % cells.x, index / cells.x}; }
  FS_HOST_DEVICE int index_of_cell(Index2 cell) const { return cell.y * cells.x + cell.x; }

  /// Of a node up to once round the grid beyond either end, periodic or not.
  FS_HOST_DEVICE int index(Index2 node) const { return around(node.y, nodes.y) * nodes.x + around(node.x, nodes.x); }

  FS_HOST_DEVICE Corners corners(Index2 cell) const {
    const int right = cell.x + 1 == nodes.x ? 0 : cell.x + 1;
    const int above = cell.y + 1 == nodes.y ? 0 : cell.y + 1;
    return {cell.y * nodes.x + cell.x, cell.y * nodes.x + right, above * nodes.x + cell.x, above * nodes.x + right};
  }

  /// The share of a cell's width and height that belongs to a node.
  FS_HOST_DEVICE Point share(Index2 node) const {
    return {!periodic_x() && (node.x == 0 || node.x == cells.x) ? 0.5 : 1,
            !periodic_y() && (node.y == 0 || node.y == cells.y) ? 0.5 : 1};
  }

  FS_HOST_DEVICE bool contains(Point place) const {
    return static_cast<bool>(static_cast<int>(place.x >= 0) & static_cast<int>(place.x < cells.x) &
                             static_cast<int>(place.y >= 0) & static_cast<int>(place.y < cells.y));
  }

  /// Taken round the periodic axes.
  FS_HOST_DEVICE Point wrapped(Point place) const {
    return {periodic_x() ? remainder(place.x, cells.x) : place.x, periodic_y() ? remainder(place.y, cells.y) : place.y};
  }

  /// The nearest place that it contains, after wrapping.
  FS_HOST_DEVICE Point confined(Point place) const {
    constexpr double just_below = 1 - 0x1p-52;
    const Point near = wrapped(place);
    return {smaller(larger(near.x, 0.0), cells.x * just_below), smaller(larger(near.y, 0.0), cells.y * just_below)};
  }

  FS_HOST_DEVICE static int around(int i, int period) {
    if (i < 0) return i + period;
    return i >= period ? i - period : i;
  }

 private:
  FS_HOST_DEVICE static double remainder(double x, double period) {
    if (x >= 0 && x < period) return x;
    const double rest = x - period * std::floor(x * reciprocal(period));
    return rest < 0 || rest >= period ? 0 : rest;
  }
};

}  // namespace fieldscope::plasma

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "engine/io/region.h"

namespace fieldscope::hydro::meshing {

/// The ground on one side of a level.
struct Elevations {
  double level;
  bool above;

  bool include(double height) const { return (height > level) == above; }
};

/// Outlines the part of a surface of triangles that has certain elevations.
class LevelTracer {
 public:
  struct Corner {
    std::int64_t node;
    Point position;
    double height;
  };

  explicit LevelTracer(Elevations wanted) : wanted_(wanted) {}

  /// All triangles run the same way round. Side k, from corner k to the next, is `outer` if no triangle lies beyond it.
  void add(const std::array<Corner, 3>& corners, std::array<bool, 3> outer);
  /// None touches itself. Holes run the other way round than outer rings.
  std::vector<Ring> take_rings();

 private:
  /// A node twice, or the two nodes between which the level is passed.
  using Key = std::pair<std::int64_t, std::int64_t>;
  struct Vertex {
    Key key;
    Point position;
  };

  Vertex crossing(Corner first, Corner second) const;

  Elevations wanted_;
  std::multimap<Key, Vertex> next_;
};

}  // namespace fieldscope::hydro::meshing

#pragma once

#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {

/// From a node to a neighbour, or to the surface of an electrode before it.
struct Link {
  int to = none;
  double plain = 0;         ///< the width of its face over the spacing
  double permittivity = 1;  ///< relative, averaged over it
  double reach = 1;         ///< its length over the spacing
  bool open = false;        ///< it runs through the gas, from the node itself

  /// The flux of D/ε₀ along it, for each volt and each metre of depth.
  double conductance() const { return plain * permittivity / reach; }
};

/// The finite volumes of a grid with its solids.
class Links {
 public:
  explicit Links(const Setup& setup);

  /// The conducting wall that holds a node, or `none`.
  int conductor(int node) const { return conductors_[node]; }
  /// `side` is 0 towards less, and 1 towards more. At an edge the link leads to `none`.
  Link at(int node, int axis, int side) const;

 private:
  int electrode_near(Point point) const;
  double permittivity_at(Point point) const;
  Link measure(Index2 node, int axis) const;

  const Setup& setup_;
  WallGeometry geometry_;
  WallGeometry dielectrics_;
  std::vector<int> conductors_;
  std::vector<std::array<Link, 2>> forward_;
};

}  // namespace fieldscope::plasma

#pragma once

#include <cmath>
#include <cstdint>

#include "engine/run/field_view.h"

namespace fieldscope {

/// A mesh in device memory.
struct MeshView {
  const Point* nodes;
  const Cell* cells;
  const std::int32_t* first_around;
  const std::int32_t* cells_around;

  /// A field on nodes at a place, linear within the half of the cell that holds it.
  template <class OnNodes>
  FS_HOST_DEVICE Texel interpolate(const OnNodes& field, const Cell& cell, Point place) const {
    const auto offset = [&](int k) { return nodes[cell.nodes[k]] - place; };
    const Point a = offset(0);
    const Point diagonal = offset(2);
    const int third = cell.sides() == 4 && cross(a, diagonal) > 0 ? 3 : 1;
    const Point b = offset(third);
    const auto at_a = static_cast<float>(cross(b, diagonal));
    const auto at_b = static_cast<float>(cross(diagonal, a));
    const auto at_diagonal = static_cast<float>(cross(a, b));
    const float scale = 1 / (at_a + at_b + at_diagonal);
    const Texel first = field[cell.nodes[0]];
    const Texel second = field[cell.nodes[third]];
    const Texel opposite = field[cell.nodes[2]];
    const auto blend = [&](float p, float q, float r) { return p + ((q - p) * at_b + (r - p) * at_diagonal) * scale; };
    return {blend(first.value, second.value, opposite.value), blend(first.height, second.height, opposite.height)};
  }
};

/// A field on cells as one on nodes: the mean of the cells around each node that have a value.
struct MeanAroundNodes {
  MeshView mesh;
  FieldView field;

  FS_HOST_DEVICE Texel operator[](Index node) const {
    Texel sum{};
    float count = 0;
    for (std::int32_t i = mesh.first_around[node]; i < mesh.first_around[node + 1]; ++i) {
      const Texel texel = field[mesh.cells_around[i]];
      if (std::isnan(texel.value)) continue;
      sum = {sum.value + texel.value, sum.height + texel.height};
      ++count;
    }
    return {sum.value / count, sum.height / count};
  }
};

}  // namespace fieldscope

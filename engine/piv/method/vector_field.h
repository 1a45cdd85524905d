#pragma once

#include "engine/compute/buffer.h"
#include "engine/piv/method/bricks.h"

namespace fieldscope::piv {

/// The numbers are those of the result files.
enum class Flag : std::uint32_t {
  valid,
  outlier,    ///< replaced by its neighbours' median
  no_signal,  ///< replaced likewise
  missing,    ///< either, with too few valid neighbours
};

struct Node {
  Float3 shift;  ///< in voxels, from the first exposure to the second
  float peak_ratio;
  float correlation;
  Flag flag;
};

/// Cubic windows, evenly spaced about the middle of a volume. All is in its cells of `bin` voxels.
struct Windows {
  Extent3 nodes;
  Index3 start;  ///< the first cell of the first window
  int side;
  int step;
  int bin;

  bool operator==(const Windows&) const = default;

  static Windows within(Extent3 voxels, int side, int step, int bin = 1) {
    Windows windows{.side = side, .step = step, .bin = bin};
    for (int axis = 0; axis < 3; ++axis) {
      const int spare = voxels.in_cubes(bin)[axis] - side;
      windows.nodes[axis] = larger(spare, 0) / step + 1;
      windows.start[axis] = (spare - (windows.nodes[axis] - 1) * step) / 2;
    }
    return windows;
  }

  /// The centre of a window, in voxels.
  FS_HOST_DEVICE Float3 centre(Index3 node) const {
    const float half = static_cast<float>(side * bin - 1) / 2;
    return ((start + node * step) * bin).as<float>() + Float3{half, half, half};
  }
  /// The inverse of that, with fractions, and held within the nodes.
  FS_HOST_DEVICE Float3 node_at(Float3 voxel) const {
    Float3 node = (voxel - centre({})) * (1 / static_cast<float>(step * bin));
    unrolled<3>([&](int axis) { node[axis] = larger(smaller(node[axis], static_cast<float>(nodes[axis] - 1)), 0.0F); });
    return node;
  }

  /// Trilinear between `value_at(index of a node)`.
  template <class ValueAt>
  FS_HOST_DEVICE Float3 interpolate(Float3 voxel, const ValueAt& value_at) const {
    const Float3 node = node_at(voxel);
    const Index3 low = node.as<int>();
    const Float3 share = node - low.as<float>();
    const auto blend = [&](int axis, Index first, Index stride, const auto& inner) {
      const Float3 near = inner(first);
      return near + (inner(low[axis] + 1 < nodes[axis] ? first + stride : first) - near) * share[axis];
    };
    return blend(2, nodes.index(low), Index{nodes.x} * nodes.y, [&](Index plane) {
      return blend(1, plane, nodes.x, [&](Index line) { return blend(0, line, 1, value_at); });
    });
  }

  /// The nearest of a field's nodes, with the shift at the very place.
  FS_HOST_DEVICE Node resample(const Node* field, Float3 voxel) const {
    Node node = field[nodes.index((node_at(voxel) + Float3{0.5F, 0.5F, 0.5F}).as<int>())];
    node.shift = interpolate(voxel, [&](Index i) { return field[i].shift; });
    return node;
  }
};

struct VectorField {
  Windows windows;
  Buffer<Node> nodes;

  VectorField(const Executor& exec, const Windows& grid)
      : windows(grid), nodes(Buffer<Node>::unset(exec, grid.nodes.size())) {}
};

/// Where a Gaussian through three values at -1, 0 and 1 has its top, as far as -1 or 1.
FS_HOST_DEVICE float gaussian_peak(float before, float middle, float after) {
  const float least = 0.01F * larger(larger(before, after), middle) + tiny<float>;
  const float rise = std::log(larger(middle, least) / larger(before, least));
  const float fall = std::log(larger(middle, least) / larger(after, least));
  return larger(smaller((rise - fall) / (2 * larger(rise + fall, 0.1F)), 1.0F), -1.0F);
}

}  // namespace fieldscope::piv

#include "engine/compute/launch.h"
#include "engine/piv/method/validation.h"

namespace fieldscope::piv {
namespace {

/// The noise that is expected of a shift, in cells.
constexpr float expected_noise = 0.1F;
constexpr int fewest_neighbours = 3;

/// Values around a node. Those that do not count are infinite.
struct Neighbours {
  static constexpr int size = 27;
  static constexpr float absent = std::numeric_limits<float>::infinity();
  std::array<float, 32> values;
  int count = 0;

  /// Batcher's odd-even merge sort, whose fixed order of comparisons keeps the values in registers.
  template <int Run = 1, int Gap = 1>
  FS_HOST_DEVICE void sort() {
    unrolled<size - Gap>([&](int i) {
      if (i < Gap % Run || (i - Gap % Run) % (2 * Gap) >= Gap || i / (2 * Run) != (i + Gap) / (2 * Run)) return;
      const float low = smaller(values[i], values[i + Gap]);
      values[i + Gap] = larger(values[i], values[i + Gap]);
      values[i] = low;
    });
    if constexpr (Gap > 1) {
      sort<Run, Gap / 2>();
    } else if constexpr (2 * Run < size) {
      sort<2 * Run, 2 * Run>();
    }
  }

  FS_HOST_DEVICE float median() {
    sort();
    float sum = 0;
    unrolled<size / 2 + 1>(
        [&](int i) { sum += (i == (count - 1) / 2 ? values[i] : 0) + (i == count / 2 ? values[i] : 0); });
    return sum / 2;
  }
};

struct Sweep {
  Extent3 extent;
  const Node* before;
  Node* after;

  FS_HOST_DEVICE Neighbours around(Index i, int axis, Flag worst) const {
    Neighbours neighbours;
    const Index3 first = extent.place(i) - Index3{1, 1, 1};
    unrolled<Neighbours::size>([&](int k) {
      const Index3 node = first + Index3{k % 3, k / 3 % 3, k / 9};
      const bool counts =
          k != Neighbours::size / 2 && extent.contains(node) && before[extent.index(node)].flag <= worst;
      neighbours.values[k] = counts ? before[extent.index(node)].shift[axis] : Neighbours::absent;
      neighbours.count += counts;
    });
    return neighbours;
  }
};

/// |shift - median| / (median of |neighbour - median| + noise), in the length over the three components.
struct TestMedian : Sweep {
  float threshold;
  float noise;

  FS_HOST_DEVICE void operator()(Index i) const {
    after[i] = before[i];
    if (before[i].flag != Flag::valid) return;
    float squares = 0;
    for (int axis = 0; axis < 3; ++axis) {
      Neighbours neighbours = around(i, axis, Flag::valid);
      if (neighbours.count < fewest_neighbours) return;
      const float median = neighbours.median();
      unrolled<Neighbours::size>([&](int k) { neighbours.values[k] = std::abs(neighbours.values[k] - median); });
      const float residual = (before[i].shift[axis] - median) / (neighbours.median() + noise);
      squares += residual * residual;
    }
    if (squares > threshold * threshold) after[i].flag = Flag::outlier;
  }
};

/// Gives the nodes whose flag is worse than `worst` the median of those whose flag is not.
struct Replace : Sweep {
  Flag worst;

  FS_HOST_DEVICE void operator()(Index i) const {
    after[i] = before[i];
    if (before[i].flag <= worst) return;
    for (int axis = 0; axis < 3; ++axis) {
      Neighbours neighbours = around(i, axis, worst);
      if (neighbours.count < fewest_neighbours) {
        after[i].flag = Flag::missing;
        return;
      }
      after[i].shift[axis] = neighbours.median();
    }
    after[i].flag = smaller(before[i].flag, Flag::no_signal);
  }
};

}  // namespace

void validate(VectorField& field, float threshold, int filling_rounds) {
  const Executor& exec = field.nodes.executor();
  const Extent3 extent = field.windows.nodes;
  auto other = Buffer<Node>::unset(exec, extent.size());
  exec.for_each("piv.median", extent.size(),
                TestMedian{{extent, field.nodes.data(), other.data()},
                           threshold,
                           expected_noise * static_cast<float>(field.windows.bin)});
  for (int round = 0; round <= filling_rounds; ++round) {
    if (round > 0) std::swap(field.nodes, other);
    exec.for_each("piv.replace", extent.size(),
                  Replace{{extent, other.data(), field.nodes.data()}, round == 0 ? Flag::valid : Flag::no_signal});
  }
}

}  // namespace fieldscope::piv

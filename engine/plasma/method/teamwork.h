#pragma once

// How a team walks a chunk and its window, and adds up in its scratch memory. Only .cu files include this.

#include "engine/compute/team.h"
#include "engine/compute/warp.h"
#include "engine/plasma/method/tiling.h"

namespace fieldscope::plasma {

/// The slots that one thread takes through each stage of a kernel together: one on CUDA, and on the CPU enough to
/// fill its vectors and its pipeline.
struct Group {
  static constexpr int size = Warp::lanes > 1 ? 1 : 64;
  template <class T>
  using Each = std::array<T, size>;

  std::uint32_t first;
  int count;

  /// Calls `body(member)`. The calls must be independent.
  template <class Body>
  FS_HOST_DEVICE void together(const Body& body) const {
    if constexpr (size == 1) {
      in_turn(body);
    } else {
      Team::for_each(count, body);
    }
  }

  template <class Body>
  FS_HOST_DEVICE void in_turn(const Body& body) const {
    for (int member = 0; member < size && member < count; ++member) body(member);
  }
};

/// Calls `body(group)` in whole warps that are aligned in memory, so some groups are empty.
template <class Body>
FS_HOST_DEVICE void for_each_group(const Chunk& chunk, const Body& body) {
  constexpr int round = Warp::lanes * Group::size;
  const std::uint32_t start = chunk.first / Warp::lanes * Warp::lanes;
  Team::for_each_in_turn(static_cast<int>((chunk.end - start + round - 1) / round) * Warp::lanes, [&](int i) {
    const std::uint32_t first = start + i * Group::size;
    body(Group{first, first < chunk.first || first >= chunk.end
                          ? 0
                          : smaller(static_cast<int>(chunk.end - first), int{Group::size})});
  });
}

FS_HOST_DEVICE int node_in_grid(const Window& window, int near) {
  return window.domain.index(window.origin + Index2{near % window.nodes.x, near / window.nodes.x});
}

/// Calls `body(number in the window, number in the grid)`.
template <class Body>
FS_HOST_DEVICE void for_each_node(const Window& window, const Body& body) {
  Team::for_each_in_turn(window.size(), [&](int i) { body(i, node_in_grid(window, i)); });
}

/// The particles of a chunk, counted on the nodes of its window. CUDA adds to shared memory quickly only in 32 bits, so
/// there a count is kept in two parts, each with room for a whole chunk's carries.
union WindowCounts {
  FS_HOST_DEVICE void clear(int node) {
#ifdef __CUDA_ARCH__
    parts[0][node] = parts[1][node] = 0;
#else
    whole[node] = 0;
#endif
  }

  FS_HOST_DEVICE void add(int node, Word share) {
#ifdef __CUDA_ARCH__
    atomic_add(parts[0][node], static_cast<std::uint32_t>(share) & ((1U << low_bits) - 1));
    atomic_add(parts[1][node], static_cast<std::uint32_t>(share >> low_bits));
#else
    whole[node] += share;
#endif
  }

  FS_HOST_DEVICE Word operator[](int node) const {
#ifdef __CUDA_ARCH__
    return parts[0][node] + (static_cast<Word>(static_cast<std::int32_t>(parts[1][node])) << low_bits);
#else
    return whole[node];
#endif
  }

  static constexpr int low_bits = 19;
  static_assert(Word{Chunk::most_slots} << low_bits <= Word{1} << 32);

  std::array<Word, Window::most_nodes> whole;
  std::array<std::array<std::uint32_t, Window::most_nodes>, 2> parts;
};

/// A word in a team's scratch memory that all its threads add to. CUDA does that quickly only in halves.
struct SharedSum {
  FS_HOST_DEVICE void add(Word term) {
#ifdef __CUDA_ARCH__
    const auto lower = static_cast<std::uint32_t>(term);
    const bool carries = atomic_add(low, lower) + lower < lower;
    if (const auto upper = static_cast<std::uint32_t>(term >> 32) + carries; upper != 0) atomic_add(high, upper);
#else
    *this = std::bit_cast<SharedSum>(value() + term);
#endif
  }
  FS_HOST_DEVICE Word value() const { return Word{high} << 32 | low; }

  std::uint32_t low;
  std::uint32_t high;
};

}  // namespace fieldscope::plasma

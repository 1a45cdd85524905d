#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace fieldscope {

/// All cores that the process may use, or as many as OMP_NUM_THREADS says.
int cpu_threads();

/// While the result lives, all loops of the process use at most so many cores.
[[nodiscard]] std::shared_ptr<void> limit_cores(int cores);

/// Whether the processor has AVX-512, and FIELDSCOPE_AVX2_ONLY is not set.
bool has_wide_vectors();

/// Calls `work(first, end)` on ranges that cover 0 to `count`, and are split no further than about `grain`.
///
/// Idle threads take over the ranges of busy ones, and no thread waits for one that has not begun. So a loop does not
/// stall when the window or another run has a core.
void parallel_ranges(std::int64_t count, std::int64_t grain,
                     const std::function<void(std::int64_t, std::int64_t)>& work);

/// Calls `body(i)` for each i below `count`, in any order.
template <class Integer, class Body>
void parallel_for(Integer count, const Body& body, std::int64_t grain = 4096) {
  parallel_ranges(static_cast<std::int64_t>(count), grain, [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t i = first; i < end; ++i) body(static_cast<Integer>(i));
  });
}

}  // namespace fieldscope

#include "engine/piv/method/memory_plan.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace fieldscope::piv {

MemoryPlan MemoryPlan::within(std::size_t limit, const Bricks& bricks, std::size_t other_bytes, double dense_bytes,
                              int margin) {
  const double plane = 1.0 * bricks.voxels.x * bricks.voxels.z;
  // At worst all voxels are lit, and each has a bit in the first guess.
  const auto list_of = [&](int rows) { return (sizeof(LitVoxel) + 0.125) * plane * rows * brick_side; };
  const auto work_for = [&](int rows) {
    return other_bytes +
           static_cast<std::size_t>(list_of(rows) +
                                    dense_bytes * plane * std::min(rows * brick_side + margin, bricks.voxels.y + 1));
  };
  if (work_for(1) > limit)
    throw InputError(fmt::format("even in batches this volume needs {} of memory, and there is {}",
                                 format_bytes(work_for(1)), format_bytes(limit)));
  // A quarter is left for the lists, which are far slower from main memory. Offsets in a band have 32 bits.
  int rows = std::clamp(static_cast<int>(4e9 / (plane * brick_side)), 1, bricks.rows());
  while (rows > 1 && work_for(rows) > limit / 4 * 3) --rows;
  const std::size_t list_bytes =
      std::min((limit - work_for(rows)) / 2, static_cast<std::size_t>(list_of(bricks.rows())));
  return {rows, list_bytes, work_for(rows) + 2 * list_bytes};
}

}  // namespace fieldscope::piv

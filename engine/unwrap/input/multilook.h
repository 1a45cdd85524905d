#pragma once

#include "engine/unwrap/method/interferogram.h"

namespace fieldscope::unwrap {

/// Averages blocks of `looks` pixels, leaving out those without data, into the lines of `result` from `first_row` on.
/// `fine` must have samples. With a `secondary` image those are the reference image: the result is their product, and
/// its coherence is measured over the block if the result has room for it and `fine` brings none.
void multilook(const Interferogram& fine, const HostArray<Complex>& secondary, Extent looks, int first_row,
               Interferogram& result);

}  // namespace fieldscope::unwrap

#pragma once

#include "engine/compute/team.h"
#include "engine/unwrap/method/pixels.h"

namespace fieldscope::unwrap {

/// Has a team call `body(row, column)` for each pixel of an overlap.
template <class Body>
FS_HOST_DEVICE void for_each_in(const Overlap& part, const Body& body) {
  Team::for_each(part.rows, part.columns,
                 [&](int row, int column) { body(part.first.row + row, part.first.column + column); });
}

}  // namespace fieldscope::unwrap

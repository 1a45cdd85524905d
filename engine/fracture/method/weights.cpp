#include "engine/fracture/method/weights.h"

namespace fieldscope::fracture {

std::vector<Index3> Weighting::stencil() const {
  const int reach = static_cast<int>(horizon);
  const Index3 corner{reach, reach, dimension == 3 ? reach : 0};
  const Extent3 cube{corner * 2 + Index3{1, 1, 1}};
  std::vector<Index3> offsets;
  for (std::int64_t k = 0; k < cube.size(); ++k) {
    const Index3 offset = cube.place(k) - corner;
    if (offset != Index3{} && dot(offset, offset) <= horizon * horizon) offsets.push_back(offset);
  }
  return offsets;
}

}  // namespace fieldscope::fracture

#pragma once

#include <concepts>

#include "engine/base/space.h"
#include "engine/compute/cache.h"
#include "engine/compute/executor.h"
#include "engine/compute/portable.h"

namespace fieldscope::fracture {

/// A vector for each particle, laid out so that neighbours are fetched with the fewest loads: in single precision as
/// quadruples, and in double as all pairs of x and y, then all z.
template <std::floating_point Real>
struct Vectors {
  static constexpr bool single = std::same_as<Real, float>;

  /// The number of reals. It is even, so that such arrays may follow each other.
  static constexpr Index size(Index count) { return single ? 4 * count : 3 * count + count % 2; }

  Real* data = nullptr;
  Real* z = nullptr;  ///< in double precision
  Index count = 0;

  FS_HOST_DEVICE static Vectors at(Real* data, Index count) { return {data, data + 2 * count, count}; }

  FS_HOST_DEVICE Vector3<Real> operator[](Index i) const {
    const Head head = reinterpret_cast<const Head*>(data)[i];
    if constexpr (single) {
      return {head.x, head.y, head.z};
    } else {
      return {head.x, head.y, z[i]};
    }
  }

  FS_HOST_DEVICE void prefetch_for(int i) const {
    prefetch(reinterpret_cast<const Head*>(data) + i);
    if constexpr (!single) prefetch(z + i);
  }

  FS_HOST_DEVICE void set(int i, Vector3<Real> value) const {
    if constexpr (single) {
      reinterpret_cast<Head*>(data)[i] = {value.x, value.y, value.z, 0};
    } else {
      reinterpret_cast<Head*>(data)[i] = {value.x, value.y};
      z[i] = value.z;
    }
  }

  /// Of several that follow each other.
  FS_HOST_DEVICE Vectors later(Index arrays) const {
    return {data + arrays * size(count), z + arrays * size(count), count};
  }

 private:
  struct alignas(16) [[gnu::may_alias]] Pair {
    double x, y;
  };
  struct alignas(16) [[gnu::may_alias]] Quadruple {
    float x, y, z, unused;
  };
  using Head = std::conditional_t<single, Quadruple, Pair>;
};

}  // namespace fieldscope::fracture

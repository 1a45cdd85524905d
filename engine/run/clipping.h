#pragma once

#include "engine/base/space.h"

namespace fieldscope {

/// Whether a point lies in the box between two corners, or on it.
template <class T>
constexpr bool lies_between(Vector3<T> point, Vector3<T> min, Vector3<T> max) {
  return point.x >= min.x && point.y >= min.y && point.z >= min.z && point.x <= max.x && point.y <= max.y &&
         point.z <= max.z;
}

}  // namespace fieldscope

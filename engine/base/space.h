#pragma once

#include <cstdint>

/// Points and lattices in three dimensions.
namespace fieldscope {

template <class T>
struct Vector3 {
  T x = 0;
  T y = 0;
  T z = 0;

  constexpr bool operator==(const Vector3&) const = default;
  constexpr Vector3 operator+(Vector3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  constexpr Vector3 operator-(Vector3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  constexpr Vector3 operator*(T factor) const { return {x * factor, y * factor, z * factor}; }
  constexpr T operator[](int axis) const { return Vector3(*this).operator[](axis); }
  constexpr T& operator[](int axis) {
    if (axis == 0) return x;
    return axis == 1 ? y : z;
  }

  template <class Other>
  constexpr Vector3<Other> as() const {
    return {static_cast<Other>(x), static_cast<Other>(y), static_cast<Other>(z)};
  }
};

using Point3 = Vector3<double>;
using Index3 = Vector3<int>;

template <class T>
constexpr T dot(Vector3<T> a, Vector3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double length(Point3 vector);

/// A box along the axes.
struct Box3 {
  Point3 min;
  Point3 max;

  constexpr Point3 centre() const { return (min + max) * 0.5; }
  constexpr Point3 size() const { return max - min; }
  /// From 0 to 1 along each axis.
  constexpr Point3 at(Point3 share) const {
    return min + Point3{share.x * size().x, share.y * size().y, share.z * size().z};
  }
};

/// The size of an array in which x runs fastest.
struct Extent3 : Index3 {
  constexpr std::int64_t size() const { return static_cast<std::int64_t>(x) * y * z; }
  constexpr std::int64_t index(Index3 p) const { return (static_cast<std::int64_t>(p.z) * y + p.y) * x + p.x; }
  /// For arrays of up to 2³² elements.
  constexpr Index3 place(std::int64_t i) const {
    const auto line = static_cast<std::uint32_t>(i) / static_cast<std::uint32_t>(x);
    const auto plane = line / static_cast<std::uint32_t>(y);
    return {static_cast<int>(static_cast<std::uint32_t>(i) - line * x), static_cast<int>(line - plane * y),
            static_cast<int>(plane)};
  }
  constexpr bool contains(Index3 p) const { return p.x >= 0 && p.x < x && p.y >= 0 && p.y < y && p.z >= 0 && p.z < z; }
  /// The cubes of `side` elements that cover it.
  constexpr Extent3 in_cubes(int side) const {
    return {{(x + side - 1) / side, (y + side - 1) / side, (z + side - 1) / side}};
  }
};

/// Evenly spaced nodes along the axes. Each is the centre of a cell.
struct Lattice {
  Extent3 extent;
  Point3 first;
  Point3 spacing{1, 1, 1};

  constexpr bool operator==(const Lattice&) const = default;
  /// The place of a node, or of a point between nodes.
  constexpr Point3 at(Point3 node) const {
    return first + Point3{node.x * spacing.x, node.y * spacing.y, node.z * spacing.z};
  }
  constexpr Point3 min() const { return at({-0.5, -0.5, -0.5}); }
  constexpr Point3 max() const { return at(extent.as<double>() - Point3{0.5, 0.5, 0.5}); }
};

}  // namespace fieldscope

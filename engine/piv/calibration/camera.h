#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/base/space.h"

namespace fieldscope::piv {

/// A flat window between the air around a camera and the liquid.
struct Wall {
  Point3 camera;       ///< the centre of projection
  Point3 to_wet_face;  ///< from the origin, along the normal
  double thickness = 0;
  std::array<double, 3> indices{1, 1, 1};  ///< of refraction: air, wall, liquid

  /// Where a point in the liquid seems to be, at the same depth.
  Point3 apparent(Point3 point) const;
};

/// Brown's radial and decentring distortion, and then a stretch and a shear.
struct Lens {
  Point centre;      ///< in pixels
  Point unit{1, 1};  ///< the pixels in a unit of the coordinates that are distorted
  std::array<double, 3> radial{};
  std::array<double, 2> decentring{};
  double stretch = 1;
  double shear = 0;

  Point pixel_of(Point ideal) const;
};

/// Soloff's polynomial: cubic in x and y, and quadratic in z. Terms are ordered by their degree.
struct Polynomial {
  static constexpr int terms = 19;
  static constexpr int linear_terms = 4;
  static constexpr int quadratic_terms = 10;

  Point3 centre;
  Point3 half_size{1, 1, 1};
  std::array<Point, terms> coefficients{};

  std::array<double, terms> basis(Point3 point) const;
  Point operator()(Point3 point) const;
};

/// pixel = lens(matrix · wall(point)) + polynomials(point). Each model uses some of the parts, and refinement adds a
/// polynomial. The centre of the first pixel is (0, 0), and rows count downwards.
struct Camera {
  std::optional<Wall> wall;
  std::array<double, 12> matrix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};  ///< 3 by 4, row by row
  Lens lens;
  std::vector<Polynomial> polynomials;

  Point operator()(Point3 point) const;
  /// The gradients of the column and of the row, by differences over `step`.
  std::array<Point3, 2> gradients(Point3 point, double step) const;
};

/// A calibration mark, and where a camera sees it.
struct Mark {
  Point3 place;
  Point pixel;
};

Box3 bounds_of(std::span<const Mark> marks);

}  // namespace fieldscope::piv

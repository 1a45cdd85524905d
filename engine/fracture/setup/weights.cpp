#include "engine/fracture/setup/weights.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

namespace fieldscope::fracture {
namespace {

using Quartics = Eigen::Matrix<double, 15, 1>;

/// The monomials of degree four, scaled to a sum of squares of one. Those of the plane come first.
Quartics quartics_of(Point3 offset, double square) {
  constexpr double root_6 = 2.449489742783178;
  constexpr double root_12 = 3.4641016151377544;
  const Point3 scaled = offset * (1 / square);
  const double xx = offset.x * scaled.x;
  const double yy = offset.y * scaled.y;
  const double zz = offset.z * scaled.z;
  const double xy = offset.x * scaled.y;
  const double yz = offset.y * scaled.z;
  const double xz = offset.x * scaled.z;
  return Quartics{xx * xx,     yy * yy,          root_6 * xx * yy,  2 * xx * xy,       2 * yy * xy,
                  zz * zz,     root_6 * yy * zz, root_6 * xx * zz,  2 * xx * xz,       2 * yy * yz,
                  2 * zz * xz, 2 * zz * yz,      root_12 * xx * yz, root_12 * yy * xz, root_12 * zz * xy};
}

/// Σ w of the quartics over a full horizon, where Σ w is the dimension.
Quartics isotropic_moments(int dimension) {
  Quartics moments = Quartics::Zero();
  for (int first = 0; first < (dimension == 3 ? 10 : 5); first += 5) {
    moments[first] = 3;
    moments[first + 1] = first == 0 ? 3 : std::sqrt(6.0);
    moments[first + 2] = std::sqrt(6.0);
  }
  return moments / (dimension + 2);
}

/// Of a constant micromodulus. A neighbour on the horizon counts with the part of its volume that lies inside.
double plain_weight(const Weighting& weighting, double square, double size) {
  const double distance = std::sqrt(square);
  const double inside = std::min((weighting.horizon - distance) / size + 0.5, 1.0);
  return distance * inside * size * size * (weighting.dimension == 3 ? size : 1);
}

}  // namespace

/// Newton's method on the dual problem. A small penalty keeps it bounded where a corner lacks some directions.
Correction Weighting::fit(std::span<const Neighbour> family) const {
  if (family.empty()) return {};
  constexpr double penalty = 5e-4;
  Eigen::Matrix<double, 15, Eigen::Dynamic> quartics(15, family.size());
  Eigen::VectorXd plain(family.size());
  for (Eigen::Index k = 0; const Neighbour& neighbour : family) {
    const double square = dot(neighbour.offset, neighbour.offset);
    quartics.col(k) = quartics_of(neighbour.offset, square);
    plain[k++] = plain_weight(*this, square, neighbour.size);
  }
  const double scale = dimension / plain.sum();
  plain *= scale;

  const Quartics wanted = isotropic_moments(dimension);
  Quartics form = Quartics::Zero();
  Eigen::VectorXd weights = plain;
  Eigen::LLT<Eigen::Matrix<double, 15, 15>> curvature;
  for (int iteration = 0; iteration < 40; ++iteration) {
    const Quartics misfit = wanted - quartics * weights - penalty * form;
    if (misfit.norm() < 1e-5) break;
    if (iteration == 0 || misfit.norm() > 3e-3) {
      curvature.compute(quartics * weights.asDiagonal() * quartics.transpose() +
                        penalty * Eigen::Matrix<double, 15, 15>::Identity());
    }
    const Quartics step = curvature.solve(misfit);
    form += step / std::max(1.0, (quartics.transpose() * step).maxCoeff());
    weights = plain.array() * (quartics.transpose() * form).array().exp();
  }
  // With Σ w no greater than the dimension, the energy is never negative.
  Correction correction{.scale = static_cast<float>(scale * std::min(1.0, dimension / weights.sum()))};
  Eigen::Map<Eigen::Matrix<float, 15, 1>>(correction.form.data()) = form.cast<float>();
  return correction;
}

double Weighting::weight(const Correction& correction, Point3 offset, double size_of_neighbour) const {
  const double square = dot(offset, offset);
  const Eigen::Map<const Eigen::Matrix<float, 15, 1>> form(correction.form.data());
  return correction.scale * plain_weight(*this, square, size_of_neighbour) *
         std::exp(static_cast<float>(quartics_of(offset, square).dot(form.cast<double>())));
}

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

std::vector<Neighbour> Weighting::full_family() const {
  std::vector<Neighbour> family;
  for (const Index3 offset : stencil()) family.emplace_back(0, offset.as<double>(), 1);
  return family;
}

}  // namespace fieldscope::fracture

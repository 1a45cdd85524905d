#include "engine/piv/calibration/fit.h"

#include <algorithm>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/statistics.h"

namespace fieldscope::piv {
namespace {

using Eigen::Index, Eigen::MatrixXd, Eigen::VectorXd;

void require_depth(std::span<const Mark> marks, std::size_t fewest) {
  if (marks.size() < fewest)
    throw InputError(fmt::format("there are {} marks, and this model needs {}", marks.size(), fewest));
  MatrixXd places(marks.size(), 3);
  for (Index i = 0; const Mark& mark : marks) places.row(i++) << mark.place.x, mark.place.y, mark.place.z;
  places.rowwise() -= places.colwise().mean();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> spread;
  if (spread.computeDirect(places.transpose() * places).eigenvalues()[0] <= 1e-7 * spread.eigenvalues()[2]) {
    throw InputError(
        "all marks lie in one plane, which does not tell where a line of sight goes beyond it; add the plate at "
        "another Z, or use a two-level plate");
  }
}

/// The damping is small beside a mark's worth.
MatrixXd least_squares(const MatrixXd& design, const MatrixXd& wanted, double damping) {
  MatrixXd normal = design.transpose() * design;
  normal.diagonal().array() += damping;
  return normal.ldlt().solve(design.transpose() * wanted);
}

/// The unknowns of a pinhole, all of order one: eleven entries of a matrix for a box of half-size one, and distortions.
class Pinhole {
 public:
  static constexpr Index entries = 11;
  static constexpr Index unknowns = entries + 4;

  Pinhole(std::span<const Mark> marks, ImageSize size)
      : marks_(marks), centre_(bounds_of(marks).centre()), radius_(length(bounds_of(marks).size()) / 2) {
    lens_.centre = {(size.columns - 1) / 2.0, (size.rows - 1) / 2.0};
    lens_.unit = Point{1, 1} * length(lens_.centre);
  }

  Camera camera(const VectorXd& x) const {
    Camera camera{.lens = lens_};
    for (Index row = 0; row < 3; ++row) {
      const Point3 factors = Point3{x[4 * row], x[4 * row + 1], x[4 * row + 2]} * (1 / radius_);
      std::ranges::copy(
          std::array{factors.x, factors.y, factors.z, (row < 2 ? x[4 * row + 3] : 1) - dot(factors, centre_)},
          &camera.matrix.at(4 * row));
    }
    camera.lens.radial = {x[entries], x[entries + 1], 0};
    camera.lens.decentring = {x[entries + 2], x[entries + 3]};
    return camera;
  }

  /// The direct linear transform.
  VectorXd first_guess() const {
    MatrixXd design = MatrixXd::Zero(2 * std::ssize(marks_), unknowns);
    VectorXd wanted(design.rows());
    for (Index row = 0; const Mark& mark : marks_) {
      const Point3 p = (mark.place - centre_) * (1 / radius_);
      for (const double seen :
           {(mark.pixel.x - lens_.centre.x) / lens_.unit.x, (mark.pixel.y - lens_.centre.y) / lens_.unit.y}) {
        design.block<1, 4>(row, row % 2 * 4) << p.x, p.y, p.z, 1;
        design.block<1, 3>(row, 8) << -seen * p.x, -seen * p.y, -seen * p.z;
        wanted[row++] = seen;
      }
    }
    return least_squares(design, wanted, 1e-14);
  }

  /// In pixels. The last four hold distortions near zero where the marks say little about them.
  VectorXd misfits(const VectorXd& x) const {
    constexpr double restraint = 0.3;
    const Camera model = camera(x);
    VectorXd all(2 * marks_.size() + 4);
    for (Index i = 0; const Mark& mark : marks_) {
      const Point misfit = model(mark.place) - mark.pixel;
      all.segment<2>(2 * i++) << misfit.x, misfit.y;
    }
    all.tail<4>() = restraint * x.tail<4>();
    return all;
  }

 private:
  std::span<const Mark> marks_;
  Point3 centre_;
  double radius_;
  Lens lens_;
};

/// By Levenberg and Marquardt.
Camera fit_pinhole(std::span<const Mark> marks, ImageSize size) {
  require_depth(marks, 6);
  const Pinhole pinhole(marks, size);
  const Index free = marks.size() >= 20 ? Pinhole::unknowns : Pinhole::entries;
  VectorXd x = pinhole.first_guess();
  double damping = 1e-3;
  for (int iteration = 0; iteration < 30; ++iteration) {
    constexpr double step = 1e-7;
    const VectorXd misfits = pinhole.misfits(x);
    MatrixXd slopes = MatrixXd::Zero(misfits.size(), x.size());
    for (Index k = 0; k < free; ++k)
      slopes.col(k) = (pinhole.misfits(x + step * VectorXd::Unit(x.size(), k)) - misfits) / step;
    const VectorXd next = x - least_squares(slopes, misfits, damping);
    const bool better = pinhole.misfits(next).norm() < misfits.norm();
    if (better) x = next;
    damping *= better ? 0.2 : 20;
  }
  return pinhole.camera(x);
}

std::size_t drop_strays(std::vector<Mark>& marks, const Camera& camera) {
  const auto misfit = [&](const Mark& mark) { return length(camera(mark.place) - mark.pixel); };
  std::vector<double> misfits;
  std::ranges::transform(marks, std::back_inserter(misfits), misfit);
  return std::erase_if(
      marks, [&, limit = std::max(5 * median(misfits), 0.3)](const Mark& mark) { return misfit(mark) > limit; });
}

Camera fit_soloff(std::span<const Mark> marks) {
  require_depth(marks, 2 * Polynomial::terms);
  return {.polynomials = {fit_polynomial(marks, bounds_of(marks), Polynomial::terms)}};
}

}  // namespace

Polynomial fit_polynomial(std::span<const Mark> marks, const Box3& box, int terms) {
  Polynomial polynomial{box.centre(), box.size() * 0.5};
  MatrixXd design(marks.size(), terms);
  MatrixXd wanted(marks.size(), 2);
  for (Index i = 0; const Mark& mark : marks) {
    design.row(i) = Eigen::Map<const VectorXd>(polynomial.basis(mark.place).data(), terms);
    wanted.row(i++) << mark.pixel.x, mark.pixel.y;
  }
  MatrixXd normal = design.transpose() * design + 1e-9 * MatrixXd::Identity(terms, terms);
  // A term that earlier ones can stand in for, as 1 can for z² on two planes, is held at zero.
  for (Index term = 1; term < terms; ++term) {
    const VectorXd overlaps = normal.col(term).head(term);
    if (overlaps.dot(normal.topLeftCorner(term, term).ldlt().solve(overlaps)) > 0.9996 * normal(term, term))
      normal(term, term) *= 1e12;
  }
  const MatrixXd solved = normal.ldlt().solve(design.transpose() * wanted);
  for (Index term = 0; term < terms; ++term) polynomial.coefficients.at(term) = {solved(term, 0), solved(term, 1)};
  return polynomial;
}

Camera fit_camera(CameraModel model, std::span<const Mark> marks, ImageSize size) {
  std::vector<Mark> kept(marks.begin(), marks.end());
  for (int round = 0;; ++round) {
    const Camera camera = model == CameraModel::pinhole ? fit_pinhole(kept, size) : fit_soloff(kept);
    if (round == 3 || drop_strays(kept, camera) == 0) return camera;
  }
}

Misfit misfit_of(const Camera& camera, std::span<const Mark> marks) {
  std::vector<Mark> kept(marks.begin(), marks.end());
  const std::size_t strays = drop_strays(kept, camera);
  double squares = 0;
  for (const Mark& mark : kept) squares += std::pow(length(camera(mark.place) - mark.pixel), 2);
  return {std::sqrt(squares / static_cast<double>(kept.size())), strays};
}

}  // namespace fieldscope::piv

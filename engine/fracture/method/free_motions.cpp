#include <Eigen/Eigenvalues>

#include "engine/fracture/method/relief.h"

namespace fieldscope::fracture {
namespace {

using Matrix = Eigen::Matrix<double, 6, 6>;

/// How each shift and each turn moves a point along the axes.
Eigen::Matrix<double, 3, 6> motions_at(Point3 r) {
  return Eigen::Matrix<double, 3, 6>{{1, 0, 0, 0, r.z, -r.y}, {0, 1, 0, -r.z, 0, r.x}, {0, 0, 1, r.y, -r.x, 0}};
}

Matrix restraint_of(const Model& model, Point3 centre) {
  const Loading& loading = model.loading;
  Matrix restraint = Matrix::Zero();
  if (model.dimension == 2) restraint.diagonal().segment(2, 3).setConstant(1e6);
  for (std::size_t k = 0; k < loading.particles.size(); ++k) {
    const auto motions = motions_at(model.places[loading.particles[k]].point() - centre);
    for (int index = loading.starts[k]; index < loading.starts[k + 1]; ++index) {
      const auto& [load, weight] = loading.attachments[index];
      for (int axis = 0; axis < 3 && loading.loads[load].drive == Drive::displacement; ++axis) {
        if (weight[axis] != 0) restraint += motions.row(axis).transpose() * motions.row(axis);
      }
    }
  }
  return restraint;
}

}  // namespace

FreeMotions::FreeMotions(const Model& model) {
  for (const Place& place : model.places) {
    volume += place.volume(model.dimension);
    centre = centre + place.point() * place.volume(model.dimension);
  }
  centre = centre * (1 / volume);
  Matrix inertia = Matrix::Zero();
  for (const Place& place : model.places) {
    const auto motions = motions_at(place.point() - centre);
    inertia += place.volume(model.dimension) * motions.transpose().lazyProduct(motions);
  }

  const Eigen::GeneralizedSelfAdjointEigenSolver<Matrix> modes(restraint_of(model, centre), inertia);
  for (int k = 0; k < 6 && modes.eigenvalues()[k] * volume < 1e-5; ++k) {
    any = true;
    Eigen::Map<Matrix>(response.front().data()) +=
        modes.eigenvectors().col(k) * modes.eigenvectors().col(k).transpose();
  }
}

}  // namespace fieldscope::fracture

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include "engine/fracture/method/coarse_space.h"

namespace fieldscope::fracture {
namespace {

constexpr double most_unknowns = 1500;

struct Boxes {
  Extent3 grid;
  std::vector<std::int32_t> of_particle;
  std::vector<std::int32_t> counts;
};

/// Boxes of equal size, and at least `side` wide.
Boxes boxes_of(const Model& model, double side) {
  Point3 extent{1, 1, 1};
  for (const Place& place : model.places) {
    for (int axis = 0; axis < 3; ++axis) extent[axis] = std::max(extent[axis], place.point()[axis] + 1.5);
  }
  Boxes boxes;
  for (int axis = 0; axis < 3; ++axis) boxes.grid[axis] = std::max(1, static_cast<int>(extent[axis] / side));
  boxes.counts.resize(boxes.grid.size());
  boxes.of_particle.reserve(model.places.size());
  for (const Place& place : model.places) {
    Index3 cell;
    for (int axis = 0; axis < 3; ++axis)
      cell[axis] = static_cast<int>((place.point()[axis] + 0.75) * boxes.grid[axis] / extent[axis]);
    ++boxes.counts[boxes.of_particle.emplace_back(boxes.grid.index(cell))];
  }
  return boxes;
}

}  // namespace

Aggregates::Aggregates(const Model& model) : modes(model.dimension == 3 ? 6 : 3) {
  // The dense inverse must cost less than the bonds do, and forces must reach no further than the next box.
  const double wanted = std::min(most_unknowns, std::sqrt(static_cast<double>(model.bonds.count))) / modes + 1;
  double side = std::max(2 * model.horizon, std::pow(std::ssize(model.places) / wanted, 1.0 / model.dimension));
  Boxes boxes = boxes_of(model, side);
  while (std::ranges::count_if(boxes.counts, std::identity{}) > wanted) boxes = boxes_of(model, side *= 1.1);

  grid = boxes.grid;
  std::vector<std::int32_t> number_of(boxes.counts.size());
  for (std::int64_t box = 0; box < grid.size(); ++box) {
    if (boxes.counts[box] == 0) continue;
    number_of[box] = static_cast<std::int32_t>(cells.size());
    cells.push_back(grid.place(box));
    starts.push_back(starts.back() + boxes.counts[box]);
  }
  centres.resize(cells.size());
  members.resize(model.places.size());
  of_particle = std::move(boxes.of_particle);
  std::vector next = starts;
  for (std::int32_t i = 0; std::int32_t& number : of_particle) {
    const double share = 1.0 / boxes.counts[number];
    number = number_of[number];
    centres[number] = centres[number] + model.places[i].point() * share;
    members[next[number]++] = i++;
  }
}

/// With B = (A + ε)⁻¹ this is B A B = B - ε B².
std::vector<double> damped_inverse(std::vector<double> matrix, int size) {
  constexpr double epsilon = 1e-7;
  Eigen::Map<Eigen::MatrixXd> values(matrix.data(), size, size);
  const Eigen::VectorXd scale =
      values.diagonal().unaryExpr([least = 1e-12 * values.diagonal().maxCoeff()](double entry) {
        return entry > least ? 1 / std::sqrt(entry) : 0;
      });
  values = scale.asDiagonal() * values * scale.asDiagonal();
  values.diagonal().array() += epsilon;
  const Eigen::LLT<Eigen::MatrixXd> factors(values);
  if (factors.info() != Eigen::Success) return std::vector<double>(matrix.size());
  const Eigen::MatrixXd inverse = factors.solve(Eigen::MatrixXd::Identity(size, size));
  Eigen::MatrixXd damped = inverse;
  damped.selfadjointView<Eigen::Lower>().rankUpdate(inverse, -epsilon);
  values = scale.asDiagonal() * Eigen::MatrixXd(damped.selfadjointView<Eigen::Lower>()) * scale.asDiagonal();
  return matrix;
}

}  // namespace fieldscope::fracture

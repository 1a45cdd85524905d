#include "engine/hydro/setup/geography.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/projection.h"

namespace fieldscope::hydro {
namespace {

constexpr int steps = 64;
constexpr const char* earth = "EPSG:4326";

}  // namespace

std::optional<Geography> Geography::of(const Mesh& mesh) {
  if (mesh.crs.empty()) return {};
  try {
    return Geography(mesh);
  } catch (const InputError&) {
    return {};
  }
}

Geography::Geography(const Mesh& mesh) : crs_(mesh.crs), bounds_(bounds_of(mesh.nodes)) {
  for (int row = 0; row <= steps; ++row) {
    for (int column = 0; column <= steps; ++column)
      lattice_.push_back(bounds_.min + Point{bounds_.width() * column, bounds_.height() * row} * (1.0 / steps));
  }
  transform_points(crs_, earth, lattice_);
  const double middle = lattice_[lattice_.size() / 2].x;
  for (Point& node : lattice_) node.x = middle + std::remainder(node.x - middle, 360);
}

Point Geography::degrees_at(Point point) const {
  const double x = (point.x - bounds_.min.x) / bounds_.width() * steps;
  const double y = (point.y - bounds_.min.y) / bounds_.height() * steps;
  const int column = std::clamp(static_cast<int>(x), 0, steps - 1);
  const int row = std::clamp(static_cast<int>(y), 0, steps - 1);
  const auto along_row = [&](int at) {
    const Point* west = &lattice_[at * (steps + 1) + column];
    return west[0] + (west[1] - west[0]) * (x - column);
  };
  return along_row(row) + (along_row(row + 1) - along_row(row)) * (y - row);
}

std::vector<Point> Geography::north_at(std::vector<Point> degrees) const {
  constexpr double step = 1e-4;
  std::vector<Point> further = degrees;
  for (Point& point : further) point.y = std::min(point.y + step, 90.0);
  for (Point& point : degrees) point.y = std::max(point.y - step, -90.0);
  transform_points(earth, crs_, degrees);
  transform_points(earth, crs_, further);
  for (std::size_t i = 0; i < further.size(); ++i)
    further[i] = (further[i] - degrees[i]) * (1 / length(further[i] - degrees[i]));
  return further;
}

const Geography& required(const std::optional<Geography>& geography, const char* what) {
  if (!geography) throw InputError(fmt::format("{} needs a terrain with a coordinate system; set input.crs", what));
  return *geography;
}

Point along_axes(Point east_and_north, Point north) {
  return turned_right(north) * east_and_north.x + north * east_and_north.y;
}

}  // namespace fieldscope::hydro

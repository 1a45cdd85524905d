#include "engine/hydro/meshing/bathymetry.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include "engine/base/parallel.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro::meshing {
namespace {

/// Points of the plane, in the coordinates of each surface.
class Located {
 public:
  struct Reading {
    double height = NAN;
    double spacing = 0;
  };

  Located(std::span<const std::unique_ptr<Surface>> surfaces, std::span<const Point> points) : surfaces_(surfaces) {
    for (const auto& surface : surfaces) surface->from_plane(points_.emplace_back(points.begin(), points.end()));
  }

  /// From the last surface that has data at the place which `pick` makes of the points.
  template <class Pick>
  Reading read(const Pick& pick) const {
    for (std::size_t i = surfaces_.size(); i-- > 0;) {
      if (const double height = surfaces_[i]->height_at(pick(points_[i])); !std::isnan(height))
        return {height, surfaces_[i]->spacing()};
    }
    return {};
  }

  Reading read_at(std::size_t index) const {
    return read([&](const std::vector<Point>& points) { return points[index]; });
  }

 private:
  std::span<const std::unique_ptr<Surface>> surfaces_;
  std::vector<std::vector<Point>> points_;
};

/// The plane of least squares through samples. Unlike their mean, it is right on a slope at the edge of the mesh.
class PlaneFit {
 public:
  void add(Point offset, double height, double weight) {
    if (std::isnan(height)) {
      missing_ += weight;
      return;
    }
    const Eigen::Vector3d terms(1, offset.x, offset.y);
    normal_ += weight * terms * terms.transpose();
    right_ += weight * height * terms;
    lowest_ = std::min(lowest_, height);
    highest_ = std::max(highest_, height);
  }

  bool is_mostly_missing() const { return missing_ > normal_(0, 0); }
  /// At offset zero, and within the range of the samples.
  double height() const { return std::clamp(normal_.ldlt().solve(right_)[0], lowest_, highest_); }

 private:
  Eigen::Matrix3d normal_ = Eigen::Matrix3d::Zero();
  Eigen::Vector3d right_ = Eigen::Vector3d::Zero();
  double missing_ = 0;
  double lowest_ = INFINITY;
  double highest_ = -INFINITY;
};

/// Samples the quadrilateral between a node, the middles of its two sides, and the centre of the cell.
void sample_corner(PlaneFit& fit, const Mesh& mesh, const Located& located, const Cell& cell, std::int32_t node,
                   double spacing) {
  constexpr double most_steps = 12;
  const auto k = static_cast<int>(std::ranges::find(cell.nodes, node) - cell.nodes.begin());
  const auto steps = static_cast<int>(std::clamp(std::ceil(mesh.longest_side(cell) / (2 * spacing)), 2.0, most_steps));
  const double share = mesh.area(cell) / (steps * steps);
  for (int i = 0; i < steps * steps; ++i) {
    const auto [row, column] = std::div(i, steps);
    const double u = (column + 0.5) / steps;
    const double v = (row + 0.5) / steps;
    const auto pick = [&](const std::vector<Point>& nodes) {
      return nodes[node] + (nodes[cell.corner(k + 1)] - nodes[node]) * (u / 2 - u * v / 6) +
             (nodes[cell.corner(k + 2)] - nodes[node]) * (v / 2 - u * v / 6);
    };
    fit.add(pick(mesh.nodes) - mesh.nodes[node], located.read(pick).height, share * (3 - u - v));
  }
}

}  // namespace

std::vector<double> Bathymetry::heights_at(std::span<const Point> points) const {
  const Located located(surfaces_, points);
  std::vector<double> heights(points.size());
  parallel_for(points.size(), [&](std::size_t i) { heights[i] = located.read_at(i).height; });
  return heights;
}

std::vector<double> Bathymetry::heights_of(const Mesh& mesh) const {
  constexpr std::int32_t batch = 16384;
  const Located located(surfaces_, mesh.nodes);
  const CellsAroundNodes around(mesh);
  const auto height_of = [&](std::int32_t node) {
    const auto [height, spacing] = located.read_at(node);
    if (mesh.longest_side(mesh.cells[around.of(node).front()]) < 1.5 * spacing) return height;
    PlaneFit fit;
    fit.add({}, height, 1e-6 * mesh.area(mesh.cells[around.of(node).front()]));
    for (const std::int32_t cell : around.of(node)) sample_corner(fit, mesh, located, mesh.cells[cell], node, spacing);
    return fit.is_mostly_missing() ? height : fit.height();
  };
  const auto count = static_cast<std::int32_t>(mesh.nodes.size());
  std::vector<double> heights(count);
  for (std::int32_t first = 0; first < count; first += batch) {
    stage_("Laying the bed");
    parallel_for(
        std::min(batch, count - first), [&](std::int32_t i) { heights[first + i] = height_of(first + i); }, 256);
  }
  return heights;
}

Region Bathymetry::cover() const {
  Region all;
  for (const auto& surface : surfaces_) all = union_of(all, part_of(*surface, {-INFINITY, true}));
  return all;
}

Region Bathymetry::above(double level) const {
  Region high;
  for (const auto& surface : surfaces_) {
    if (!high.empty()) high = difference(high, part_of(*surface, {level, false}));
    high = union_of(high, part_of(*surface, {level, true}));
  }
  return high;
}

Region Bathymetry::part_of(const Surface& surface, Elevations wanted) const {
  stage_("Tracing the outline");
  LevelTracer tracer(wanted);
  surface.trace(tracer);
  std::vector<Ring> rings = tracer.take_rings();
  std::vector<Point> corners;
  for (const Ring& ring : rings) corners.insert(corners.end(), ring.begin(), ring.end());
  surface.to_plane(corners);
  for (auto next = corners.begin(); Ring& ring : rings)
    next = std::ranges::copy_n(next, std::ssize(ring), ring.begin()).in;
  std::erase_if(rings, [&](const Ring& ring) { return width_of(ring) < detail_; });
  stage_("Tracing the outline");
  return region_within(std::move(rings));
}

}  // namespace fieldscope::hydro::meshing

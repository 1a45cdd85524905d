#include "engine/piv/calibration/matching.h"

#include <Eigen/LU>

#include "engine/base/parallel.h"

namespace fieldscope::piv {
namespace {

using Gradients = std::array<Point3, 2>;

Eigen::Vector3d as_vector(Point3 p) { return {p.x, p.y, p.z}; }

/// Least squares for the move of a point that explains what some cameras miss it by.
class LinearTriangulation {
 public:
  void add(const Gradients& gradients, double weight = 1) {
    for (const Point3 gradient : gradients) normal_ += weight * as_vector(gradient) * as_vector(gradient).transpose();
  }
  void finish() { normal_ = normal_.inverse().eval(); }
  Point3 move_for(const Gradients& gradients, Point miss) const {
    const Eigen::Vector3d move = normal_ * as_vector(gradients[0] * miss.x + gradients[1] * miss.y);
    return {move.x(), move.y(), move.z()};
  }

 private:
  Eigen::Matrix3d normal_ = Eigen::Matrix3d::Zero();
};

/// The part in the volume of the line of sight through a pixel.
std::optional<std::array<Point3, 2>> line_of_sight(const Camera& camera, Point pixel, const Box3& volume, double step) {
  Point3 place = volume.centre();
  Point3 direction;
  for (int iteration = 0; iteration < 4; ++iteration) {
    const auto [u, v] = camera.gradients(place, step);
    const Point miss = pixel - camera(place);
    direction = cross(u, v);
    place = place + cross(v * miss.x - u * miss.y, direction) * (1 / dot(direction, direction));
  }
  double first = -std::numeric_limits<double>::infinity();
  double last = -first;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [enters, leaves] = std::minmax(
        {(volume.min[axis] - place[axis]) / direction[axis], (volume.max[axis] - place[axis]) / direction[axis]});
    first = std::max(first, enters);
    last = std::min(last, leaves);
  }
  if (!(first < last)) return {};
  return std::array{place + direction * first, place + direction * last};
}

/// Walks along one line of sight. Near it, each camera is taken as linear.
class LineSearch {
 public:
  LineSearch(std::span<const Camera> cameras, std::span<const PointIndex> images, std::array<Point3, 2> ends,
             double step, double gate)
      : images_(images), ends_(ends), gate_(gate) {
    for (const Camera& camera : cameras) {
      const Point3 middle = (ends[0] + ends[1]) * 0.5;
      const Point start = camera(ends[0]);
      const Point bulge = (camera(middle) - (start + camera(ends[1])) * 0.5) * 4;
      const View& view = views_.emplace_back(start, camera(ends[1]) - start, bulge, camera.gradients(middle, step));
      triangulation_.add(view.gradients);
      if (views_.size() == 2 || length(view.span) > length(views_[partner_].span)) partner_ = views_.size() - 1;
    }
    triangulation_.finish();
  }

  /// The camera that sees the line longest picks the places along it.
  void find(int seed, std::vector<Match>& matches) {
    const View& view = views_[partner_];
    const int stops = static_cast<int>(std::min(length(view.span), 1e5) / reach()) + 1;
    seen_[0] = images_[0].points()[seed];
    for (int stop = 0; stop < stops; ++stop) {
      const double middle = (stop + 0.5) / stops;
      images_[partner_].near(view.at(middle), 1.2 * reach(), [&](int i) {
        seen_.at(partner_) = images_[partner_].points()[i];
        const double along = middle + dot(seen_.at(partner_) - view.at(middle), view.span) / dot(view.span, view.span);
        if (std::abs(along - middle) <= 0.5 / stops) try_camera(1, along, seed, matches);
      });
    }
  }

 private:
  struct View {
    Point start;
    Point span;
    Point bulge;
    Gradients gradients;

    Point at(double along) const { return start + span * along + bulge * (along * (1 - along)); }
  };

  /// The line itself may be off by the gate.
  double reach() const { return 2 * gate_; }

  void try_camera(std::size_t camera, double along, int seed, std::vector<Match>& matches) {
    if (camera == partner_) ++camera;
    if (camera < views_.size()) {
      images_[camera].near(views_[camera].at(along), reach(), [&](int i) {
        seen_.at(camera) = images_[camera].points()[i];
        try_camera(camera + 1, along, seed, matches);
      });
      return;
    }
    Point3 move;
    for (std::size_t c = 0; c < views_.size(); ++c)
      move = move + triangulation_.move_for(views_[c].gradients, seen_.at(c) - views_[c].at(along));
    Match match{ends_[0] + (ends_[1] - ends_[0]) * along + move, {}, seed};
    for (std::size_t c = 0; c < views_.size(); ++c) {
      match.misfits.at(c) = seen_.at(c) - views_[c].at(along) -
                            Point{dot(views_[c].gradients[0], move), dot(views_[c].gradients[1], move)};
      if (!(length(match.misfits.at(c)) <= gate_)) return;
    }
    matches.push_back(match);
  }

  std::span<const PointIndex> images_;
  std::array<Point3, 2> ends_;
  double gate_;
  std::vector<View> views_;
  std::size_t partner_ = 0;
  LinearTriangulation triangulation_;
  std::array<Point, most_cameras> seen_;
};

}  // namespace

std::vector<Match> find_matches(std::span<const Camera> cameras, std::span<const PointIndex> images, const Box3& volume,
                                double gate, std::size_t most_seeds) {
  const double step = 1e-3 * length(volume.size());
  std::vector<std::vector<Match>> by_seed(std::min(images[0].points().size(), most_seeds));
  const auto search = [&](int seed) {
    if (const auto ends = line_of_sight(cameras[0], images[0].points()[seed], volume, step))
      LineSearch(cameras, images, *ends, step, gate).find(seed, by_seed[seed]);
  };
  parallel_for(static_cast<int>(by_seed.size()), search, 16);
  std::vector<Match> matches;
  for (const std::vector<Match>& some : by_seed) matches.insert(matches.end(), some.begin(), some.end());
  return matches;
}

Point3 triangulate(std::span<const Camera> cameras, std::span<const Point> pixels, Point3 place, double step,
                   double softness) {
  for (int iteration = 0; iteration < 40; ++iteration) {
    LinearTriangulation triangulation;
    std::vector<std::pair<Gradients, Point>> pulls;
    for (std::size_t c = 0; c < cameras.size(); ++c) {
      const Point miss = pixels[c] - cameras[c](place);
      const double weight = 1 / (length(miss) + softness);
      triangulation.add(pulls.emplace_back(cameras[c].gradients(place, step), miss * weight).first, weight);
    }
    triangulation.finish();
    for (const auto& [gradients, pull] : pulls) place = place + triangulation.move_for(gradients, pull);
  }
  return place;
}

}  // namespace fieldscope::piv

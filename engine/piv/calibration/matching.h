#pragma once

#include "engine/piv/calibration/camera.h"
#include "engine/piv/calibration/point_index.h"
#include "engine/piv/method/options.h"

namespace fieldscope::piv {

/// One particle image in each camera, which may all be of the same particle.
struct Match {
  Point3 place;                             ///< by least squares
  std::array<Point, most_cameras> misfits;  ///< seen less projected, in pixels
  int seed;                                 ///< its particle image in the first camera
};

/// All matches within `volume` that miss by at most `gate` pixels in each camera, for the first `most_seeds` particle
/// images of the first camera. Most may be chance.
std::vector<Match> find_matches(std::span<const Camera> cameras, std::span<const PointIndex> images, const Box3& volume,
                                double gate, std::size_t most_seeds);

/// The place whose images lie nearest to `pixels`, starting from `place`. A `softness` in pixels makes that the sum of
/// the distances rather than of their squares, so that one camera that disagrees counts for little.
Point3 triangulate(std::span<const Camera> cameras, std::span<const Point> pixels, Point3 place, double step,
                   double softness);

}  // namespace fieldscope::piv

#pragma once

#include <functional>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/io/image.h"
#include "engine/piv/method/bricks.h"

namespace fieldscope::piv {

/// A polynomial of second degree in a voxel's place in its brick.
struct Quadratic {
  float constant, x, y, z, xx, yy, zz, xy, xz, yz;

  FS_HOST_DEVICE float operator()(Float3 p) const {
    return constant + p.z * (z + zz * p.z) + p.y * (y + yy * p.y + yz * p.z) +
           p.x * (x + xy * p.y + xz * p.z + xx * p.x);
  }
};

/// The pixels that a brick covers in one camera, and where among them each of its voxels lies. This stands in for a
/// matrix of weights, and for the camera's model, whatever that is.
struct Footprint {
  static constexpr int longest_side = 72;

  Quadratic u;
  Quadratic v;
  int left;
  int top;
  int columns;
  int rows;
};

/// One camera's view of a volume.
struct Projection {
  double scale;    ///< by which its images shrink, so that pixels are not much finer than voxels
  ImageSize size;  ///< after that
  std::vector<Footprint> footprints;
  double seen_share;  ///< of the bricks, that have their centre in the image
};

/// `pixel_of` takes a place in voxels. Throws an InputError if the camera cannot see it.
Projection project_bricks(const Bricks& bricks, ImageSize size, const std::function<Point(Point3)>& pixel_of);

}  // namespace fieldscope::piv

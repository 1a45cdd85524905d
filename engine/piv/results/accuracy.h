#pragma once

#include "engine/base/value.h"
#include "engine/piv/input/setup.h"

namespace fieldscope::piv {

/// How a synthetic pair came out. Errors are in voxels, and count replaced vectors too.
struct Accuracy {
  double quality;          ///< Q: the normalised correlation of the true volume and the reconstructed one
  Point3 error;            ///< that nine in ten vectors are within
  Point3 error_in_motion;  ///< the same where the shift exceeds a voxel
  double share_off;        ///< that are missing, or off by over a voxel

  std::string in_words() const;
  Value figures() const;
};

/// Of the pair that the analyser has just finished.
Accuracy accuracy_of(const Analyser& analyser, const Geometry& geometry, const SyntheticRecording& truth,
                     std::size_t pair);

}  // namespace fieldscope::piv

#pragma once

#include "engine/io/image.h"
#include "engine/piv/calibration/camera.h"

namespace fieldscope::piv {

enum class CameraModel { pinhole, polynomial };

/// Needs no first guess. Marks far off the fit are left out of it. Throws an InputError if the marks cannot fix the
/// model.
Camera fit_camera(CameraModel model, std::span<const Mark> marks, ImageSize size);

struct Misfit {
  double rms;  ///< in pixels, without the strays
  std::size_t strays;
};
Misfit misfit_of(const Camera& camera, std::span<const Mark> marks);

/// The first `terms` of a polynomial over `box`, by least squares. What the marks leave open stays near zero.
Polynomial fit_polynomial(std::span<const Mark> marks, const Box3& box, int terms);

}  // namespace fieldscope::piv

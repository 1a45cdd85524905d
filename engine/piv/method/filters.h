#pragma once

#include "engine/piv/method/device_image.h"

/// Filters on camera images. Beyond an edge, its pixels repeat.
namespace fieldscope::piv {

DeviceImage smoothed(const DeviceImage& image, double sigma);
/// The minimum over a square of `side` pixels, averaged over the same square.
DeviceImage sliding_minimum(const DeviceImage& image, int side);

/// `shown` (1 if null) times `gain` times what is left of the image above `floor` (0 if null) and `threshold`.
DeviceImage lifted(const DeviceImage& image, const DeviceImage* floor, float threshold = 0, float gain = 1, const DeviceImage* shown = nullptr);

/// The pixel (0, 0) stays, and all others come closer by the factor `scale`.
ImageSize shrunk(ImageSize size, double scale);
DeviceImage shrunk(const DeviceImage& image, double scale);

}  // namespace fieldscope::piv

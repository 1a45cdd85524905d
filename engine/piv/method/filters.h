#pragma once

#include "engine/piv/method/device_image.h"

/// Filters on camera images. Beyond an edge, its pixels repeat.
namespace fieldscope::piv {

DeviceImage smoothed(const DeviceImage& image, double sigma);
/// The minimum over a square of `side` pixels, averaged over the same square.
DeviceImage sliding_minimum(const DeviceImage& image, int side);

/// A value v becomes gain × (v - offset) if v - offset exceeds the cut, and else 0.
struct Ramp {
  float offset = 0;
  float cut = 0;
  float gain = 1;
};

/// The ramp of the image less `floor`, times `shown`. Either may be null.
DeviceImage lifted(const DeviceImage& image, const DeviceImage* floor, Ramp ramp = {},
                   const DeviceImage* shown = nullptr);

/// The pixel (0, 0) stays, and all others come closer by the factor `scale`.
ImageSize shrunk(ImageSize size, double scale);
DeviceImage shrunk(const DeviceImage& image, double scale);

}  // namespace fieldscope::piv

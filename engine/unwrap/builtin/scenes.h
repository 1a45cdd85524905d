#pragma once

#include <filesystem>
#include <span>

#include "engine/io/geotiff.h"
#include "engine/unwrap/method/interferogram.h"

/// Invented radar scenes whose true phase is known.
namespace fieldscope::unwrap {

struct Truth {
  Extent extent;
  HostArray<float> phase;
  HostArray<float> coherence;  ///< zero on water
};

/// Bowls of up to 3.3 radians a pixel, one for each 75,000 pixels, under a patchwork of fields.
Truth subsidence(Extent extent, int seed);
/// A strike-slip rupture that enters from the west and dies out inside the scene.
Truth earthquake(Extent extent, int seed);
/// Land that is cut by sea and channels, under a ramp.
Truth islands(Extent extent, int seed);
/// A volcanic island among smaller ones. `swelling` is in radians at its summit.
Truth volcano(Extent extent, double swelling);

/// Turbulent delay of about 2 radians.
double atmosphere(Pixel pixel, int seed);

/// Adds the atmosphere and the decorrelation of steep fringes to `truth`, and observes it through the speckle of
/// `looks` looks. The coherence is estimated over 3 by 3 pixels.
Interferogram observe(Truth& truth, int looks, int seed, bool with_atmosphere = true);

/// Of the pixels whose true coherence is over 0.3, the share that lies on the commonest cycle.
double share_right(const Truth& truth, std::span<const float> unwrapped);

/// Writes two GeoTIFFs with pixels of 30 m, whose south-western corner is the origin.
void write_interferogram(const std::filesystem::path& file, const std::filesystem::path& coherence_file,
                         Interferogram& interferogram);

}  // namespace fieldscope::unwrap

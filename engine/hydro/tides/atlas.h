#pragma once

#include <complex>
#include <filesystem>
#include <span>
#include <vector>

#include "engine/hydro/tides/constants.h"

namespace fieldscope::hydro {

/// One constituent at some places, in amplitudes as from `lagging`.
struct AtlasTide {
  Constituent constituent;
  std::vector<std::complex<double>> level;  ///< m
  std::vector<std::complex<double>> east;   ///< m²/s, or none
  std::vector<std::complex<double>> north;
};

struct AtlasPlace {
  Point degrees;
  double depth = 0;  ///< m, which makes a transport of a velocity
};

/// Interpolates the NetCDF files of an atlas laid out as FES, EOT, GOT or TPXO. A node on land takes the value of the
/// nearest one at sea.
std::vector<AtlasTide> read_atlas(std::span<const std::filesystem::path> files, std::span<const AtlasPlace> places,
                                  const Subset& subset);

}  // namespace fieldscope::hydro

#include "engine/unwrap/input/wavelength.h"

namespace fieldscope::unwrap {

std::optional<double> wavelength_of(const Pair& pair, const DisplacementSettings& settings) {
  if (settings.wavelength) return settings.wavelength;
  const RasterFile& raster = pair.signal.raster;
  for (const char* key : {"WAVELENGTH", "WAVELENGTH_METRES", "RADAR_WAVELENGTH", "wavelength"}) {
    const double metres = number_in(raster.metadata, key).value_or(0);
    if (metres >= 0.001 && metres <= 1) return metres;
  }
  // HyP3 and LiCSAR have it only in their names that the satellite is Sentinel-1.
  const std::string name = raster.file.filename().string();
  if (name.starts_with("S1") || name.contains(".geo.diff_")) return 0.05546576;
  return {};
}

}  // namespace fieldscope::unwrap

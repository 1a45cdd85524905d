#pragma once

#include <complex>
#include <filesystem>
#include <limits>
#include <span>

#include "engine/io/raster_file.h"

namespace fieldscope {

/// All of a GeoTIFF but its values.
struct GeoTiffHeader {
  enum class Storage {
    plain,       ///< floats as they are, for noisy values, which compress slowly and hardly at all
    compressed,  ///< floats
    counts,      ///< unsigned 32-bit integers, compressed
    signs,       ///< signed bytes, compressed
  };

  Grid grid;
  bool placed = true;  ///< if not, the grid only counts pixels
  std::vector<ControlPoint> control_points;
  Metadata metadata;
  std::string name;
  std::string unit;
  Storage storage = Storage::plain;
  float nodata = std::numeric_limits<float>::quiet_NaN();  ///< what NaN is stored as
};

/// Writes atomically. Throws a RunError.
void write_geotiff(const std::filesystem::path& file, const GeoTiffHeader& header, std::span<const float> values);
void write_geotiff(const std::filesystem::path& file, const GeoTiffHeader& header,
                   std::span<const std::complex<float>> values);

}  // namespace fieldscope

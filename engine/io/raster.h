#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/io/raster_file.h"

namespace fieldscope {

/// One band of values, row by row. NaN marks a pixel without data.
struct Raster {
  Grid grid;
  std::string name;
  std::string unit;
  bool positive_down = false;  ///< the file says that its values are depths
  std::vector<float> values;
};

struct RasterPart {
  PixelWindow window;  ///< within the file
  int coarsen = 1;
};

struct RasterRequest {
  int coarsen = 1;  ///< averages blocks of this many pixels a side
  std::string crs;  ///< if it has a vertical part, that replaces the file's
  /// Of a file with several variables, the first with one of these names is read.
  std::vector<std::string> variables;
  /// Sees the raster before its values are read, and may throw.
  std::function<void(const Raster&)> approve;
  /// Tells values that mean "no data", though the file does not say so.
  std::function<bool(double)> is_missing;
  /// Sees the file's grid, and picks the pixels to read in place of all of them and `coarsen`.
  std::function<RasterPart(const Grid&)> choose_part;
  /// May throw, to cancel.
  std::function<void()> before_row;
};

bool is_raster(const std::filesystem::path& file);

/// Reads the first band of any format that GDAL knows, with its scale, offset and mask applied.
Raster read_raster(const std::filesystem::path& file, const RasterRequest& request = {});

/// Writes a compressed GeoTIFF atomically. NaN becomes the nodata value -9999.
void write_geotiff(const std::filesystem::path& file, const Raster& raster);

}  // namespace fieldscope

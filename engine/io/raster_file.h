#pragma once

#include <complex>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope {

using Metadata = std::map<std::string, std::string, std::less<>>;

std::optional<double> number_in(const Metadata& metadata, std::string_view key);

/// Ties a place in an image to the ground.
struct ControlPoint {
  Point pixel;
  Point ground;
  double height = 0;
};

enum class SampleType { byte, integer, real, complex_integer, complex };

struct Band {
  SampleType type;
  std::string name;
  std::string unit;
  std::optional<double> nodata;

  bool is_complex() const { return type == SampleType::complex || type == SampleType::complex_integer; }
};

/// A file without a header: bytes, 16-bit integers or 32-bit floats. Several bands alternate line by line.
struct RawLayout {
  int columns = 0;
  int rows = 0;
  SampleType type = SampleType::real;
  bool big_endian = false;
  int bands = 1;
};

std::size_t bytes_of(SampleType raw_type);

/// A rectangle of a file's pixels. It may reach beyond the file.
struct PixelWindow {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;
};

/// What a raster file says about itself, and a fast way to its values. It keeps nothing open, and any thread may read.
class RasterFile {
 public:
  /// Of a file with several variables, the first with one of these names is taken. Throws an InputError.
  explicit RasterFile(std::filesystem::path name, const std::vector<std::string>& variables = {});
  RasterFile(std::filesystem::path name, const RawLayout& layout);

  std::filesystem::path file;
  std::vector<std::filesystem::path> parts;  ///< all files that it is read from, such as a header and its data
  Grid grid;                                 ///< counts pixels, unless the file is `placed`
  bool placed = false;
  std::vector<ControlPoint> control_points;  ///< in `grid.crs`
  std::vector<Band> bands;                   ///< reading goes by their nodata values, which may be changed
  Metadata metadata;

  PixelWindow whole() const { return {0, 0, grid.columns, grid.rows}; }

  /// Fills `values` with a window of a band, counted from 0, on all cores where the format allows. Scale and offset
  /// are applied. Pixels that have no data or lie outside become NaN.
  void read(int band, const PixelWindow& window, std::span<float> values) const;
  void read(int band, const PixelWindow& window, std::span<std::complex<float>> values) const;

 private:
  template <class T>
  void read_strips(int band, const PixelWindow& window, std::span<T> values) const;

  std::string address_;
  std::string driver_;
  bool raw_ = false;
  int block_rows_ = 1;
};

}  // namespace fieldscope

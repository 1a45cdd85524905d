#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "engine/base/host_array.h"

namespace fieldscope {

struct ImageSize {
  int columns = 0;
  int rows = 0;

  constexpr bool operator==(const ImageSize&) const = default;
  constexpr ImageSize size() const { return *this; }
  constexpr std::int64_t area() const { return static_cast<std::int64_t>(columns) * rows; }
  constexpr std::int64_t index(int column, int row) const { return static_cast<std::int64_t>(row) * columns + column; }
  constexpr bool contains(int column, int row) const {
    return column >= 0 && column < columns && row >= 0 && row < rows;
  }
};

/// A camera's grey values, row by row from the top.
struct Image : ImageSize {
  HostArray<float> values;

  Image() = default;
  explicit Image(ImageSize size, float value = 0) : ImageSize(size), values(size.area(), value) {}
  float operator()(int column, int row) const { return values[index(column, row)]; }
  float& operator()(int column, int row) { return values[index(column, row)]; }
};

struct ImageFileInfo {
  ImageSize size;  ///< of the first page
  int pages = 1;
};

/// Whether the file begins like a TIFF, PNG, BMP or JPEG file, or is named like one of DaVis.
bool is_image_file(const std::filesystem::path& file);

/// These throw an InputError.
ImageFileInfo describe_image_file(const std::filesystem::path& file);
/// Pages count from 0. Colours become their mean.
std::vector<Image> read_images(const std::filesystem::path& file, std::span<const int> pages);
Image read_image(const std::filesystem::path& file);

/// As a 16-bit TIFF file, rounded and clipped.
void write_image(const std::filesystem::path& file, const Image& image);

}  // namespace fieldscope

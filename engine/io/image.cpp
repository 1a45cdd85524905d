#include "engine/io/image.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "engine/base/errors.h"
#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/gdal_dataset.h"
#include "engine/io/gdal_support.h"
#include "engine/io/im7.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

constexpr std::array<const char*, 5> drivers{"GTiff", "PNG", "BMP", "JPEG", nullptr};
/// Spares GDAL the listing of a folder of thousands of images.
constexpr std::array<const char*, 1> no_siblings{nullptr};

bool is_im7(const path& file) { return lower_case(file.extension().string()) == ".im7"; }

[[noreturn]] void fail_to_read(const path& file) {
  throw InputError(fmt::format("cannot read {} as an image: {}", file.string(), GdalScope::last_error()));
}

GDALDatasetUniquePtr open_page(const path& file, int page) {
  const std::string address = (page == 0 ? "" : fmt::format("GTIFF_DIR:{}:", page + 1)) + absolute(file).string();
  GDALDatasetUniquePtr dataset(GDALDataset::Open(address.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR,
                                                 drivers.data(), nullptr, no_siblings.data()));
  if (!dataset) fail_to_read(file);
  require_whole(*dataset, file);
  const ImageSize size{dataset->GetRasterXSize(), dataset->GetRasterYSize()};
  require_main_memory(sizeof(float) * static_cast<double>(size.area()) * std::min(dataset->GetRasterCount(), 3),
                      fmt::format("{}, with {} by {} pixels,", file.string(), size.columns, size.rows));
  return dataset;
}

Image read_band(const path& file, GDALRasterBand& band) {
  Image image({band.GetXSize(), band.GetYSize()});
  if (band.RasterIO(GF_Read, 0, 0, image.columns, image.rows, image.values.data(), image.columns, image.rows,
                    GDT_Float32, 0, 0, nullptr) != CE_None)
    fail_to_read(file);
  if (const GDALColorTable* palette = band.GetColorTable()) {
    for (float& value : image.values) {
      const GDALColorEntry* colour = palette->GetColorEntry(static_cast<int>(value));
      value = colour == nullptr ? 0 : static_cast<float>(colour->c1 + colour->c2 + colour->c3) / 3;
    }
  }
  return image;
}

Image read_page(const path& file, int page) {
  const GdalScope gdal;
  const GDALDatasetUniquePtr dataset = open_page(file, page);
  Image image = read_band(file, *dataset->GetRasterBand(1));
  if (dataset->GetRasterCount() >= 3) {
    const Image green = read_band(file, *dataset->GetRasterBand(2));
    const Image blue = read_band(file, *dataset->GetRasterBand(3));
    for (std::size_t i = 0; i < image.values.size(); ++i)
      image.values[i] = (image.values[i] + green.values[i] + blue.values[i]) / 3;
  }
  return image;
}

}  // namespace

bool is_image_file(const path& file) {
  const GdalScope gdal;
  return is_im7(file) ||
         GDALIdentifyDriverEx(absolute(file).c_str(), GDAL_OF_RASTER, drivers.data(), no_siblings.data()) != nullptr;
}

ImageFileInfo describe_image_file(const path& file) {
  require_readable(file);
  if (is_im7(file)) return describe_im7(file);
  const GdalScope gdal;
  const GDALDatasetUniquePtr dataset = open_page(file, 0);
  // Each page has a name and a description.
  return {{dataset->GetRasterXSize(), dataset->GetRasterYSize()},
          std::max(CSLCount(dataset->GetMetadata("SUBDATASETS")) / 2, 1)};
}

std::vector<Image> read_images(const path& file, std::span<const int> pages) {
  std::vector<Image> images;
  if (is_im7(file)) {
    images = read_im7(file, pages);
  } else {
    std::ranges::transform(pages, std::back_inserter(images), [&](int page) { return read_page(file, page); });
  }
  for (Image& image : images)
    std::ranges::replace_if(image.values, [](float value) { return !std::isfinite(value); }, 0.0F);
  return images;
}

Image read_image(const path& file) {
  require_readable(file);
  return std::move(read_images(file, std::array{0}).front());
}

void write_image(const path& file, const Image& image) {
  const GdalScope gdal;
  const GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      absolute(file).c_str(), image.columns, image.rows, 1, GDT_UInt16, nullptr));
  auto* const values = const_cast<float*>(image.values.data());
  if (!dataset ||
      dataset->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, image.columns, image.rows, values, image.columns, image.rows,
                                          GDT_Float32, 0, 0, nullptr) != CE_None ||
      dataset->Close() != CE_None)
    throw RunError(fmt::format("cannot write {}: {}", file.string(), GdalScope::last_error()));
}

}  // namespace fieldscope

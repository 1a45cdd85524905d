#include "engine/io/geotiff.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "engine/base/errors.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/io/files.h"
#include "engine/io/gdal_support.h"

namespace fieldscope {
namespace {

using std::filesystem::path;
using Storage = GeoTiffHeader::Storage;

constexpr int rows_in_a_strip = 64;

void describe(GDALDataset& dataset, const GeoTiffHeader& header) {
  const Grid& grid = header.grid;
  const OGRSpatialReference crs = grid.crs.empty() ? OGRSpatialReference() : parse_crs(grid.crs);
  if (header.placed) {
    dataset.SetGeoTransform(GDALGeoTransform(grid.corner.x, grid.column_step.x, grid.row_step.x, grid.corner.y,
                                             grid.column_step.y, grid.row_step.y));
    if (!crs.IsEmpty()) dataset.SetSpatialRef(&crs);
  }
  std::vector<gdal::GCP> points;
  points.reserve(header.control_points.size());
  for (const ControlPoint& point : header.control_points)
    points.emplace_back("", "", point.pixel.x, point.pixel.y, point.ground.x, point.ground.y, point.height);
  if (!points.empty()) dataset.SetGCPs(static_cast<int>(points.size()), gdal::GCP::c_ptr(points), &crs);
  for (const auto& [key, value] : header.metadata) dataset.SetMetadataItem(key.c_str(), value.c_str());
  GDALRasterBand& band = *dataset.GetRasterBand(1);
  band.SetNoDataValue(header.nodata);
  band.SetDescription(header.name.c_str());
  band.SetUnitType(header.unit.c_str());
}

/// `numbers` has two floats for each complex value.
void write_numbers(const path& file, const GeoTiffHeader& header, std::span<const float> numbers, GDALDataType type) {
  const GdalScope gdal;
  const auto require = [&](bool succeeded) {
    if (!succeeded) throw RunError(fmt::format("cannot write {}: {}", file.string(), GdalScope::last_error()));
  };
  // What other programs noted about an earlier file of this name would pass for this one's.
  for (const char* sidecar : {".aux.xml", ".ovr"}) remove(path(file.string() + sidecar));
  write_atomically(file, [&](const path& partial) {
    CPLStringList options{"BIGTIFF=IF_SAFER"};
    options.SetNameValue("BLOCKYSIZE", std::to_string(rows_in_a_strip).c_str());
    if (header.storage != Storage::plain) {
      for (const char* option : {"COMPRESS=DEFLATE", "ZLEVEL=1"}) options.AddString(option);
      // GDAL waits for ever for a thread that had no room to start.
      if (numbers.size() > 1'000'000 && free_main_memory() > 2'000'000'000)
        options.SetNameValue("NUM_THREADS", std::to_string(cpu_threads()).c_str());
    }
    const std::array stored_types{type, type, GDT_UInt32, GDT_Int8};
    const int columns = header.grid.columns;
    const GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        absolute(partial).c_str(), columns, header.grid.rows, 1, stored_types.at(static_cast<int>(header.storage)),
        options.List()));
    require(dataset != nullptr);
    describe(*dataset, header);

    // Whole strips bypass GDAL's cache, for which files that are written at once would contend.
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    const GDALDataType stored = band.GetRasterDataType();
    const std::size_t line = numbers.size() / header.grid.rows;
    std::vector<float> strip(line * rows_in_a_strip);
    std::vector<char> block(strip.size() * sizeof(float));
    for (int row = 0; row < header.grid.rows; row += rows_in_a_strip) {
      const int rows = std::min(rows_in_a_strip, header.grid.rows - row);
      std::ranges::transform(numbers.subspan(row * line, rows * line), strip.begin(),
                             [nodata = header.nodata](float value) { return std::isnan(value) ? nodata : value; });
      GDALCopyWords64(strip.data(), type, GDALGetDataTypeSizeBytes(type), block.data(), stored,
                      GDALGetDataTypeSizeBytes(stored), static_cast<GPtrDiff_t>(columns) * rows);
      require(band.WriteBlock(0, row / rows_in_a_strip, block.data()) == CE_None);
    }
    require(dataset->Close() == CE_None);
  });
}

}  // namespace

void write_geotiff(const path& file, const GeoTiffHeader& header, std::span<const float> values) {
  write_numbers(file, header, values, GDT_Float32);
}

void write_geotiff(const path& file, const GeoTiffHeader& header, std::span<const std::complex<float>> values) {
  write_numbers(file, header, {reinterpret_cast<const float*>(values.data()), 2 * values.size()}, GDT_CFloat32);
}

}  // namespace fieldscope

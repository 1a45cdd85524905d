#include "engine/io/raster.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/gdal_support.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

GDALDatasetUniquePtr open_dataset(const std::string& name) {
  GDALDatasetUniquePtr dataset(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
  if (!dataset) throw InputError(fmt::format("cannot read {} as a raster: {}", name, GdalScope::last_error()));
  return dataset;
}

GDALDatasetUniquePtr open_variable(const path& file, const std::vector<std::string>& wanted) {
  GDALDatasetUniquePtr dataset = open_dataset(absolute(file));
  if (dataset->GetRasterCount() > 0) return dataset;
  for (const std::string& variable : wanted) {
    for (int number = 1;; ++number) {
      const char* name = dataset->GetMetadataItem(fmt::format("SUBDATASET_{}_NAME", number).c_str(), "SUBDATASETS");
      if (name == nullptr) break;
      const std::string lower = lower_case(name);
      if (lower.ends_with(":" + variable) || lower.ends_with("/" + variable)) return open_dataset(name);
    }
  }
  throw InputError(fmt::format("{} has several variables, and none is named {}", file.string(), joined(wanted)));
}

std::string metadata(GDALRasterBand& band, const char* key) {
  const char* item = band.GetMetadataItem(key);
  return item == nullptr ? "" : lower_case(item);
}

Raster describe(const path& file, GDALDataset& dataset, int coarsen) {
  GDALGeoTransform transform;
  if (dataset.GetGeoTransform(transform) != CE_None) {
    throw InputError(file.string() + " does not say where its pixels lie or how large they are; georeference it");
  }
  GDALRasterBand& band = *dataset.GetRasterBand(1);
  const OGRSpatialReference* crs = dataset.GetSpatialRef();
  const std::string variable = metadata(band, "NETCDF_VARNAME");
  const std::string positive = metadata(band, "positive");
  return {
      .columns = dataset.GetRasterXSize() / coarsen,
      .rows = dataset.GetRasterYSize() / coarsen,
      .corner = {transform[0], transform[3]},
      .column_step = Point{transform[1], transform[4]} * coarsen,
      .row_step = Point{transform[2], transform[5]} * coarsen,
      .crs = crs == nullptr ? "" : wkt_of(*crs),
      .name = variable.empty() ? band.GetDescription() : variable,
      .unit = band.GetUnitType(),
      .positive_down = positive == "down",
  };
}

/// Each value is the mean of those pixels of its block that have data. GDAL's own averaging rounds integer bands.
std::vector<float> read_values(const path& file, GDALRasterBand& band, const Raster& raster,
                               const RasterRequest& request) {
  const int coarsen = request.coarsen;
  const int width = raster.columns * coarsen;
  std::vector<double> line(width);
  std::vector<std::uint8_t> mask(width);
  const auto read_line = [&](GDALRasterBand& from, int row, void* to, GDALDataType type) {
    if (from.RasterIO(GF_Read, 0, row, width, 1, to, width, 1, type, 0, 0, nullptr) == CE_None) return;
    throw InputError(fmt::format("cannot read {}: {}", file.string(), GdalScope::last_error()));
  };
  const double scale = band.GetScale();
  const double offset = band.GetOffset();
  std::vector<float> values;
  for (int row = 0; row < raster.rows; ++row) {
    std::vector<double> sums(raster.columns);
    std::vector<double> counts(raster.columns);
    for (int part = 0; part < coarsen; ++part) {
      read_line(band, row * coarsen + part, line.data(), GDT_Float64);
      read_line(*band.GetMaskBand(), row * coarsen + part, mask.data(), GDT_Byte);
      for (int i = 0; i < width; ++i) {
        if (mask[i] == 0 || std::isnan(line[i]) || (request.is_missing && request.is_missing(line[i] * scale + offset)))
          continue;
        sums[i / coarsen] += line[i] * scale + offset;
        ++counts[i / coarsen];
      }
    }
    for (int column = 0; column < raster.columns; ++column)
      values.push_back(static_cast<float>(sums[column] / counts[column]));
  }
  return values;
}

}  // namespace

bool is_raster(const path& file) {
  const GdalScope gdal;
  const std::scoped_lock lock(netcdf_mutex());
  return GDALIdentifyDriverEx(absolute(file).c_str(), GDAL_OF_RASTER, nullptr, nullptr) != nullptr;
}

Raster read_raster(const path& file, const RasterRequest& request) {
  const GdalScope gdal;
  const std::scoped_lock lock(netcdf_mutex());
  const GDALDatasetUniquePtr dataset = open_variable(file, request.variables);
  Raster raster = describe(file, *dataset, request.coarsen);
  if (request.approve) request.approve(raster);

  raster.values = read_values(file, *dataset->GetRasterBand(1), raster, request);
  return raster;
}

void write_geotiff(const path& file, Raster raster) {
  constexpr float nodata = -9999;
  std::ranges::replace_if(raster.values, [](float value) { return std::isnan(value); }, nodata);
  const GdalScope gdal;
  const auto require = [&](bool succeeded) {
    if (!succeeded) throw RunError(fmt::format("cannot write {}: {}", file.string(), GdalScope::last_error()));
  };
  write_atomically(file, [&](const path& partial) {
    const std::array<const char*, 6> options{"COMPRESS=DEFLATE", "ZLEVEL=1", "TILED=YES", "NUM_THREADS=ALL_CPUS",
                                             "BIGTIFF=IF_SAFER"};
    GDALDriver& driver = *GetGDALDriverManager()->GetDriverByName("GTiff");
    const GDALDatasetUniquePtr dataset(
        driver.Create(absolute(partial).c_str(), raster.columns, raster.rows, 1, GDT_Float32, options.data()));
    require(dataset != nullptr);
    dataset->SetGeoTransform(GDALGeoTransform(raster.corner.x, raster.column_step.x, raster.row_step.x, raster.corner.y,
                                              raster.column_step.y, raster.row_step.y));
    if (!raster.crs.empty()) dataset->SetProjection(wkt_of(parse_crs(raster.crs)).c_str());
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    band.SetNoDataValue(nodata);
    band.SetDescription(raster.name.c_str());
    band.SetUnitType(raster.unit.c_str());
    require(band.RasterIO(GF_Write, 0, 0, raster.columns, raster.rows, raster.values.data(), raster.columns,
                          raster.rows, GDT_Float32, 0, 0, nullptr) == CE_None);
    require(dataset->Close() == CE_None);
  });
}

}  // namespace fieldscope

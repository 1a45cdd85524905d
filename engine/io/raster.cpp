#include "engine/io/raster.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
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
  std::vector<std::string> addresses;
  std::vector<std::string> names;
  CSLConstList listing = dataset->GetMetadata("SUBDATASETS");
  while (const char* address =
             CSLFetchNameValue(listing, fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str())) {
    const std::string& whole = addresses.emplace_back(address);
    names.push_back(lower_case(whole.substr(whole.find_last_of(":/") + 1)));
  }
  for (const std::string& variable : wanted) {
    const auto found = std::ranges::find(names, lower_case(variable));
    if (found != names.end()) return open_dataset(addresses[found - names.begin()]);
  }
  throw InputError(fmt::format("{} has the variables {}; say which to read", file.string(), joined(names)));
}

std::string metadata(GDALRasterBand& band, const char* key) {
  const char* item = band.GetMetadataItem(key);
  return item == nullptr ? "" : item;
}

/// GDAL takes a NetCDF variable's last dimension for x, in metres, whatever the file says. Returns the size of its
/// unit.
double checked_netcdf_axes(const path& file, const std::string& variable) {
  const GDALDatasetUniquePtr arrays(GDALDataset::Open(absolute(file).c_str(), GDAL_OF_MULTIDIM_RASTER));
  const auto array = arrays ? arrays->GetRootGroup()->ResolveMDArray(variable, "/") : nullptr;
  if (!array || array->GetDimensionCount() < 2) return 1;
  const GDALDimension& across = *array->GetDimensions().back();
  if (const std::string name = lower_case(across.GetName()); name == "y" || name.starts_with("lat")) {
    throw InputError(fmt::format("{} stores {} as (x, y); transpose it to (y, x)", file.string(), variable));
  }
  const auto positions = across.GetIndexingVariable();
  return positions ? unit_size(positions->GetUnit(), "m").value_or(1) : 1;
}

/// A vertical coordinate system gives the direction and the unit of heights.
void describe_heights(Raster& raster, GDALRasterBand& band, const OGRSpatialReference* crs) {
  OGRAxisOrientation direction = OAO_Other;
  const char* unit = "";
  if (crs != nullptr && crs->IsVertical() != 0) {
    crs->GetAxis(nullptr, 2, &direction);
    crs->GetTargetLinearUnits("VERT_CS", &unit);
  }
  raster.unit = *band.GetUnitType() != 0 ? band.GetUnitType() : unit;
  const std::string positive = lower_case(metadata(band, "positive"));
  const bool called_depth =
      lower_case(raster.name) == "depth" || metadata(band, "standard_name").starts_with("sea_floor_depth");
  raster.positive_down = positive.empty() ? direction == OAO_Down || called_depth : positive == "down";
}

Raster describe(const path& file, GDALDataset& dataset, const RasterRequest& request) {
  GDALGeoTransform transform;
  if (dataset.GetGeoTransform(transform) != CE_None) {
    throw InputError(file.string() + " does not say where its pixels lie or how large they are; georeference it");
  }
  GDALRasterBand& band = *dataset.GetRasterBand(1);
  const OGRSpatialReference stated = request.crs.empty() ? OGRSpatialReference() : parse_crs(request.crs);
  const OGRSpatialReference* crs = stated.IsVertical() != 0 ? &stated : dataset.GetSpatialRef();
  const std::string variable = metadata(band, "NETCDF_VARNAME");
  const double axis_unit = variable.empty() ? 1 : checked_netcdf_axes(file, variable);
  const double scale = dataset.GetSpatialRef() == nullptr && stated.IsEmpty() ? axis_unit : 1;
  Raster raster{
      .columns = dataset.GetRasterXSize() / request.coarsen,
      .rows = dataset.GetRasterYSize() / request.coarsen,
      .corner = Point{transform[0], transform[3]} * scale,
      .column_step = Point{transform[1], transform[4]} * (scale * request.coarsen),
      .row_step = Point{transform[2], transform[5]} * (scale * request.coarsen),
      .crs = crs == nullptr ? "" : wkt_of(*crs),
      .name = variable.empty() ? band.GetDescription() : variable,
  };
  describe_heights(raster, band, crs);
  return raster;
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
  Raster raster = describe(file, *dataset, request);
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
  // What other programs noted about an earlier file of this name would pass for this one's.
  for (const char* sidecar : {".aux.xml", ".ovr"}) remove(path(file.string() + sidecar));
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

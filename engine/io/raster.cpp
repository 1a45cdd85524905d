#include "engine/io/raster.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "engine/base/errors.h"
#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/io/gdal_dataset.h"
#include "engine/io/gdal_support.h"
#include "engine/io/geotiff.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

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
  const std::optional<Grid> pixels = grid_of(dataset);
  if (!pixels) {
    throw InputError(file.string() + " does not say where its pixels lie or how large they are; georeference it");
  }
  GDALRasterBand& band = *dataset.GetRasterBand(1);
  const OGRSpatialReference stated = request.crs.empty() ? OGRSpatialReference() : parse_crs(request.crs);
  const OGRSpatialReference* crs = stated.IsVertical() != 0 ? &stated : dataset.GetSpatialRef();
  const std::string variable = metadata(band, "NETCDF_VARNAME");
  const double axis_unit = variable.empty() ? 1 : checked_netcdf_axes(file, variable);
  const double scale = dataset.GetSpatialRef() == nullptr && stated.IsEmpty() ? axis_unit : 1;
  Raster raster{
      .grid = {.columns = pixels->columns,
               .rows = pixels->rows,
               .corner = pixels->corner * scale,
               .column_step = pixels->column_step * scale,
               .row_step = pixels->row_step * scale,
               .crs = crs == nullptr ? "" : wkt_of(*crs)},
      .name = variable.empty() ? band.GetDescription() : variable,
  };
  describe_heights(raster, band, crs);
  return raster;
}

void narrow(Grid& grid, const RasterPart& part) {
  grid.columns = part.window.columns / part.coarsen;
  grid.rows = part.window.rows / part.coarsen;
  grid.corner = grid.corner + grid.column_step * part.window.column + grid.row_step * part.window.row;
  grid.column_step = grid.column_step * part.coarsen;
  grid.row_step = grid.row_step * part.coarsen;
}

/// Each value is the mean of those pixels of its block that have data. GDAL's own averaging rounds integer bands.
std::vector<float> read_values(const path& file, GDALRasterBand& band, const Raster& raster, const RasterPart& wanted,
                               const RasterRequest& request) {
  const int coarsen = wanted.coarsen;
  const int width = raster.grid.columns * coarsen;
  std::vector<double> line(width);
  std::vector<std::uint8_t> mask(width);
  const auto read_line = [&](GDALRasterBand& from, int row, void* to, GDALDataType type) {
    if (from.RasterIO(GF_Read, wanted.window.column, wanted.window.row + row, width, 1, to, width, 1, type, 0, 0,
                      nullptr) == CE_None)
      return;
    throw InputError(fmt::format("cannot read {}, which may be cut short: {}", file.string(), GdalScope::last_error()));
  };
  const double scale = band.GetScale();
  const double offset = band.GetOffset();
  std::vector<float> values;
  values.reserve(raster.grid.size());
  for (int row = 0; row < raster.grid.rows; ++row) {
    if (request.before_row) request.before_row();
    std::vector<double> sums(raster.grid.columns);
    std::vector<double> counts(raster.grid.columns);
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
    for (int column = 0; column < raster.grid.columns; ++column)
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
  const RasterPart part = request.choose_part
                              ? request.choose_part(raster.grid)
                              : RasterPart{{0, 0, raster.grid.columns, raster.grid.rows}, request.coarsen};
  narrow(raster.grid, part);
  if (request.approve) request.approve(raster);

  require_main_memory(sizeof(float) * static_cast<double>(raster.grid.size()) + 25.0 * part.window.columns,
                      fmt::format("{}, with {} by {} pixels,", file.string(), raster.grid.columns, raster.grid.rows));
  raster.values = read_values(file, *dataset->GetRasterBand(1), raster, part, request);
  return raster;
}

void write_geotiff(const path& file, const Raster& raster) {
  write_geotiff(file,
                {.grid = raster.grid,
                 .name = raster.name,
                 .unit = raster.unit,
                 .storage = GeoTiffHeader::Storage::compressed,
                 .nodata = -9999},
                raster.values);
}

}  // namespace fieldscope

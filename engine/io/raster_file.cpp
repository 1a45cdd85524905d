#include "engine/io/raster_file.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/gdal_dataset.h"
#include "engine/io/gdal_support.h"

namespace fieldscope {
namespace {

constexpr float missing = std::numeric_limits<float>::quiet_NaN();

Band describe(GDALRasterBand& band) {
  const GDALDataType type = band.GetRasterDataType();
  const bool whole = GDALDataTypeIsInteger(type) != 0 && band.GetScale() == 1;
  Band described{SampleType::real, band.GetDescription(), band.GetUnitType()};
  if (whole) described.type = type == GDT_Byte ? SampleType::byte : SampleType::integer;
  if (GDALDataTypeIsComplex(type) != 0) described.type = whole ? SampleType::complex_integer : SampleType::complex;
  int has_nodata = 0;
  if (const double nodata = band.GetNoDataValue(&has_nodata); has_nodata != 0) described.nodata = nodata;
  return described;
}

/// ISCE gives images in radar geometry steps of one degree, or of as many as they have looks.
bool only_counts_pixels(const Grid& grid, GDALDataset& dataset) {
  const std::string_view driver = dataset.GetDriverName();
  const OGRSpatialReference* crs = dataset.GetSpatialRef();
  if ((driver == "ISCE" || driver == "VRT") && crs != nullptr && crs->IsGeographic() != 0) return grid.row_step.y >= 1;
  return grid.column_step == Point{1, 0} && grid.row_step == Point{0, 1} && driver != "netCDF";
}

std::string raw_vrt(const std::filesystem::path& file, const RawLayout& layout) {
  constexpr std::array type_names{"Byte", "Int16", "Float32", "CInt16", "CFloat32"};
  const std::unique_ptr<char, void (*)(void*)> name(CPLEscapeString(absolute(file).c_str(), -1, CPLES_XML), VSIFree);
  const std::size_t line = bytes_of(layout.type) * layout.columns;
  std::string text = fmt::format(R"(<VRTDataset rasterXSize="{}" rasterYSize="{}">)", layout.columns, layout.rows);
  for (int band = 0; band < layout.bands; ++band) {
    text += fmt::format(R"(<VRTRasterBand dataType="{}" band="{}" subClass="VRTRawRasterBand">)"
                        R"(<SourceFilename relativeToVRT="0">{}</SourceFilename><ImageOffset>{}</ImageOffset>)"
                        R"(<LineOffset>{}</LineOffset><ByteOrder>{}</ByteOrder></VRTRasterBand>)",
                        type_names.at(static_cast<int>(layout.type)), band + 1, name.get(), band * line,
                        layout.bands * line, layout.big_endian ? "MSB" : "LSB");
  }
  return text + "</VRTDataset>";
}

bool is_nodata(float value, float nodata) { return value == nodata || std::isinf(value); }
bool is_nodata(std::complex<float> value, float nodata) {
  return value.real() == nodata && (value.imag() == nodata || value.imag() == 0);
}

/// Reads a window that lies inside the band into lines that are `stride` values apart.
template <class T>
bool read_window(GDALRasterBand& band, float nodata, const PixelWindow& part, T* values, std::size_t stride) {
  const auto fetch = [&](GDALRasterBand& from, auto* to, GDALDataType type, std::size_t line) {
    return from.RasterIO(GF_Read, part.column, part.row, part.columns, part.rows, to, part.columns, part.rows, type, 0,
                         static_cast<GSpacing>(line) * GDALGetDataTypeSizeBytes(type), nullptr) == CE_None;
  };
  if (!fetch(band, values, std::is_same_v<T, float> ? GDT_Float32 : GDT_CFloat32, stride)) return false;
  const bool has_mask = (band.GetMaskFlags() & (GMF_ALL_VALID | GMF_NODATA)) == 0;
  std::vector<std::uint8_t> mask(static_cast<std::size_t>(has_mask ? part.rows : 1) * part.columns, 1);
  if (has_mask && !fetch(*band.GetMaskBand(), mask.data(), GDT_Byte, part.columns)) return false;

  const auto scale = static_cast<float>(band.GetScale());
  const auto offset = static_cast<float>(band.GetOffset());
  for (std::size_t row = 0; std::cmp_less(row, part.rows); ++row) {
    T* const line = values + row * stride;
    const std::uint8_t* const valid = &mask[has_mask ? row * part.columns : 0];
    for (int i = 0; i < part.columns; ++i)
      line[i] = valid[i] == 0 || is_nodata(line[i], nodata) ? missing : line[i] * scale + offset;
  }
  return true;
}

}  // namespace

std::optional<double> number_in(const Metadata& metadata, std::string_view key) {
  const auto found = metadata.find(key);
  return found == metadata.end() ? std::nullopt : parse_number(trimmed(found->second));
}

std::size_t bytes_of(SampleType raw_type) { return std::array{1, 2, 4, 4, 8}.at(static_cast<int>(raw_type)); }

RasterFile::RasterFile(std::filesystem::path name, const std::vector<std::string>& variables) : file(std::move(name)) {
  require_readable(file);
  const GdalScope gdal;
  const std::scoped_lock lock(netcdf_mutex());
  const GDALDatasetUniquePtr dataset = open_variable(file, variables);
  parts = parts_of(*dataset);
  address_ = dataset->GetDescription();
  driver_ = dataset->GetDriverName();
  dataset->GetRasterBand(1)->GetBlockSize(nullptr, &block_rows_);

  const std::optional<Grid> found = grid_of(*dataset);
  placed = found && !only_counts_pixels(*found, *dataset);
  grid = placed ? *found : Grid{dataset->GetRasterXSize(), dataset->GetRasterYSize()};
  if (const OGRSpatialReference* crs = placed ? dataset->GetSpatialRef() : dataset->GetGCPSpatialRef())
    grid.crs = wkt_of(*crs);
  for (const GDAL_GCP& point : std::span(dataset->GetGCPs(), placed ? 0 : dataset->GetGCPCount()))
    control_points.push_back({{point.dfGCPPixel, point.dfGCPLine}, {point.dfGCPX, point.dfGCPY}, point.dfGCPZ});

  for (GDALRasterBand* band : dataset->GetBands()) bands.push_back(describe(*band));
  for (const char* domain : {"", "ROI_PAC", "ISCE"}) {
    for (const std::string_view item : CPLStringList(CSLConstList{dataset->GetMetadata(domain)}))
      metadata.emplace(item.substr(0, item.find('=')), item.substr(item.find('=') + 1));
  }
}

RasterFile::RasterFile(std::filesystem::path name, const RawLayout& layout)
    : file(std::move(name)),
      parts{file},
      grid{layout.columns, layout.rows},
      bands(layout.bands, Band{layout.type}),
      address_(raw_vrt(file, layout)),
      driver_("VRT"),
      raw_(true) {}

template <class T>
void RasterFile::read_strips(int band, const PixelWindow& window, std::span<T> values) const {
  const int left = std::max(window.column, 0);
  const int top = std::max(window.row, 0);
  const int columns = std::min(window.column + window.columns, grid.columns) - left;
  const int bottom = std::min(window.row + window.rows, grid.rows);
  if (columns < window.columns || bottom - top < window.rows) std::ranges::fill(values, missing);
  if (columns <= 0 || bottom <= top) return;

  const auto nodata = static_cast<float>(bands.at(band).nodata.value_or(missing));
  const int strip_rows = block_rows_ * std::max(1, (1 << 20) / block_rows_ / columns);
  const auto read_some = [&](std::int64_t first, std::int64_t end) {
    const GdalScope gdal;
    const CPLConfigOptionSetter uncached("GTIFF_DIRECT_IO", "YES", false);
    const CPLConfigOptionSetter own_vrt("GDAL_VRT_RAWRASTERBAND_ALLOWED_SOURCE", raw_ ? "ALL" : nullptr, false);
    const GDALDatasetUniquePtr dataset = open_dataset(address_, driver_.c_str());
    for (auto strip = static_cast<int>(first) + top / strip_rows; strip < end + top / strip_rows; ++strip) {
      const int row = std::max(top, strip * strip_rows);
      const PixelWindow part{left, row, columns, std::min(bottom, (strip + 1) * strip_rows) - row};
      T* const start = &values[static_cast<std::size_t>(row - window.row) * window.columns + left - window.column];
      if (!read_window(*dataset->GetRasterBand(band + 1), nodata, part, start, window.columns))
        throw InputError(
            fmt::format("cannot read {}, which may be cut short: {}", file.string(), GdalScope::last_error()));
      dataset->FlushCache();
    }
  };
  const int strips = (bottom - 1) / strip_rows - top / strip_rows + 1;
  if (raw_ || driver_ == "GTiff" || driver_ == "ENVI" || driver_ == "ISCE" || driver_ == "ROI_PAC") {
    parallel_ranges(strips, 1, read_some);
  } else {
    const std::scoped_lock lock(netcdf_mutex());
    read_some(0, strips);
  }
}

void RasterFile::read(int band, const PixelWindow& window, std::span<float> values) const {
  read_strips(band, window, values);
}

void RasterFile::read(int band, const PixelWindow& window, std::span<std::complex<float>> values) const {
  read_strips(band, window, values);
}

}  // namespace fieldscope

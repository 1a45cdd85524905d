#include "engine/io/gdal_dataset.h"

#include <algorithm>
#include <array>
#include <set>

#include <cpl_minixml.h>
#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/input_trail.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/gdal_support.h"
#include "engine/io/netcdf_header.h"

namespace fieldscope {
namespace {

/// Only the netCDF driver finds the map of an HDF5 variable, such as NISAR's. One without a map it would turn over.
GDALDatasetUniquePtr with_its_map(GDALDatasetUniquePtr dataset, const std::filesystem::path& file,
                                  const std::string& variable) {
  if (!std::string_view(dataset->GetDriverName()).starts_with("HDF5") || grid_of(*dataset)) return dataset;
  const std::string address = fmt::format(R"(NETCDF:"{}":/{})", absolute(file).string(), variable);
  GDALDatasetUniquePtr mapped(GDALDataset::Open(address.c_str(), GDAL_OF_RASTER));
  return mapped && grid_of(*mapped) ? std::move(mapped) : std::move(dataset);
}

std::vector<std::filesystem::path> own_parts_of(GDALDataset& dataset) {
  std::vector<std::filesystem::path> parts;
  for (std::error_code ignored; const std::string_view part : CPLStringList(dataset.GetFileList())) {
    if (!part.ends_with(".aux.xml") && !part.ends_with(".ovr") && std::filesystem::is_regular_file(part, ignored))
      parts.emplace_back(part);
  }
  return parts;
}

std::filesystem::path largest_part_of(GDALDataset& dataset) {
  const std::vector parts = own_parts_of(dataset);
  return parts.empty() ? "" : std::ranges::max(parts, {}, [](const auto& part) { return file_size(part); });
}

/// Calls `visit(dataset, file)` for each raster that a VRT draws on, however indirectly.
void for_each_source(GDALDataset& dataset,
                     const std::function<void(GDALDataset&, const std::filesystem::path&)>& visit) {
  std::set<std::filesystem::path> seen{dataset.GetDescription()};
  const auto visit_below = [&](this const auto& self, GDALDataset& outer) -> void {
    if (std::string_view(outer.GetDriverName()) != "VRT") return;
    for (const std::filesystem::path& file : own_parts_of(outer)) {
      if (!seen.insert(weakly_canonical(file)).second) continue;
      require_sound_netcdf(file);
      const GDALDatasetUniquePtr source(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
      if (!source) continue;
      visit(*source, file);
      self(*source);
    }
  };
  visit_below(dataset);
}

void require_raw_bands_whole(GDALDataset& vrt, const std::filesystem::path& file) {
  const CSLConstList text = vrt.GetMetadata("xml:VRT");
  const CPLXMLTreeCloser tree(text == nullptr ? nullptr : CPLParseXMLString(*text));
  for (const CPLXMLNode* band = tree ? tree->psChild : nullptr; band != nullptr; band = band->psNext) {
    if (std::string_view(CPLGetXMLValue(band, "subClass", "")) != "VRTRawRasterBand") continue;
    const auto bytes = [&](const char* key) { return std::max(0.0, CPLAtof(CPLGetXMLValue(band, key, "0"))); };
    require_length(file.parent_path() / CPLGetXMLValue(band, "SourceFilename", ""),
                   bytes("ImageOffset") + bytes("LineOffset") * (vrt.GetRasterYSize() - 1) +
                       bytes("PixelOffset") * (vrt.GetRasterXSize() - 1) + 1);
  }
}

double end_of_last_tiff_block(GDALRasterBand& band) {
  int columns = 1;
  int rows = 1;
  band.GetBlockSize(&columns, &rows);
  const auto figure = [&](std::string_view name) {
    const std::string key =
        fmt::format("BLOCK_{}_{}_{}", name, (band.GetXSize() - 1) / columns, (band.GetYSize() - 1) / rows);
    const char* text = band.GetMetadataItem(key.c_str(), "TIFF");
    return text == nullptr ? 0 : parse_number(text).value_or(0);
  };
  return figure("OFFSET") + figure("SIZE");
}

void require_own_files_whole(GDALDataset& dataset, const std::filesystem::path& file) {
  GDALDataset::RawBinaryLayout layout;
  if (std::string_view(dataset.GetDriverName()) == "GTiff") {
    require_length(file, end_of_last_tiff_block(*dataset.GetRasterBand(dataset.GetRasterCount())));
  } else if (std::string_view(dataset.GetDriverName()) == "VRT") {
    require_raw_bands_whole(dataset, file);
  } else if (dataset.GetRawBinaryLayout(layout)) {
    require_length(
        layout.osRawFilename.empty() ? largest_part_of(dataset) : std::filesystem::path(layout.osRawFilename),
        static_cast<double>(layout.nImageOffset) + 1.0 * dataset.GetRasterXSize() * dataset.GetRasterYSize() *
                                                       dataset.GetRasterCount() *
                                                       GDALGetDataTypeSizeBytes(layout.eDataType));
  }
}

}  // namespace

GDALDatasetUniquePtr open_dataset(const std::string& address, const char* driver) {
  // GMT does not say that the x and y of a grid are its axes.
  const CPLConfigOptionSetter any_axes("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS",
                                       address.ends_with(".grd") ? "YES" : "NO", true);
  const std::array<const char*, 2> drivers{driver, nullptr};
  GDALDatasetUniquePtr dataset(GDALDataset::Open(address.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR,
                                                 driver == nullptr ? nullptr : drivers.data()));
  if (!dataset) throw InputError(fmt::format("cannot read {} as a raster: {}", address, GdalScope::last_error()));
  return dataset;
}

GDALDatasetUniquePtr open_variable(const std::filesystem::path& file, const std::vector<std::string>& wanted) {
  require_sound_netcdf(file);
  GDALDatasetUniquePtr dataset = open_dataset(absolute(file));
  require_whole(*dataset, file);
  std::ranges::for_each(parts_of(*dataset), InputTrail::note);
  if (dataset->GetRasterCount() > 0) return dataset;
  std::vector<std::string> addresses;
  std::vector<std::string> names;
  CSLConstList listing = dataset->GetMetadata("SUBDATASETS");
  while (const char* address =
             CSLFetchNameValue(listing, fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str())) {
    const std::string& whole = addresses.emplace_back(address);
    names.push_back(whole.substr(whole.find_first_not_of('/', whole.rfind(':') + 1)));
  }
  for (const std::string& variable : wanted) {
    const std::string ending = lower_case(variable.starts_with('/') ? variable : "/" + variable);
    const auto found =
        std::ranges::find_if(names, [&](const auto& name) { return lower_case("/" + name).ends_with(ending); });
    if (found != names.end()) return with_its_map(open_dataset(addresses[found - names.begin()]), file, *found);
  }
  throw InputError(fmt::format("{} has the variables {}; say which to read", file.string(), joined(names)));
}

std::vector<std::filesystem::path> parts_of(GDALDataset& dataset) {
  std::vector parts = own_parts_of(dataset);
  for_each_source(dataset,
                  [&](GDALDataset& source, const auto& /*file*/) { parts.append_range(own_parts_of(source)); });
  return parts;
}

void require_whole(GDALDataset& dataset, const std::filesystem::path& file) {
  require_own_files_whole(dataset, file);
  for_each_source(dataset, require_own_files_whole);
}

std::optional<Grid> grid_of(GDALDataset& dataset) {
  GDALGeoTransform transform;
  if (dataset.GetGeoTransform(transform) != CE_None) return {};
  return Grid{dataset.GetRasterXSize(),
              dataset.GetRasterYSize(),
              {transform[0], transform[3]},
              {transform[1], transform[4]},
              {transform[2], transform[5]}};
}

}  // namespace fieldscope

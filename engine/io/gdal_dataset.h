#pragma once

// Shared by the readers of rasters. Call these with a `GdalScope` and the `netcdf_mutex`.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <gdal_priv.h>

#include "engine/base/geometry.h"

namespace fieldscope {

/// `driver` may name the only one to try. Throws an InputError.
GDALDatasetUniquePtr open_dataset(const std::string& address, const char* driver = nullptr);

/// A file's own bands, or else the first of its variables whose name or path ends in one of `wanted`.
GDALDatasetUniquePtr open_variable(const std::filesystem::path& file, const std::vector<std::string>& wanted);

/// All files that it is read from, without the statistics and overviews that a viewer leaves beside them.
std::vector<std::filesystem::path> parts_of(GDALDataset& dataset);

/// Throws an InputError if `file`, or the one that holds its values, is cut short. GDAL would read zeros from some.
void require_whole(GDALDataset& dataset, const std::filesystem::path& file);

/// Without its coordinate system. Nothing if the file does not say where its pixels lie.
std::optional<Grid> grid_of(GDALDataset& dataset);

}  // namespace fieldscope

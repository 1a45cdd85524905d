#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/base/date.h"
#include "engine/run/result_folder.h"
#include "engine/run/sampler.h"

namespace fieldscope {

// Angles are exported in degrees, from 0 to 360.

/// Writes the saved frames of a scene on one mesh as a UGRID series. Fields that are not instant come from `last`.
void export_ugrid(const std::filesystem::path& file, const std::string& title, const ResultFolder& results,
                  const Scene& scene, const Frame& last, std::optional<Date> start);

/// Writes what one frame has on a mesh.
void export_ugrid(const std::filesystem::path& file, const Executor& exec, const Scene& scene, const Frame& frame,
                  Mesh mesh);

/// Writes a field as a north-up GeoTIFF, in which each pixel has the value of the cell under its centre.
void export_geotiff(const std::filesystem::path& file, Sampler& sampler, const Scene& scene, const Frame& frame,
                    const std::string& field, const PixelGrid& grid, int stratum = 0);

/// Square pixels of that size over a box, with their corners on its multiples.
PixelGrid grid_over(const Box& box, double pixel);

}  // namespace fieldscope

#include "engine/unwrap/input/stack.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "engine/io/projection.h"
#include "engine/unwrap/input/grids.h"

namespace fieldscope::unwrap {

PixelWindow Stack::window_of(const Source& source, const Pair& pair) const {
  // Unless both are on a map, a file has the very pixels of its pair's interferogram.
  const Point first = (placed && source.raster.placed ? source : pair.signal).raster.grid.to_pixel(input_grid.corner);
  return {static_cast<int>(std::lrint(first.x)), static_cast<int>(std::lrint(first.y)), input_grid.columns,
          input_grid.rows};
}

GeoTiffHeader Stack::header_of(const Pair& pair) const {
  GeoTiffHeader header{grid, placed, pair.signal.raster.control_points, pair.signal.raster.metadata};
  for (ControlPoint& point : header.control_points) point.pixel = grid.to_pixel(point.pixel);
  // These describe the input's values, and not the pair.
  std::erase_if(header.metadata,
                [](const auto& item) { return item.first == "DATA_UNITS" || item.first.contains('#'); });
  for (const auto& [key, factor] : {std::pair{"ALOOKS", looks.rows},
                                    {"AZIMUTH_PIXEL_SIZE", looks.rows},
                                    {"RLOOKS", looks.columns},
                                    {"RANGE_PIXEL_SIZE", looks.columns}}) {
    if (const std::optional<double> given = number_in(header.metadata, key))
      header.metadata[key] = fmt::format("{}", *given * factor);
  }
  return header;
}

Stack survey(const InputSettings& settings) {
  Stack stack{open_pairs(settings)};
  require_aligned(stack.pairs);
  stack.placed = stack.pairs.front().signal.raster.placed;
  stack.input_grid = common_grid(stack.pairs, settings.crop);
  if (stack.placed && stack.input_grid.crs.empty() && looks_like_degrees(stack.input_grid))
    stack.input_grid.crs = crs_as_wkt("EPSG:4326");
  if (!settings.crs.empty()) stack.input_grid.crs = blaming("input.crs", [&] { return crs_as_wkt(settings.crs); });
  stack.looks = {settings.looks_down, settings.looks_across};
  stack.grid = multilooked(stack.input_grid, settings);
  return stack;
}

std::vector<std::filesystem::path> files_of(std::span<const Pair> pairs) {
  std::vector<std::filesystem::path> files;
  for (const Pair& pair : pairs) {
    for (const std::optional<Source>& source :
         {std::optional(pair.signal), pair.secondary, pair.coherence, pair.mask}) {
      if (source) files.append_range(source->raster.parts);
      if (source && source->imaginary) files.append_range(source->imaginary->parts);
    }
  }
  return files;
}

}  // namespace fieldscope::unwrap

#include "engine/unwrap/input/grids.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/io/projection.h"

namespace fieldscope::unwrap {
namespace {

void require_fit(const RasterFile& raster, const RasterFile& model) {
  const Grid& grid = raster.grid;
  const auto refuse = [&](const std::string& why, std::string_view advice) {
    throw InputError(
        fmt::format("{} does not fit {}: {}{}", raster.file.string(), model.file.filename().string(), why, advice));
  };
  if (!raster.placed || !model.placed) {
    if (grid.columns != model.grid.columns || grid.rows != model.grid.rows)
      refuse(fmt::format("it has {} by {} pixels, against {} by {}", grid.columns, grid.rows, model.grid.columns,
                         model.grid.rows),
             "");
    return;
  }
  constexpr std::string_view resample = "; resample it to the same grid, with gdalwarp for example";
  if (!same_crs(grid.crs, model.grid.crs)) refuse("its coordinate system is another", resample);
  const Point first = model.grid.to_pixel(grid.corner);
  const Point last = model.grid.to_pixel(grid.corner + grid.column_step * grid.columns + grid.row_step * grid.rows);
  if (length(last - first - Point{1.0 * grid.columns, 1.0 * grid.rows}) > 0.25)
    refuse("its pixels have another size or direction", resample);
  if (length(first - Point{std::rint(first.x), std::rint(first.y)}) > 0.25)
    refuse("its pixels are shifted by a fraction of one", resample);
  if (last.x < 0.5 || last.y < 0.5 || first.x > model.grid.columns - 0.5 || first.y > model.grid.rows - 0.5)
    refuse("they do not overlap", "");
}

}  // namespace

void require_aligned(const std::vector<Pair>& pairs) {
  for (const Pair& pair : pairs) {
    blaming("input.interferogram", [&] { require_fit(pair.signal.raster, pairs.front().signal.raster); });
    const auto require = [&](const std::optional<Source>& part, const char* key) {
      if (part) blaming(key, [&] { require_fit(part->raster, pair.signal.raster); });
    };
    require(pair.secondary, "input.secondary_slc");
    require(pair.coherence, "input.coherence");
    require(pair.mask, "input.mask");
  }
}

Grid common_grid(const std::vector<Pair>& pairs, const Shape& crop) {
  const RasterFile& model = pairs.front().signal.raster;
  Box box;
  for (const Pair& pair : pairs) {
    const RasterFile& raster = pair.signal.raster;
    if (raster.placed != model.placed)
      throw InputError(fmt::format("only one of {} and {} is georeferenced", pair.signal.name(), model.file.string()),
                       "input.interferogram");
    const Point first = model.grid.to_pixel(raster.grid.corner);
    const Point corner{std::rint(first.x), std::rint(first.y)};
    box.include(corner);
    box.include(corner + Point{1.0 * raster.grid.columns, 1.0 * raster.grid.rows});
  }
  if (!crop.points.empty()) {
    Box wanted;
    for (const Point corner : crop.outline()) wanted.include(model.grid.to_pixel(corner));
    box = {{std::max(box.min.x, std::rint(wanted.min.x)), std::max(box.min.y, std::rint(wanted.min.y))},
           {std::min(box.max.x, std::rint(wanted.max.x)), std::min(box.max.y, std::rint(wanted.max.y))}};
    if (box.width() < 1 || box.height() < 1) throw InputError("holds no pixel of the scene", "input.crop");
  }
  Grid grid = model.grid;
  grid.columns = static_cast<int>(std::min(box.width(), 2e9));
  grid.rows = static_cast<int>(std::min(box.height(), 2e9));
  grid.corner = grid.corner + grid.column_step * box.min.x + grid.row_step * box.min.y;
  return grid;
}

bool looks_like_degrees(const Grid& grid) {
  const Box box = grid.bounds();
  return length(grid.column_step) < 0.05 && box.min.x >= -360 && box.max.x <= 360 && box.min.y >= -90 &&
         box.max.y <= 90;
}

Grid multilooked(Grid grid, const InputSettings& settings) {
  if (settings.looks_across > grid.columns)
    throw InputError(fmt::format("the scene has only {} columns", grid.columns), "input.looks_across");
  if (settings.looks_down > grid.rows)
    throw InputError(fmt::format("the scene has only {} lines", grid.rows), "input.looks_down");
  grid.columns /= settings.looks_across;
  grid.rows /= settings.looks_down;
  grid.column_step = grid.column_step * settings.looks_across;
  grid.row_step = grid.row_step * settings.looks_down;
  return grid;
}

}  // namespace fieldscope::unwrap

#include "engine/unwrap/input/stack.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/projection.h"

namespace fieldscope::unwrap {
namespace {

namespace fs = std::filesystem;

std::optional<double> wavelength_of(const RasterFile& raster) {
  for (const char* key : {"WAVELENGTH", "WAVELENGTH_METRES", "RADAR_WAVELENGTH", "wavelength"}) {
    const auto found = raster.metadata.find(key);
    const double metres = found == raster.metadata.end() ? 0 : parse_number(trimmed(found->second)).value_or(0);
    if (metres >= 0.001 && metres <= 1) return metres;
  }
  // HyP3 and LiCSAR have it only in their names that the satellite is Sentinel-1.
  const std::string name = raster.file.filename().string();
  if (name.starts_with("S1") || name.find(".geo.diff_") != std::string::npos) return 0.05546576;
  return {};
}

Pair pair_of_images(const InputSettings& settings) {
  const auto open_image = [&](const fs::path& file, const std::string& key) {
    if (file.empty()) throw InputError("is needed to go with the other SLC image", key);
    Source image = blaming(key, [&] { return open_signal(file, settings); });
    if (!image.is_complex())
      throw InputError(image.name() + " does not hold complex values, as an SLC image does", key);
    return image;
  };
  return {.signal = open_image(settings.reference_slc, "input.reference_slc"),
          .secondary = open_image(settings.secondary_slc, "input.secondary_slc"),
          .dates = dates_of_images(settings.reference_slc, settings.secondary_slc)};
}

std::vector<Pair> open_pairs(const InputSettings& settings) {
  const bool has_images = !settings.reference_slc.empty() || !settings.secondary_slc.empty();
  if (has_images == !settings.interferograms.empty()) {
    throw InputError(has_images ? "give an interferogram or two SLC images, not both"
                                : "is required, unless two SLC images are given",
                     "input.interferogram");
  }
  if (has_images) return {pair_of_images(settings)};
  std::vector<Pair> pairs;
  for (const fs::path& file : settings.interferograms) {
    Pair& pair = pairs.emplace_back(blaming("input.interferogram", [&] { return open_signal(file, settings); }));
    pair.dates = dates_of(pair.signal.raster.file, pair.signal.raster.metadata);
  }
  return pairs;
}

/// Pairs are named by their dates, or else by their files.
void name_pairs(std::vector<Pair>& pairs) {
  std::map<std::string, const Pair*> named;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Pair& pair = pairs[i];
    pair.name =
        pair.dates ? pair.dates->name() : fmt::format("{:03}_{}", i + 1, pair.signal.raster.file.stem().string());
    const auto [other, is_new] = named.emplace(pair.name, &pair);
    if (is_new) continue;
    throw InputError(fmt::format("{} and {} are both of the dates {}; name one interferogram for each pair",
                                 other->second->signal.name(), pair.signal.name(), pair.name),
                     "input.interferogram");
  }
}

/// The one of `files` that goes with a pair: by dates where all have them, and else by order.
fs::path partner_of(const std::vector<Pair>& pairs, std::size_t index, const std::vector<fs::path>& files,
                    const std::vector<std::optional<Dates>>& dates) {
  const Pair& pair = pairs[index];
  if (files.size() == 1) return files.front();
  if (pair.dates && std::ranges::count(dates, std::optional<Dates>()) == 0) {
    const auto matches = std::ranges::count(dates, pair.dates);
    if (matches != 1)
      throw InputError(fmt::format("{} of these files are of the dates {}, and one must be",
                                   matches == 0 ? "none" : std::to_string(matches), pair.name));
    return files[std::ranges::find(dates, pair.dates) - dates.begin()];
  }
  if (files.size() != pairs.size())
    throw InputError(fmt::format("there are {} files for {} interferograms; give one for each, or one for all",
                                 files.size(), pairs.size()));
  return files[index];
}

void open_partners(std::vector<Pair>& pairs, const std::vector<fs::path>& files, std::optional<Source> Pair::* member,
                   const std::function<Source(const fs::path&, const Source&)>& open) {
  std::vector<std::optional<Dates>> dates;
  std::ranges::transform(files, std::back_inserter(dates), [](const fs::path& file) { return dates_of(file); });
  for (std::size_t i = 0; i < pairs.size() && !files.empty(); ++i)
    pairs[i].*member = open(partner_of(pairs, i, files, dates), pairs[i].signal);
}

/// Throws unless the pixels of `raster` coincide with pixels of `model`. Files on a map may differ in extent.
void require_aligned(const RasterFile& raster, const RasterFile& model) {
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

/// The rectangle of pixels that covers all pairs, within the crop.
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

/// ROI_PAC and GMTSAR often do not say so. Pixels this small cannot be metres.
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

}  // namespace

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
  std::erase_if(header.metadata, [](const auto& item) {
    return item.first == "DATA_UNITS" || item.first.find('#') != std::string::npos;
  });
  return header;
}

Stack survey(const InputSettings& settings) {
  Stack stack{open_pairs(settings)};
  name_pairs(stack.pairs);
  blaming("input.coherence", [&] {
    open_partners(stack.pairs, settings.coherences, &Pair::coherence,
                  [&](const fs::path& file, const Source& signal) { return open_coherence(file, signal, settings); });
  });
  blaming("input.mask", [&] {
    open_partners(stack.pairs, settings.masks, &Pair::mask,
                  [&](const fs::path& file, const Source& signal) { return open_mask(file, signal, settings); });
  });
  for (Pair& pair : stack.pairs) {
    pair.wavelength = wavelength_of(pair.signal.raster);
    blaming("input.interferogram", [&] { require_aligned(pair.signal.raster, stack.pairs.front().signal.raster); });
    for (const auto& [key, part] : {std::pair{"input.secondary_slc", &pair.secondary},
                                    {"input.coherence", &pair.coherence},
                                    {"input.mask", &pair.mask}}) {
      if (*part) blaming(key, [&] { require_aligned((*part)->raster, pair.signal.raster); });
    }
  }
  stack.placed = stack.pairs.front().signal.raster.placed;
  stack.input_grid = common_grid(stack.pairs, settings.crop);
  if (stack.placed && stack.input_grid.crs.empty() && looks_like_degrees(stack.input_grid))
    stack.input_grid.crs = crs_as_wkt("EPSG:4326");
  if (!settings.crs.empty()) stack.input_grid.crs = blaming("input.crs", [&] { return crs_as_wkt(settings.crs); });
  stack.grid = multilooked(stack.input_grid, settings);
  return stack;
}

}  // namespace fieldscope::unwrap

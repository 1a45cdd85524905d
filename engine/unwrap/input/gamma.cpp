#include "engine/unwrap/input/gamma.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/decimal_mark.h"
#include "engine/io/files.h"
#include "engine/io/projection.h"
#include "engine/io/text_scanner.h"

namespace fieldscope::unwrap {

namespace fs = std::filesystem;

GammaParameters::GammaParameters(fs::path file) : file_(std::move(file)) {
  constexpr std::uintmax_t largest = 1 << 20;
  require_readable(file_);
  if (file_size(file_) > largest) throw InputError(file_.string() + " is too large to be a parameter file");
  const std::string text = read_text(file_);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string_view value = trimmed(line.substr(colon + 1));
    words_.emplace(lower_case(trimmed(line.substr(0, colon))), value.substr(0, value.find_first_of(" \t")));
  }
}

std::string GammaParameters::word(std::string_view key) const {
  const auto found = words_.find(key);
  return found == words_.end() ? "" : found->second;
}

std::optional<double> GammaParameters::number(std::string_view key) const {
  if (!words_.contains(key)) return {};
  const std::optional<double> number =
      proven_decimal_mark(word(key)) == ',' ? parse_with_mark(word(key), ',') : parse_number(word(key));
  if (!number) throw InputError(fmt::format("{}: {} is '{}', which is not a number", file_.string(), key, word(key)));
  return number;
}

std::optional<Grid> GammaParameters::size() const {
  constexpr std::array<std::array<const char*, 2>, 4> keys{{{"width", "nlines"},
                                                            {"interferogram_width", "interferogram_azimuth_lines"},
                                                            {"range_samp_1", "az_samp_1"},
                                                            {"range_samples", "azimuth_lines"}}};
  for (const auto& [across, down] : keys) {
    const double columns = number(across).value_or(0);
    const double rows = number(down).value_or(0);
    if (std::min(columns, rows) >= 1 && std::max(columns, rows) < 1e9)
      return Grid{static_cast<int>(columns), static_cast<int>(rows)};
  }
  return {};
}

std::optional<Grid> GammaParameters::map() const {
  std::optional<Grid> grid = size();
  const bool in_degrees = words_.contains("corner_lon");
  if (!grid || (!in_degrees && !words_.contains("corner_east"))) return {};
  const auto needed = [&](const char* key) {
    const std::optional<double> value = number(key);
    if (!value) throw InputError(fmt::format("{} lacks {}", file_.string(), key));
    return *value;
  };
  grid->corner = {needed(in_degrees ? "corner_lon" : "corner_east"),
                  needed(in_degrees ? "corner_lat" : "corner_north")};
  grid->column_step = {needed(in_degrees ? "post_lon" : "post_east"), 0};
  grid->row_step = {0, needed(in_degrees ? "post_lat" : "post_north")};
  const bool on_wgs84 = std::abs(number("ellipsoid_ra").value_or(6'378'137) - 6'378'137) < 1;
  if (on_wgs84 && in_degrees) grid->crs = crs_as_wkt("EPSG:4326");
  if (on_wgs84 && lower_case(word("dem_projection")) == "utm") {
    const bool south = number("false_northing").value_or(0) > 0;
    grid->crs = crs_as_wkt(fmt::format("EPSG:{:.0f}", (south ? 32'700 : 32'600) + std::abs(needed("projection_zone"))));
  }
  return grid;
}

std::vector<GammaParameters> parameters_near(const fs::path& data_file) {
  std::vector<fs::path> files;
  for (const fs::path& folder : {data_file.parent_path(), data_file.parent_path().parent_path()}) {
    const auto earlier = std::ssize(files);
    std::error_code unlistable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unlistable)) {
      const std::string extension = lower_case(entry.path().extension().string());
      if (extension == ".par" || extension == ".off" || extension.ends_with("_par")) files.push_back(entry.path());
    }
    std::sort(files.begin() + earlier, files.end());
  }
  for (const fs::path& name : {data_file.stem(), data_file.filename()})
    std::ranges::stable_partition(files, [&](const fs::path& file) { return file.stem() == name; });

  std::vector<GammaParameters> found;
  for (const fs::path& file : files) {
    try {
      found.emplace_back(file);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): some other program's file
    }
  }
  return found;
}

}  // namespace fieldscope::unwrap

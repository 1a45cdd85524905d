#include "engine/unwrap/input/recognition.h"

#include <algorithm>
#include <array>
#include <map>
#include <regex>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/raster.h"
#include "engine/unwrap/input/source.h"
#include "engine/unwrap/input/values.h"

namespace fieldscope::unwrap {
namespace {

namespace fs = std::filesystem;

bool holds_phase(const fs::path& file) {
  const Source source = open_signal(file, {});
  if (source.is_complex()) return true;
  const Grid& grid = source.raster.grid;
  const int side = 1024;
  return spans_one_cycle(source.read_real({(grid.columns - side) / 2, (grid.rows - side) / 2, side, side}));
}

bool is_named_like_interferogram(const fs::path& file) {
  static const std::regex usual(
      R"(\.(int|flat|diff|unw|pha|dim)(\.geo)?(\.(vrt|xml|rsc))?$|phase|_pha\.|[._]unw\.|_ifg|interferogram)");
  return std::regex_search(lower_case(file.filename().string()), usual);
}

/// What the files of one product have in common: the last three words of the name, without digits.
std::string product_of(const fs::path& file) {
  static const std::regex all_but_that(R"(^.*[._](?=[^._]*[._][^._]*[._][^._]*$)|\d)");
  return std::regex_replace(lower_case(file.filename().string()), all_but_that, "");
}

/// The only file beside it that has the same pair of dates, and is named like a coherence.
std::optional<fs::path> coherence_by_dates(const fs::path& interferogram) {
  static const std::regex pair(R"(\d{8}[-_]\d{8})");
  static const std::regex coherence(R"([._](cc|coh|cor|corr|coherence)(\.tiff?)?$)");
  const std::string name = interferogram.filename().string();
  std::smatch dates;
  if (!std::regex_search(name, dates, pair)) return {};
  std::vector<fs::path> found;
  std::error_code unlisted;
  for (const fs::directory_entry& entry : fs::directory_iterator(interferogram.parent_path(), unlisted)) {
    const std::string other = entry.path().filename().string();
    if (other.contains(dates.str()) && std::regex_search(other, coherence)) found.push_back(entry.path());
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

}  // namespace

std::vector<fs::path> interferograms_in(const fs::path& folder) {
  static const std::regex other_kind(R"(\.(xml|vrt|rsc|hdr|par|aux|ovr|png|bmp|ras|jpg|kmz|kml|txt|toml)$|)"
                                     R"([._](cc|coh|cor|corr|conncomp)(\.|$))");
  std::map<std::string, std::vector<fs::path>> products;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (std::error_code error; entry != std::default_sentinel; entry.increment(error)) {
    const fs::path& file = entry->path();
    if (entry->is_directory(error)) {
      if (entry.depth() > 0 || exists(file / "summary.json", error)) entry.disable_recursion_pending();
    } else if (is_named_like_interferogram(file) &&
               !std::regex_search(lower_case(file.filename().string()), other_kind)) {
      products[product_of(file)].push_back(file);
    }
  }
  const auto best = std::ranges::max_element(products, {}, [](const auto& product) {
    return std::pair(product.second.size(), !product.first.contains("unw"));
  });
  if (best == products.end()) return {};
  std::ranges::sort(best->second);
  return best->second;
}

bool looks_like_interferogram(const fs::path& file) {
  if (is_named_like_interferogram(file)) return true;
  try {
    return is_raster(file) && holds_phase(file);
  } catch (const InputError&) {
    return false;
  }
}

std::optional<int> missing_width(const fs::path& interferogram) {
  const fs::path notes = fs::path(interferogram).replace_extension(".par");
  if (!is_regular_file(notes)) return {};
  try {
    open_signal(interferogram, {});
    return {};
  } catch (const InputError& error) {
    static const std::regex statement(R"(width\s*[:=]?\s*(\d{1,7})\b)");
    const std::string text = lower_case(read_text(notes, 1 << 16));
    std::smatch match;
    if (error.key() != "input.raw.width" || !std::regex_search(text, match, statement)) return {};
    return std::stoi(match.str(1));
  }
}

std::optional<fs::path> coherence_beside(const fs::path& interferogram) {
  if (lower_case(interferogram.extension().string()) == ".dim" && product_has_coherence(interferogram))
    return interferogram;
  static const std::array<std::array<const char*, 2>, 11> renamings{{
      {R"(_(wrapped|unw)_phase\.tif$)", "_corr.tif"},                // HyP3
      {R"(\.(diff_pha|diff_unfiltered_pha|unw)\.tif$)", ".cc.tif"},  // LiCSAR
      {R"(\.(int|flat|unw)\b)", ".cor"},                             // ISCE, ROI_PAC
      {R"(^filt_(topophase)\.(flat|unw)\b)", "$1.cor"},
      {R"(\.(int|diff|flt|unw)$)", ".cc"},  // GAMMA
      {R"($)", ".cc"},
      {R"(^(i_|q_|Phase_)ifg)", "coh"},                            // SNAP
      {R"(^(phase|real|imag)(filt)?(_ll)?\.grd$)", "corr$3.grd"},  // GMTSAR
      {R"(^interferogram\b)", "coherence"},
      {R"(^phase\b)", "coherence"},
      {R"(\.int\.tif$)", ".int.cor.tif"},
  }};
  const std::string name = interferogram.filename().string();
  for (const auto& [pattern, replacement] : renamings) {
    fs::path file = interferogram.parent_path() /
                    std::regex_replace(name, std::regex(pattern), replacement, std::regex_constants::format_first_only);
    if (file != interferogram && is_regular_file(file)) return file;
  }
  return coherence_by_dates(interferogram);
}

}  // namespace fieldscope::unwrap

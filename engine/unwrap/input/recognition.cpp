#include "engine/unwrap/input/recognition.h"

#include <algorithm>
#include <array>
#include <regex>

#include "engine/base/errors.h"
#include "engine/base/text.h"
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

}  // namespace

bool looks_like_interferogram(const fs::path& file) {
  static const std::regex usual(
      R"(\.(int|flat|diff|unw|pha|dim)(\.geo)?(\.(vrt|xml|rsc))?$|phase|_pha\.|[._]unw\.|_ifg|interferogram)");
  if (std::regex_search(lower_case(file.filename().string()), usual)) return true;
  try {
    return is_raster(file) && holds_phase(file);
  } catch (const InputError&) {
    return false;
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
  return {};
}

}  // namespace fieldscope::unwrap

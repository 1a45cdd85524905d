#include "engine/unwrap/builtin/examples.h"

#include <array>

#include <fmt/format.h>

#include "engine/unwrap/builtin/scenes.h"

namespace fieldscope::unwrap {
namespace {

using std::filesystem::path;

std::string single_pair(const path& folder, Truth truth, std::string_view title, std::string_view more) {
  Interferogram observed = observe(truth, 5, 1);
  write_interferogram(folder / "interferogram.tif", folder / "coherence.tif", observed);
  return fmt::format(R"(format = 1
solver = "unwrap"
title = "{}"

[input]
interferogram = "interferogram.tif"
coherence = "coherence.tif"

[displacement]
wavelength = 0.05546576
{}
[view]
slow_motion = true
)",
                     title, more);
}

std::string volcano_stack(const path& folder) {
  constexpr std::array dates{"20260105", "20260117", "20260129", "20260210", "20260222", "20260306"};
  constexpr std::array swelling{0.0, 4.0, 10.0, 19.0, 33.0, 56.0};
  constexpr Extent extent{400, 480};
  for (int first = 0; first < std::ssize(dates); ++first) {
    for (int second = first + 1; second < std::min<int>(first + 4, dates.size()); ++second) {
      Truth truth = volcano(extent, swelling[second] - swelling[first]);
      for (Index i = 0; i < extent.size(); ++i)
        truth.phase[i] +=
            0.7F * static_cast<float>(atmosphere(extent.pixel(i), second) - atmosphere(extent.pixel(i), first));
      Interferogram observed = observe(truth, 8, 10 * first + second, false);
      const std::string name = fmt::format("{}_{}", dates[first], dates[second]);
      write_interferogram(folder / (name + ".int.tif"), folder / (name + ".cor.tif"), observed);
    }
  }
  return R"(format = 1
solver = "unwrap"
title = "A swelling volcano, in twelve pairs"

[input]
interferogram = "*.int.tif"
coherence = "*.cor.tif"

[displacement]
wavelength = 0.05546576
reference = [2400, 5600]

[method]
least_coherence = 0.25
)";
}

}  // namespace

std::vector<Example> examples() {
  return {{"unwrap-earthquake", "Earthquake",
           "A fault has ruptured the surface. Regions grow on both sides and meet around its tip.",
           [](const path& folder) {
             return single_pair(folder, earthquake({768, 1024}, 1), "Earthquake with a surface rupture",
                                "reference = [28500, 20500]\n");
           }},
          {"unwrap-subsidence", "Mining subsidence",
           "Steep bowls under farmland, with fields that have lost their coherence.",
           [](const path& folder) {
             return single_pair(folder, subsidence({768, 1024}, 1), "Subsidence over mines",
                                "positive_phase = \"towards\"\n");
           }},
          {"unwrap-volcano-stack", "Volcano time series",
           "Twelve pairs of six dates. Their triplets put the outlying islands on the right cycle.", volcano_stack}};
}

}  // namespace fieldscope::unwrap

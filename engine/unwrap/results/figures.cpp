#include "engine/unwrap/results/figures.h"

#include <array>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/csv.h"

namespace fieldscope::unwrap {

Figures figures_of(const Unwrapper& unwrapper) {
  return {unwrapper.signal().valid_pixels, unwrapper.signal().residue_count, unwrapper.grown_pixels(),
          unwrapper.solution().labelled_pixels, unwrapper.components()};
}

std::string describe(const Figures& figures) {
  return fmt::format(
      "Growth unwrapped {:.1f}% of the {} valid pixels before any merging. {:.1f}% lie in {} component{}.",
      100 * figures.share(figures.grown_pixels), format_count(figures.valid_pixels),
      100 * figures.share(figures.labelled_pixels), format_count(figures.components),
      figures.components == 1 ? "" : "s");
}

Value summary_of(std::span<const Figures> pairs) {
  Figures sum;
  for (const Figures& pair : pairs) {
    for (const auto member : {&Figures::valid_pixels, &Figures::residues, &Figures::grown_pixels,
                              &Figures::labelled_pixels, &Figures::components})
      sum.*member += pair.*member;
  }
  return Value::Table{{"pairs", pairs.size()},
                      {"valid_pixels", sum.valid_pixels},
                      {"residues", sum.residues},
                      {"grown_share", sum.share(sum.grown_pixels)},
                      {"labelled_share", sum.share(sum.labelled_pixels)},
                      {"components", sum.components}};
}

std::string pairs_csv(std::span<const Pair> inputs, std::span<const Figures> pairs) {
  std::string table = "pair,file,valid pixels,residues,grown share,labelled share,components\n";
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Figures& pair = pairs[i];
    table += fmt::format("{},{},{},{},{:.6f},{:.6f},{}\n", csv_text(inputs[i].name),
                         csv_text(inputs[i].signal.raster.file.filename().string()), pair.valid_pixels, pair.residues,
                         pair.share(pair.grown_pixels), pair.share(pair.labelled_pixels), pair.components);
  }
  return table;
}

Plot plot_of(std::span<const Figures> pairs, std::size_t first) {
  Plot plot{"Pairs", "Pair", "Share of the valid pixels (%)", {}, {{"Grown"}, {"In a component"}, {"Residues"}}};
  for (auto number = static_cast<double>(first); const Figures& pair : pairs)
    plot.append(++number, std::array{100 * pair.share(pair.grown_pixels), 100 * pair.share(pair.labelled_pixels),
                                     100 * pair.share(pair.residues)});
  return plot;
}

}  // namespace fieldscope::unwrap

#include "engine/unwrap/results/mintpy.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/io/files.h"
#include "engine/io/projection.h"
#include "engine/unwrap/input/wavelength.h"

namespace fieldscope::unwrap {
namespace {

struct Dataset {
  const Product& product;
  const char* template_key;
  const char* file_type;
  const char* data_type;
};

constexpr std::array datasets{Dataset{products::unwrapped, "unwFile", ".unw", "float32"},
                              Dataset{products::coherence, "corFile", ".cor", "float32"},
                              Dataset{products::components, "connCompFile", ".conncomp", "uint32"}};

Metadata grid_attributes(const Stack& stack) {
  const Grid& grid = stack.grid;
  Metadata attributes{{"WIDTH", std::to_string(grid.columns)}, {"LENGTH", std::to_string(grid.rows)}};
  if (!stack.placed || grid.column_step.y != 0 || grid.row_step.x != 0) return attributes;
  for (const auto& [key, value] : {std::pair{"X_FIRST", grid.corner.x},
                                   {"Y_FIRST", grid.corner.y},
                                   {"X_STEP", grid.column_step.x},
                                   {"Y_STEP", grid.row_step.y}})
    attributes[key] = fmt::format("{}", value);
  attributes["X_UNIT"] = attributes["Y_UNIT"] = is_in_degrees(grid.crs) ? "degrees" : "meters";
  const std::string code = epsg_code(grid.crs);
  if (!code.empty()) attributes["EPSG"] = code;
  if (code.size() == 5 && (code.starts_with("326") || code.starts_with("327")))
    attributes["UTM_ZONE"] = fmt::format("{}{}", std::stoi(code.substr(3)), code[2] == '6' ? 'N' : 'S');
  return attributes;
}

/// MintPy needs a baseline and a platform. Zero and "unknown" stand in for those that the input does not give.
Metadata pair_attributes(const Stack& stack, const Pair& pair, const DisplacementSettings& settings) {
  const Dates dates = pair.dates.value_or(Dates{});
  const Metadata given = stack.header_of(pair).metadata;
  Metadata attributes{{"PROCESSOR", "gdal"},
                      {"PLATFORM", given.contains("PLATFORM") ? given.at("PLATFORM") : "unknown"},
                      {"DATE12", dates.first.substr(2) + "-" + dates.second.substr(2)},
                      {"P_BASELINE_TOP_HDR", "0"},
                      {"P_BASELINE_BOTTOM_HDR", "0"},
                      {"ALOOKS", std::to_string(stack.looks.rows)},
                      {"RLOOKS", std::to_string(stack.looks.columns)}};
  const auto take = [&](const char* key, std::optional<double> value) {
    if (value) attributes[key] = fmt::format("{}", *value);
  };
  for (const char* key : {"P_BASELINE_TOP_HDR", "P_BASELINE_BOTTOM_HDR", "HEADING", "INCIDENCE_ANGLE", "HEIGHT",
                          "EARTH_RADIUS", "STARTING_RANGE", "CENTER_LINE_UTC", "ALOOKS", "RLOOKS"})
    take(key, number_in(given, key));
  take("INCIDENCE_ANGLE", number_in(given, "INCIDENCE_DEGREES"));
  take("WAVELENGTH", wavelength_of(pair, settings));
  return attributes;
}

constexpr const char* template_start =
    R"(# Name a DEM on the same grid, and run in this folder: smallbaselineApp.py mintpy.cfg
mintpy.load.demFile = auto
# These need weather data and the time of day, and true baselines.
mintpy.troposphericDelay.method = no
mintpy.topographicResidual = no
mintpy.load.processor = gmtsar
)";

}  // namespace

void write_mintpy_files(const Stack& stack, const DisplacementSettings& displacement, const ProductFiles& files,
                        ResultFolder& results) {
  const Metadata of_grid = grid_attributes(stack);
  if (stack.pairs.size() < 2 ||
      !std::ranges::all_of(stack.pairs, [](const Pair& pair) { return pair.dates.has_value(); }))
    return;
  std::string settings = template_start;
  std::vector<std::string> names;
  std::vector<std::string> texts;
  for (const Dataset& dataset : datasets) {
    settings += fmt::format("mintpy.load.{} = ./*_*/{}.tif\n", dataset.template_key, dataset.product.key);
    for (const Pair& pair : stack.pairs) {
      Metadata attributes = pair_attributes(stack, pair, displacement);
      attributes.insert(of_grid.begin(), of_grid.end());
      attributes.insert({{"FILE_TYPE", dataset.file_type}, {"DATA_TYPE", dataset.data_type}, {"BANDS", "1"}});
      std::string text;
      for (const auto& [key, value] : attributes) text += fmt::format("{:<24}{}\n", key, value);
      names.push_back(files.name_of(pair, dataset.product) + ".rsc");
      texts.push_back(text);
    }
  }
  names.emplace_back("mintpy.cfg");
  texts.push_back(settings);
  results.claim_all(names);
  parallel_for(names.size(), [&](std::size_t i) { write_file(results.path() / names[i], texts[i]); }, 1);
}

}  // namespace fieldscope::unwrap

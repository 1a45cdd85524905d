#include "engine/unwrap/results/mintpy.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/projection.h"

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

/// MintPy needs a baseline. Zero stands in for one that the input does not give.
Metadata pair_attributes(const Pair& pair, const Dates& dates, std::optional<double> wavelength) {
  Metadata attributes{{"PROCESSOR", "gdal"},
                      {"DATE12", dates.first.substr(2) + "-" + dates.second.substr(2)},
                      {"P_BASELINE_TOP_HDR", "0"},
                      {"P_BASELINE_BOTTOM_HDR", "0"},
                      {"ALOOKS", "1"},
                      {"RLOOKS", "1"}};
  const Metadata& given = pair.signal.raster.metadata;
  const auto take = [&](const char* key, const char* from) {
    const auto found = given.find(from);
    if (found != given.end() && parse_number(trimmed(found->second))) attributes[key] = trimmed(found->second);
  };
  for (const char* key : {"P_BASELINE_TOP_HDR", "P_BASELINE_BOTTOM_HDR", "HEADING", "INCIDENCE_ANGLE", "HEIGHT",
                          "EARTH_RADIUS", "STARTING_RANGE", "CENTER_LINE_UTC"})
    take(key, key);
  take("INCIDENCE_ANGLE", "INCIDENCE_DEGREES");
  if (wavelength) attributes["WAVELENGTH"] = fmt::format("{}", *wavelength);
  return attributes;
}

}  // namespace

void write_mintpy_files(const Stack& stack, std::optional<double> wavelength, const ProductFiles& files,
                        ResultFolder& results) {
  const Metadata of_grid = grid_attributes(stack);
  if (stack.pairs.size() < 2 ||
      !std::ranges::all_of(stack.pairs, [](const Pair& pair) { return pair.dates.has_value(); }))
    return;
  std::string settings = "# In this folder: load_data.py -t mintpy.cfg\nmintpy.load.processor = gmtsar\n";
  std::vector<std::string> names;
  std::vector<std::string> texts;
  for (const Dataset& dataset : datasets) {
    settings += fmt::format("mintpy.load.{} = ./*_*/{}.tif\n", dataset.template_key, dataset.product.key);
    for (const Pair& pair : stack.pairs) {
      Metadata attributes =
          pair_attributes(pair, pair.dates.value_or(Dates{}), wavelength ? wavelength : pair.wavelength);
      attributes.insert(of_grid.begin(), of_grid.end());
      attributes.insert({{"FILE_TYPE", dataset.file_type}, {"DATA_TYPE", dataset.data_type}, {"BANDS", "1"}});
      std::string text;
      for (const auto& [key, value] : attributes) text += fmt::format("{:<24}{}\n", key, value);
      names.push_back(files.name_of(pair, dataset.product) + ".rsc");
      texts.push_back(text);
    }
  }
  names.emplace_back("mintpy.cfg");
  texts.push_back(settings +
                  "# A DEM on the same grid, which MintPy's later steps need:\nmintpy.load.demFile = auto\n");
  results.claim_all(names);
  parallel_for(names.size(), [&](std::size_t i) { write_file(results.path() / names[i], texts[i]); }, 1);
}

}  // namespace fieldscope::unwrap

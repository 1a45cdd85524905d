#include "engine/hydro/results/gauge_peaks.h"

#include <cmath>

#include <fmt/format.h>

#include "engine/io/csv.h"

namespace fieldscope::hydro {

GaugePeaks gauge_peaks(const Setup& setup, const Frame& frame, Log& log) {
  GaugePeaks peaks{.csv = "name,max_level,arrival_time,max_depth,max_speed,cell,distance\n"};
  if (setup.gauges.empty()) return peaks;
  const Mesh& mesh = *setup.model.mesh;
  std::vector<std::vector<float>> maps;
  for (const char* key : {"max_level", "arrival_time", "max_depth", "max_speed"})
    maps.push_back(frame.fields.at(key)->download());
  std::vector<bool> was_wet;
  for (const float level : maps.front()) was_wet.push_back(!std::isnan(level));

  for (std::size_t i = 0; i < setup.gauges.size(); ++i) {
    const Gauge& gauge = setup.gauges[i];
    const std::int32_t own = setup.model.gauge_cells[i];
    NearestCell source{own, distance_to_cell(mesh, mesh.cells[own], gauge.position)};
    if (const NearestCell wet = was_wet[own] ? source : nearest_cell(mesh, gauge.position, was_wet);
        wet.cell != own && wet.cell != no_cell) {
      source = wet;
      log.warn(fmt::format(
          "Gauge {} stayed dry. Its peaks are those of the nearest cell that was wet: cell {}, {:.3g} m away.",
          gauge.name, source.cell + 1, source.distance));
    }
    peaks.csv += csv_text(gauge.name);
    for (const std::vector<float>& map : maps) peaks.csv += "," + csv_number(map[source.cell], 7);
    peaks.csv += fmt::format(",{},{}\n", source.cell + 1, csv_number(source.distance, 4));
    peaks.figures.emplace_back(
        gauge.name, Value::Table{{"max_level", double{maps[0][own]}}, {"arrival_time", double{maps[1][own]}}});
  }
  return peaks;
}

}  // namespace fieldscope::hydro

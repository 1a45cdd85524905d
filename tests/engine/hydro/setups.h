#pragma once

#include <string>

#include "engine/hydro/setup/setup.h"
#include "tests/support/runs.h"

namespace fieldscope::test {

inline hydro::Setup setup_of(const Case& the_case) {
  the_case.require_valid();
  const hydro::Settings settings = hydro::read_settings(the_case);
  return set_up(settings, load_terrain(settings.input));
}

inline hydro::Setup beach_with(const std::string& lines, const Site& site = Site()) {
  return setup_of(site.with_case("input.terrain = 'terrain.tif'\n" + lines));
}

/// A sea 20 m deep from 73° to 72° west and from 40° to 41° north, in 10 by 10 squares.
inline hydro::Setup sea_with(const std::string& lines, const Site& site = Site()) {
  write_geotiff(site / "sea.tif", {{11, 11, {-73.05, 41.05}, {0.1, 0}, {0, -0.1}, crs_as_wkt("EPSG:4326")},
                                   "",
                                   "",
                                   false,
                                   std::vector<float>(121, -20)});
  return setup_of(site.with_case("input.terrain = 'sea.tif'\ninitial.level = 0\n" + lines));
}

/// "KEY: MESSAGE" of the first problem, or empty.
inline std::string problem_of(const hydro::Setup& setup) {
  return setup.problems.empty() ? "" : setup.problems.front().key + ": " + setup.problems.front().message;
}

inline std::string notes_of(const hydro::Setup& setup) {
  std::string text;
  for (const LogEntry& note : setup.notes) text += note.text + '\n';
  return text;
}

inline Point midpoint_of(const hydro::Setup& setup, CellSide side) {
  const Mesh& mesh = *setup.model.mesh;
  const auto [from, to] = mesh.cells[side.cell].side(side.side);
  return (mesh.nodes[from] + mesh.nodes[to]) * 0.5;
}

inline Point degrees_of(const hydro::Setup& setup, Point point) {
  transform_points(setup.model.mesh->crs, "EPSG:4326", {&point, 1});
  return point;
}

}  // namespace fieldscope::test

#pragma once

#include <string>
#include <vector>

#include "engine/hydro/setup/settings.h"
#include "engine/hydro/setup/terrain.h"

namespace fieldscope::hydro {

struct Gauge {
  std::string name;
  Point position;  ///< on the plane
};

/// Settings laid onto a terrain.
struct Setup {
  Model model;
  std::vector<Gauge> gauges;  ///< in the order of `Model::gauge_cells`
  PixelGrid map_grid;
  Projection projection;  ///< from the case's coordinates
  std::vector<LogEntry> notes;
  std::vector<Problem> problems;  ///< what could not be laid down. A run needs this empty.
};

Setup set_up(const Settings& settings, const Terrain& terrain);

}  // namespace fieldscope::hydro

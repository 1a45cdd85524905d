#pragma once

#include <string>
#include <vector>

#include "engine/hydro/setup/settings.h"
#include "engine/hydro/setup/terrain.h"
#include "engine/hydro/tides/constants.h"

namespace fieldscope::hydro {

struct Gauge {
  std::string name;
  Point position;  ///< on the plane
};

/// Settings laid onto a terrain.
struct Setup {
  Model model;
  std::vector<Gauge> gauges;         ///< in the order of `Model::gauge_cells`
  std::vector<TidalConstant> tides;  ///< those forced, each with its largest amplitude, and the largest first
  PixelGrid map_grid;
  Projection projection;  ///< from the case's coordinates
  std::vector<LogEntry> notes;
  std::vector<Problem> problems;  ///< what could not be laid down. A run needs this empty.

  /// The period of the largest tide, but at most a day and an hour. Zero without one.
  double tidal_cycle() const;
};

Setup set_up(const Settings& settings, const Terrain& terrain);

}  // namespace fieldscope::hydro

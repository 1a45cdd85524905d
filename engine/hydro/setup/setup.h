#pragma once

#include <string>
#include <vector>

#include "engine/hydro/setup/settings.h"
#include "engine/hydro/setup/terrain.h"
#include "engine/hydro/tides/analysis_plan.h"
#include "engine/hydro/tides/constants.h"

namespace fieldscope::hydro {

struct Gauge {
  std::string name;
  Point position;  ///< on the plane
};

struct Observation {
  std::size_t gauge = 0;
  Series levels;  ///< within the run
};

/// Settings laid onto a terrain.
struct Setup {
  Model model;
  std::vector<Gauge> gauges;         ///< in the order of `Model::gauge_cells`
  std::vector<TidalConstant> tides;  ///< those forced, each with its largest amplitude, and the largest first
  double settled_time = 0;           ///< from which the flow is analysed and scored
  AnalysisPlan analysis;
  std::vector<Observation> observations;
  PixelGrid map_grid;
  Projection projection;  ///< from the case's coordinates
  std::vector<LogEntry> notes;
  std::vector<Problem> problems;  ///< what could not be laid down. A run needs this empty.

  /// The period of the largest tide, but at most a day and an hour. Zero without one.
  double tidal_cycle() const;
};

Setup set_up(const Settings& settings, const Terrain& terrain);

}  // namespace fieldscope::hydro

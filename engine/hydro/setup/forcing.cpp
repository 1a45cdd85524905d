#include "engine/hydro/setup/forcing.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/hydro/setup/boundaries.h"
#include "engine/hydro/setup/boundary_tide.h"
#include "engine/hydro/setup/weather_grids.h"
#include "engine/hydro/setup/weather_series.h"

namespace fieldscope::hydro {
namespace {

constexpr double earth_rotation = 7.292115e-5;  // rad/s
constexpr double longest_weather_ramp = 43'200;

double coriolis_parameter(double latitude) { return 2 * earth_rotation * std::sin(latitude * degree); }

/// Twice the time that a long wave takes to cross the mesh and return, at the mean depth of the water.
double seiche_time(const Model& model) {
  double volume = 0;
  double area = 0;
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
    if (model.initial.depth[cell] == 0) continue;
    const double size = model.mesh->area(model.mesh->cells[cell]);
    volume += size * model.initial.depth[cell];
    area += size;
  }
  const Box box = bounds_of(model.mesh->nodes);
  return area == 0 ? 0 : 4 * std::max(box.width(), box.height()) / std::sqrt(model.numerics.gravity * volume / area);
}

}  // namespace

ForcingLayout::ForcingLayout(const Settings& settings, const Terrain& terrain, Setup& setup)
    : settings_(settings),
      terrain_(terrain),
      setup_(setup),
      model_(setup.model),
      geography_(Geography::of(*terrain.mesh)) {}

void ForcingLayout::lay_tide(std::size_t index, const std::string& key) {
  const BoundarySettings& settings = settings_.boundaries[index];
  // A mark of the mesh file may have the same name, and comes first.
  const auto boundary =
      std::ranges::find(model_.boundaries.rbegin(), model_.boundaries.rend(), settings.name, &Boundary::name);
  if (boundary == model_.boundaries.rend() || !settings.holds_level()) return;
  std::vector<std::string> names;
  for (const SideTide& tide : tide_along(*boundary, settings.tide, key, terrain_, geography_)) {
    boundary->tide.push_back(harmonic_of(tide, settings_.start));
    record(tide.constituent, std::abs(std::ranges::max(tide.level, {}, [](auto level) { return std::abs(level); })));
    names.push_back(tide.constituent.name);
  }
  if (names.empty()) return;
  setup_.notes.push_back(
      {Severity::note,
       fmt::format("The tide at {} has {}. {}", settings.name, joined(names),
                   settings_.start ? "Phases are Greenwich lags." : "Without time.start, phases count from t = 0.")});
}

void ForcingLayout::record(const Constituent& constituent, double amplitude) {
  std::vector<TidalConstant>& tides = setup_.tides;
  auto known =
      std::ranges::find_if(tides, [&](const TidalConstant& tide) { return tide.constituent.name == constituent.name; });
  if (known == tides.end()) known = tides.insert(known, {constituent});
  if (known->constituent != constituent)
    throw InputError(fmt::format("{} has another period at an earlier boundary", constituent.name));
  known->amplitude = std::max(known->amplitude.real(), amplitude);
  std::ranges::stable_sort(tides, std::greater{}, [](const TidalConstant& tide) { return tide.amplitude.real(); });
}

void ForcingLayout::lay_weather() {
  const WeatherSettings& settings = settings_.weather;
  const Mesh& mesh = *terrain_.mesh;
  Weather& weather = model_.weather;
  const bool has_series = !std::ranges::all_of(settings.series(), &Series::empty);
  if (!settings.grids.empty()) {
    if (has_series) throw InputError("give the weather by grids or by series, but not both");
    if (!settings_.start) throw InputError("weather grids need the date at which the run starts", "time.start");
    weather = gridded_weather(settings.grids, mesh, required(geography_, "gridded weather"), *settings_.start,
                              settings_.end_time);
    if (weather.times.size() > 1)
      note_coverage("The weather", weather.times.front(), weather.times.back(), settings_.end_time, setup_.notes);
  } else if (has_series) {
    const Point centre = bounds_of(mesh.nodes).centre();
    weather = uniform_weather(
        settings, geography_ ? geography_->north_at({geography_->degrees_at(centre)}).front() : Point{0, 1});
    for (const Series* series : settings.series()) {
      if (series->size() > 1 &&
          note_coverage("The weather", series->front().time, series->back().time, settings_.end_time, setup_.notes))
        break;
    }
  }
  weather.wind_drag = settings.wind_drag;
}

void ForcingLayout::lay_coriolis() {
  const auto& [enabled, latitude] = settings_.coriolis;
  const Mesh& mesh = *terrain_.mesh;
  if (!enabled) return;
  if (latitude) {
    model_.coriolis.assign(mesh.cells.size(), coriolis_parameter(*latitude));
  } else if (geography_) {
    const Geography& geography = *geography_;
    model_.coriolis.resize(mesh.cells.size());
    parallel_for(mesh.cells.size(), [&](std::size_t cell) {
      model_.coriolis[cell] = coriolis_parameter(geography.degrees_at(mesh.centroid(mesh.cells[cell])).y);
    });
  } else if (!setup_.tides.empty() || !model_.weather.times.empty()) {
    setup_.notes.push_back(
        {Severity::note,
         "The terrain has no coordinate system, so there is no Coriolis force without coriolis.latitude."});
  }
}

double ForcingLayout::default_ramp() const {
  return setup_.tides.empty() ? std::min(std::ceil(seiche_time(model_)), longest_weather_ramp) : setup_.tidal_cycle();
}

void ForcingLayout::choose_timing() {
  const bool is_coastal = !setup_.tides.empty() || !model_.weather.times.empty();
  const bool starts_level = settings_.initial_level && settings_.initial_zones.empty();
  model_.numerics.local_steps =
      settings_.local_steps == Switch::automatic ? is_coastal && starts_level : settings_.local_steps == Switch::on;
  if (settings_.local_steps == Switch::on && settings_.layers.count)
    setup_.notes.push_back({Severity::warning, "There are no local time steps with layers."});
  if (!is_coastal) return;
  model_.ramp = settings_.ramp ? *settings_.ramp : default_ramp();
  if (model_.ramp == 0) return;
  const bool too_long = model_.ramp >= settings_.end_time;
  setup_.notes.push_back({too_long ? Severity::warning : Severity::note,
                          fmt::format("Tides and weather reach their full strength after {:.6g} s (time.ramp){}.",
                                      model_.ramp, too_long ? ", which is not before the end" : "")});
}

}  // namespace fieldscope::hydro

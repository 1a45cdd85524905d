#include "engine/hydro/setup/setup.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/hydro/setup/assessment.h"
#include "engine/hydro/setup/boundaries.h"
#include "engine/hydro/setup/forcing.h"
#include "engine/hydro/setup/hot_start_layout.h"
#include "engine/hydro/setup/layer_layout.h"
#include "engine/hydro/setup/mesh_lines.h"
#include "engine/io/table.h"
#include "engine/run/exports.h"

namespace fieldscope::hydro {
namespace {

constexpr double most_map_pixels = 4e8;
constexpr double most_frames = 1e5;
constexpr double most_gauge_rows = 1e8;

class SetupBuilder {
 public:
  SetupBuilder(const Settings& settings, const Terrain& terrain)
      : setup{.model = dry_model(terrain.mesh, terrain.neighbours),
              .projection = terrain.projection,
              .notes = terrain.notes},
        settings_(settings),
        terrain_(terrain),
        mesh_(*terrain.mesh),
        model_(setup.model) {
    model_.numerics = settings.numerics;
    model_.density = settings.density;
    model_.thresholds = settings.output.thresholds;
    lay_friction();
    lay_water();
    lay_boundaries();
    lay_forcing();
    attempt("layers.count", [&] { lay_layers(settings.layers, setup); });
    if (model_.layering.count() > 0) lay_tracers();
    if (!settings.hot_start.empty()) attempt("initial.hot_start", [&] { lay_hot_start(settings, setup); });
    lay_gauges();
    lay_sections();
    lay_assessment();
    attempt("output.pixel_size", [&] { choose_map_grid(); });
    check_as_a_whole();
  }

  Setup setup;

 private:
  /// A fault in one part does not keep the others from being laid down and shown.
  void attempt(const std::string& key, const std::function<void()>& work) {
    try {
      blaming(key, work);
    } catch (const InputError& error) {
      setup.problems.push_back({error.key(), error.what()});
    }
  }

  template <class Zone, class Apply>
  void lay_zones(const std::string& list, const std::vector<Zone>& zones, const Apply& apply) {
    for (std::size_t index = 0; index < zones.size(); ++index) {
      attempt(record_path(list, index) + ".region", [&] {
        const Shape region = on_plane(zones[index].region, terrain_);
        std::atomic<bool> taken = false;
        parallel_for(mesh_.cells.size(), [&](std::size_t cell) {
          if (!region.contains(mesh_.centroid(mesh_.cells[cell]))) return;
          apply(zones[index], cell);
          if (!taken) taken = true;
        });
        if (!taken) throw InputError("no cell's centre lies in this region; " + extent_hint(terrain_));
      });
    }
  }

  void lay_friction() {
    const auto law = static_cast<std::size_t>(settings_.drag_law);
    model_.drag_law = settings_.drag_law;
    model_.viscosity = settings_.viscosity;
    std::ranges::fill(model_.roughness, settings_.roughness[law]);
    for (std::size_t index = 0; index < settings_.friction_zones.size(); ++index) {
      const auto& given = settings_.friction_zones[index].roughness;
      for (std::size_t other = 0; other < given.size(); ++other) {
        if (given[other].has_value() == (other == law)) continue;
        setup.problems.push_back(
            {record_path("friction.zones", index) + "." + roughness_of(static_cast<DragLaw>(other)).key,
             other == law ? "a value is needed" : "is not used by the law in friction.law"});
      }
    }
    lay_zones("friction.zones", settings_.friction_zones, [&](const FrictionZone& zone, std::size_t cell) {
      model_.roughness[cell] = zone.roughness[law].value_or(0);
    });
  }

  void lay_water() {
    const auto fill = [&](std::size_t cell, double level) {
      model_.initial.depth[cell] = std::max(level - model_.bed[cell], 0.0);
    };
    const double everywhere = settings_.initial_level.value_or(-INFINITY);
    for (std::size_t cell = 0; cell < mesh_.cells.size(); ++cell) fill(cell, everywhere);
    lay_zones("initial.zones", settings_.initial_zones, [&](const InitialZone& zone, std::size_t cell) {
      fill(cell, zone.water == Filling::level ? zone.level : -INFINITY);
    });
  }

  void lay_boundaries() {
    BoundaryLayout layout(terrain_, settings_.initial_level);
    for (std::size_t index = 0; index < settings_.boundaries.size(); ++index) {
      const std::string key = record_path("boundaries", index);
      attempt(key, [&] { layout.add(settings_.boundaries[index], key); });
    }
    attempt("boundaries", [&] { model_.boundaries = layout.finish(settings_.end_time, setup.notes); });
  }

  void lay_forcing() {
    ForcingLayout layout(settings_, terrain_, setup);
    for (std::size_t index = 0; index < settings_.boundaries.size(); ++index) {
      const std::string key = record_path("boundaries", index);
      attempt(key, [&] { layout.lay_tide(index, key); });
    }
    attempt("weather.grids", [&] { layout.lay_weather(); });
    layout.lay_coriolis();
    layout.choose_timing();
  }

  void lay_tracers() {
    const auto lay = [&](const TracerSettings& tracer, Tracer::Role role, const std::string& key) {
      attempt(key, [&] {
        add_tracer(tracer, role, key, model_);
        lay_zones(key + ".zones", tracer.zones, [&](const TracerZone& zone, std::size_t cell) {
          model_.layering.tracers.back().profile_of[cell] = static_cast<std::int32_t>(&zone - tracer.zones.data()) + 1;
        });
      });
    };
    const LayerSettings& layers = settings_.layers;
    if (layers.salinity.is_given()) lay(layers.salinity, Tracer::Role::salinity, "salinity");
    if (layers.temperature.is_given()) lay(layers.temperature, Tracer::Role::temperature, "temperature");
    for (std::size_t index = 0; index < layers.tracers.size(); ++index)
      lay(layers.tracers[index], Tracer::Role::passive, record_path("tracers", index));
  }

  void lay_sections() {
    for (std::size_t index = 0; index < settings_.sections.size(); ++index) {
      attempt(record_path("sections", index) + ".line", [&] {
        std::vector<Point> line = settings_.sections[index].line.points;
        terrain_.projection.to_plane(line);
        std::vector<CellSide> sides = sides_across(mesh_, *terrain_.neighbours, line);
        if (sides.empty()) throw InputError("this line passes between no two cells; " + extent_hint(terrain_));
        model_.sections.push_back({settings_.sections[index].name, std::move(sides)});
      });
    }
  }

  void lay_assessment() {
    attempt("harmonics.constituents", [&] { lay_analysis(settings_, setup); });
    for (std::size_t index = 0; index < settings_.observations.size(); ++index) {
      const std::string key = record_path("observations", index);
      attempt(key, [&] { lay_observation(settings_, settings_.observations[index], key, setup); });
    }
  }

  void lay_gauges() {
    attempt("input.gauges", [&] {
      if (settings_.gauge_file.empty()) return;
      for (const NamedPoint& gauge : read_points(settings_.gauge_file)) add_gauge(gauge.name, gauge.position);
    });
    for (std::size_t index = 0; index < settings_.gauges.size(); ++index) {
      const GaugeSettings& gauge = settings_.gauges[index];
      attempt(record_path("gauges", index) + ".position", [&] { add_gauge(gauge.name, gauge.position); });
    }
  }

  void add_gauge(const std::string& name, Point position) {
    if (!gauge_names_.insert(name).second) throw InputError(fmt::format("there are two gauges named '{}'", name));
    terrain_.projection.to_plane({&position, 1});
    NearestCell found = nearest_cell(mesh_, position);
    const double cell_size = std::sqrt(2 * mesh_.area(mesh_.cells[found.cell]));
    if (found.distance > 1e-6 * cell_size) {
      const double nearby = 5 * cell_size;
      if (found.distance > nearby) {
        throw InputError(
            fmt::format("gauge '{}' lies {:.4g} m outside the mesh; {}", name, found.distance, extent_hint(terrain_)));
      }
      std::vector<bool> wet(mesh_.cells.size());
      for (std::size_t cell = 0; cell < wet.size(); ++cell)
        wet[cell] = model_.initial.depth[cell] > model_.thresholds.wet_depth;
      if (const NearestCell wet_cell = nearest_cell(mesh_, position, wet); wet_cell.distance <= nearby)
        found = wet_cell;
      setup.notes.push_back(
          {Severity::warning, fmt::format("Gauge {} lies outside the mesh, and reads cell {}, {:.3g} m away.", name,
                                          found.cell + 1, found.distance)});
    }
    setup.gauges.push_back({name, position});
    model_.gauge_cells.push_back(found.cell);
  }

  /// By default the finer cells are resolved, in at most some ten million pixels.
  double natural_pixel_size(const Box& box) const {
    std::vector<double> areas;
    for (std::size_t cell = 0; cell < mesh_.cells.size(); cell += 1 + mesh_.cells.size() / 10'000)
      areas.push_back(mesh_.area(mesh_.cells[cell]));
    const double pixels = std::max(4e6, 2.0 * static_cast<double>(mesh_.cells.size()));
    return round_down_nicely(std::sqrt(std::max(quantile(areas, 0.25), box.width() * box.height() / pixels)));
  }

  void choose_map_grid() {
    if (terrain_.pixels && !settings_.output.pixel_size) {
      setup.map_grid = *terrain_.pixels;
      return;
    }
    const Box box = bounds_of(mesh_.nodes);
    const double size = settings_.output.pixel_size.value_or(natural_pixel_size(box));
    const PixelGrid grid = grid_over(box, size);
    if (static_cast<double>(grid.size()) > most_map_pixels) {
      throw InputError(fmt::format("a map would have {} by {} pixels; the limit is {}", grid.columns, grid.rows,
                                   format_large(most_map_pixels)));
    }
    setup.map_grid = grid;
  }

  void check_as_a_whole() {
    const auto limit = [&](const char* key, double interval, double most, const char* what) {
      if (settings_.end_time / interval <= most) return;
      setup.problems.push_back(
          {key, fmt::format("this makes {} {}; the limit is {}", format_large(settings_.end_time / interval), what,
                            format_large(most))});
    };
    limit("output.interval", settings_.frame_interval(), most_frames, "frames");
    limit("output.gauge_interval", settings_.gauge_interval(), most_gauge_rows, "rows");

    const bool fed =
        std::ranges::any_of(model_.boundaries, [](const Boundary& boundary) { return !boundary.forcing.empty(); });
    // A tide would burst onto a dry sea bed like the flood from a dam.
    if (setup.problems.empty() && (!fed || !setup.tides.empty()) && std::ranges::max(model_.start().depth) == 0) {
      setup.problems.push_back(
          {"initial.level", fmt::format("there is no water: set a level above the lowest bed ({:.5g} m){}",
                                        std::ranges::min(model_.bed), fed ? "" : ", or add a zone or an inflow")});
    }
  }

  const Settings& settings_;
  const Terrain& terrain_;
  const Mesh& mesh_;
  Model& model_;
  std::set<std::string> gauge_names_;
};

}  // namespace

double Setup::tidal_cycle() const {
  constexpr double longest = 90'000;
  return tides.empty() ? 0 : std::min(tides.front().constituent.period(), longest);
}

Setup set_up(const Settings& settings, const Terrain& terrain) {
  return std::move(SetupBuilder(settings, terrain).setup);
}

}  // namespace fieldscope::hydro

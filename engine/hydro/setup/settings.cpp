#include "engine/hydro/setup/settings.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/case/start_date.h"
#include "engine/hydro/setup/declarations.h"
#include "engine/run/run_settings.h"

namespace fieldscope::hydro {
namespace {

void declare_numerics(Binder& bind, Numerics& numerics, Switch& local_steps) {
  bind.choice("precision", numerics.precision,
              {{Precision::double_precision, "double", "Double"}, {Precision::single_precision, "single", "Single"}},
              {.label = "Precision", .help = "Single is faster, and resolves about a ten-millionth of the depth."});
  bind.add("cfl", numerics.cfl,
           {.label = "CFL number",
            .help = "The share of a cell's inscribed radius that the fastest wave crosses in a step.",
            .above = 0,
            .at_most = 1});
  bind.choice(
      "local_steps", local_steps,
      {{Switch::automatic, "auto", "For tides and weather"}, {Switch::on, "on", "On"}, {Switch::off, "off", "Off"}},
      {.label = "Local time steps",
       .help = "Large and shallow cells take longer steps. By default they do under a tide or weather, if the water "
               "starts from one level. Layers rule them out."});
  bind.add("longest_step", numerics.longest_step,
           {.label = "Longest step", .unit = "s", .help = "An upper limit on the time step.", .above = 0});
  bind.add(
      "dry_depth", numerics.dry_depth,
      {.label = "Dry depth", .unit = "m", .help = "Thinner water stays where it is.", .at_least = 1e-9, .at_most = 1});
  bind.add("gravity", numerics.gravity,
           {.label = "Gravity", .unit = "m/s²", .help = "The acceleration of free fall.", .above = 0, .at_most = 100});
}

void declare(Binder& bind, Settings& settings) {
  declare_input(bind, settings.input, settings.gauge_file);
  declare_mesh(bind, settings.mesh);
  bind.group("time", {.label = "Time"}, [&](Binder& group) {
    std::string start;  // `start_date` reads it, as the tables need it too
    group.add("start", start,
              {.label = "Start",
               .help = "The date and time in UTC at t = 0, such as 2024-03-01 06:00. Tides and dated tables follow it.",
               .unset = "no date"});
    group.add("end", settings.end_time,
              {.label = "End",
               .unit = "s",
               .help = "The simulated time at which the run ends.",
               .above = 0,
               .at_most = 1e10,
               .free_on_resume = true});
    group.add("ramp", settings.ramp,
              {.label = "Ramp",
               .unit = "s",
               .help = "Tides and weather grow from nothing over this time.",
               .at_least = 0,
               .unset = "a tidal cycle, or a few seiches",
               .advanced = true});
  });
  declare_water(bind, settings);
  declare_forcing(bind, settings);
  declare_layers(bind, settings.layers);
  declare_results(bind, settings);
  bind.group("numerics", {.label = "Numerics", .advanced = true},
             [&](Binder& group) { declare_numerics(group, settings.numerics, settings.local_steps); });
}

}  // namespace

void declare_region(Binder& bind, Shape& region, std::string help, Condition when) {
  bind.add("region", region,
           {.label = "Region",
            .help = std::move(help),
            .extensions = {"csv", "txt"},
            .when = std::move(when),
            .required = true});
}

void declare_zone(Binder& bind, std::string& name, Shape& region) {
  bind.add("name", name,
           {.label = "Name", .help = "What the zone is called.", .unset = "none", .free_on_resume = true});
  declare_region(bind, region, "The zone takes the cells whose centres lie in this shape.");
}

double Settings::frame_interval() const { return output.interval.value_or(round_down_nicely(end_time / 20)); }

double Settings::gauge_interval() const {
  constexpr double longest_under_a_tide = 600;
  const bool tidal =
      std::ranges::any_of(boundaries, [](const BoundarySettings& boundary) { return boundary.tide.is_given(); });
  const double usual = round_down_nicely(end_time / 500);
  return output.gauge_interval.value_or(tidal ? std::min(usual, longest_under_a_tide) : usual);
}

const Schema& schema() {
  static const Schema described = solver_schema("hydro", declare);
  return described;
}

Settings read_settings(const Case& the_case) {
  Settings settings = read_declared(the_case, declare);
  settings.start = start_date(the_case);
  return settings;
}

}  // namespace fieldscope::hydro

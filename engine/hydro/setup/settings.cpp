#include "engine/hydro/setup/settings.h"

#include "engine/base/text.h"
#include "engine/run/run_settings.h"

namespace fieldscope::hydro {
namespace {

void declare_region(Binder& bind, Shape& region, std::string help, Condition when = {}) {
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

void declare_initial_zone(Binder& bind, InitialZone& zone) {
  declare_zone(bind, zone.name, zone.region);
  bind.choice("water", zone.water, {{Filling::level, "level", "Up to a level"}, {Filling::dry, "dry", "None"}},
              {.label = "Water", .help = "Whether the zone is filled or emptied."});
  bind.add("level", zone.level,
           {.label = "Level",
            .unit = "m",
            .help = "The level of the water at rest.",
            .when = {"water", {"level"}},
            .required = true});
}

ParameterInfo manning_info(std::string help, bool required) {
  return {.label = "Manning's n",
          .unit = "s/m^(1/3)",
          .help = std::move(help),
          .at_least = 0,
          .at_most = 10,
          .required = required};
}

void declare_friction_zone(Binder& bind, FrictionZone& zone) {
  declare_zone(bind, zone.name, zone.region);
  bind.add("manning", zone.manning, manning_info("The roughness of the bed in the zone.", true));
}

void declare_boundary(Binder& bind, BoundarySettings& boundary) {
  using enum BoundaryType;
  bind.add("name", boundary.name, {.label = "Name", .help = "Names its columns in budget.csv.", .required = true});
  bind.choice("type", boundary.type,
              {{open, "open", "Open"},
               {level, "level", "Water level"},
               {discharge, "discharge", "Discharge"},
               {wall, "wall", "Wall"}},
              {.label = "Type",
               .help = "Beyond an open boundary the water stays as it was at the start, so waves and floods leave."});
  bind.add("level", boundary.level,
           {.label = "Level",
            .unit = "m",
            .help = "The water level to hold.",
            .extensions = {"csv", "txt"},
            .when = {"type", {"level"}},
            .required = true});
  bind.add("discharge", boundary.discharge,
           {.label = "Discharge",
            .unit = "m³/s",
            .help = "The inflow through the whole boundary. Negative values draw water out.",
            .extensions = {"csv", "txt"},
            .when = {"type", {"discharge"}},
            .required = true});
  bind.choice(
      "where", boundary.where,
      {{Place::region, "region", "Within a region"},
       {Place::marked, "marked", "As marked in the mesh"},
       {Place::west, "west", "West side"},
       {Place::east, "east", "East side"},
       {Place::south, "south", "South side"},
       {Place::north, "north", "North side"}},
      {.label = "Where",
       .help =
           "Which of the mesh's outer edges it takes. A side is one of the four of a raster or a rectangular mesh."});
  declare_region(bind, boundary.region, "It takes the outer edges whose midpoints lie in this shape.",
                 {"where", {"region"}});
  bind.add("mark", boundary.mark,
           {.label = "Mark",
            .help = "A boundary of the mesh file: open-1 (ADCIRC, SCHISM), string-1 (2dm), or a physical curve (Gmsh).",
            .when = {"where", {"marked"}},
            .required = true});
}

void declare_gauge(Binder& bind, GaugeSettings& gauge) {
  bind.add("name", gauge.name, {.label = "Name", .help = "Names its column in gauges.csv.", .required = true});
  bind.add("position", gauge.position,
           {.label = "Position", .help = "x and y, in the terrain's coordinates.", .required = true});
}

void declare_output(Binder& bind, OutputSettings& output) {
  bind.add("interval", output.interval,
           {.label = "Frames every",
            .unit = "s",
            .help = "Simulated time between saved frames.",
            .above = 0,
            .unset = "20 to 50 frames",
            .free_on_resume = true});
  bind.add("gauge_interval", output.gauge_interval,
           {.label = "Gauges every",
            .unit = "s",
            .help = "Simulated time between the rows of gauges.csv.",
            .above = 0,
            .unset = "500 to 1250 rows",
            .free_on_resume = true});
  bind.add("pixel_size", output.pixel_size,
           {.label = "Map pixel",
            .unit = "m",
            .help = "The size of a pixel of the GeoTIFF maps.",
            .above = 0,
            .unset = "like the terrain",
            .advanced = true,
            .free_on_resume = true});
  bind.add("wet_depth", output.thresholds.wet_depth,
           {.label = "Wet from",
            .unit = "m",
            .help = "Shallower water counts as dry in pictures, maps and gauge peaks.",
            .above = 0,
            .advanced = true});
  bind.add("arrival_rise", output.thresholds.arrival_rise,
           {.label = "Arrival at a rise of",
            .unit = "m",
            .help = "The water has arrived when it first stands this much higher than at the start.",
            .above = 0,
            .advanced = true});
}

void declare_numerics(Binder& bind, Numerics& numerics) {
  bind.choice("precision", numerics.precision,
              {{Precision::double_precision, "double", "Double"}, {Precision::single_precision, "single", "Single"}},
              {.label = "Precision", .help = "Single is faster, and resolves about a ten-millionth of the depth."});
  bind.add("cfl", numerics.cfl,
           {.label = "CFL number",
            .help = "The share of a cell's inscribed radius that the fastest wave crosses in a step.",
            .above = 0,
            .at_most = 1});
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
  bind.group("time", {.label = "Time"}, [&](Binder& group) {
    group.add("end", settings.end_time,
              {.label = "End",
               .unit = "s",
               .help = "The simulated time at which the run ends.",
               .above = 0,
               .at_most = 1e10,
               .free_on_resume = true});
  });
  bind.group("initial", {.label = "Initial water"}, [&](Binder& group) {
    group.add(
        "level", settings.initial_level,
        {.label = "Level", .unit = "m", .help = "The level of the water at rest, outside the zones.", .unset = "dry"});
    group.list("zones", settings.initial_zones,
               {.label = "Zones", .help = "Where zones overlap, the later one counts.", .item = "zone"},
               declare_initial_zone);
  });
  bind.group("friction", {.label = "Friction"}, [&](Binder& group) {
    group.add("manning", settings.manning,
              manning_info("The roughness of the bed outside the zones: 1 over Strickler's coefficient.", false));
    group.add(
        "mixing_length", settings.mixing_length,
        {.label = "Mixing length",
         .unit = "depths",
         .help =
             "The size of the eddies that mix momentum across shear. 0 turns them off, and so does a frictionless bed.",
         .at_least = 0,
         .at_most = 5,
         .advanced = true});
    group.list("zones", settings.friction_zones,
               {.label = "Zones", .help = "Where zones overlap, the later one counts.", .item = "zone"},
               declare_friction_zone);
  });
  bind.list("boundaries", settings.boundaries,
            {.label = "Boundaries",
             .help = "Other outer edges are walls, unless the mesh file marks them as open. Where boundaries overlap, "
                     "the later one counts.",
             .item = "boundary"},
            declare_boundary);
  bind.list("gauges", settings.gauges,
            {.label = "Gauges", .help = "Places where the water is recorded.", .item = "gauge"}, declare_gauge);
  bind.group("output", {.label = "Output"}, [&](Binder& group) { declare_output(group, settings.output); });
  bind.group("numerics", {.label = "Numerics", .advanced = true},
             [&](Binder& group) { declare_numerics(group, settings.numerics); });
}

}  // namespace

double Settings::frame_interval() const { return output.interval.value_or(round_down_nicely(end_time / 20)); }
double Settings::gauge_interval() const { return output.gauge_interval.value_or(round_down_nicely(end_time / 500)); }

const Schema& schema() {
  static const Schema described = solver_schema("hydro", declare);
  return described;
}

Settings read_settings(const Case& the_case) { return read_declared(the_case, declare); }

}  // namespace fieldscope::hydro

#include "engine/hydro/setup/declarations.h"

namespace fieldscope::hydro {
namespace {

void declare_constituent(Binder& bind, ConstituentSettings& constituent) {
  bind.add("name", constituent.name,
           {.label = "Name", .help = "Such as M2, or any name if it has a period.", .required = true});
  bind.add("amplitude", constituent.amplitude,
           {.label = "Amplitude",
            .unit = "m",
            .help = "Half of its range.",
            .at_least = 0,
            .at_most = 15,
            .required = true});
  bind.add("phase", constituent.phase,
           {.label = "Phase",
            .unit = "°",
            .help = "The lag of high water: behind Greenwich if the run has a date, or else behind t = 0."});
  bind.add("period", constituent.period,
           {.label = "Period",
            .unit = "s",
            .help = "Makes it a wave of your own, whose phase counts from t = 0.",
            .at_least = 0.001,
            .unset = "by its name",
            .advanced = true});
}

void declare_tide(Binder& bind, TideSettings& tide, const Condition& when) {
  bind.add("tide", tide.files,
           {.label = "Tide",
            .help = "Tidal constants: a table, a station's JSON, or the NetCDF files of an atlas.",
            .unset = "none",
            .extensions = {"csv", "txt", "json", "nc"},
            .when = when});
  bind.add("only", tide.only,
           {.label = "Only",
            .help = "The constituents to take from these files, as one text: M2 S2 K1.",
            .unset = "all",
            .when = when});
  bind.list("constituents", tide.constituents,
            {.label = "Constituents",
             .help = "They are the same all along the boundary, and add to those of the files.",
             .item = "constituent",
             .when = when},
            declare_constituent);
}

void declare_boundary(Binder& bind, BoundarySettings& boundary) {
  using enum BoundaryType;
  const Condition at_a_level{"type", {"level", "flather"}};
  bind.add("name", boundary.name, {.label = "Name", .help = "Names its columns in budget.csv.", .required = true});
  bind.choice("type", boundary.type,
              {{open, "open", "Open"},
               {level, "level", "Water level"},
               {flather, "flather", "Water level, radiating (Flather)"},
               {discharge, "discharge", "Discharge"},
               {wall, "wall", "Wall"}},
              {.label = "Type",
               .help = "Beyond an open boundary the water stays as it was at the start, so waves and floods leave. A "
                       "level reflects waves from inside; Flather's lets them out."});
  bind.add("level", boundary.level,
           {.label = "Level",
            .unit = "m",
            .help = "The water level outside, to which a tide adds.",
            .unset = "the initial level",
            .extensions = {"csv", "txt"},
            .when = at_a_level});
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
       {Place::along, "along", "Along a line"},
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
  bind.add(
      "line", boundary.line,
      {.label = "Line",
       .help =
           "It takes the outer edges from the first point to the last: by way of the others, or else the shorter way.",
       .extensions = {"csv", "txt"},
       .when = {"where", {"along"}},
       .required = true});
  bind.add("mark", boundary.mark,
           {.label = "Mark",
            .help = "A boundary of the mesh file: open-1 (ADCIRC, SCHISM), string-1 (2dm), or a physical curve (Gmsh).",
            .when = {"where", {"marked"}},
            .required = true});
  declare_tide(bind, boundary.tide, at_a_level);
}

void declare_weather(Binder& bind, WeatherSettings& weather) {
  const auto add = [&](const char* key, Series& series, const char* label, const char* unit, const char* help,
                       bool advanced) {
    bind.add(key, series,
             {.label = label,
              .unit = unit,
              .help = help,
              .unset = "none",
              .extensions = {"csv", "txt"},
              .advanced = advanced});
  };
  add("wind_speed", weather.wind_speed, "Wind speed", "m/s", "10 m above the water.", false);
  add("wind_direction", weather.wind_direction, "Wind from", "°", "Where it comes from, clockwise from north.", false);
  add("wind_east", weather.wind_east, "Wind to the east", "m/s", "A component, in place of speed and direction.", true);
  add("wind_north", weather.wind_north, "Wind to the north", "m/s", "The other component.", true);
  add("pressure", weather.pressure, "Air pressure", "hPa",
      "Each hPa above 1013.25 lowers the level outside the boundaries by about 1 cm.", true);
  bind.add("grids", weather.grids,
           {.label = "Grids",
            .help = "NetCDF files of wind and pressure, such as ERA5 or GFS, in place of the series.",
            .unset = "none",
            .extensions = {"nc", "nc4"}});
  bind.add("wind_drag", weather.wind_drag,
           {.label = "Wind drag",
            .help = "A constant drag coefficient of the surface.",
            .at_least = 0,
            .at_most = 0.02,
            .unset = "Garratt's law",
            .advanced = true});
}

}  // namespace

void declare_forcing(Binder& bind, Settings& settings) {
  bind.list("boundaries", settings.boundaries,
            {.label = "Boundaries",
             .help = "Other outer edges are walls, unless the mesh file marks them as open. Where boundaries overlap, "
                     "the later one counts.",
             .item = "boundary"},
            declare_boundary);
  bind.group("weather", {.label = "Weather"}, [&](Binder& group) { declare_weather(group, settings.weather); });
}

}  // namespace fieldscope::hydro

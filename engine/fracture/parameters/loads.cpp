#include <fmt/format.h>

#include "engine/fracture/parameters/declarations.h"

namespace fieldscope::fracture {
namespace {

void declare_name(Binder& bind, std::string& name) {
  bind.add("name", name, {.label = "Name", .help = "Names its columns in history.csv.", .required = true});
}

void declare_wheel(Binder& bind, WheelSettings& wheel) {
  const Condition when{"type", {"wheel"}};
  bind.add("peak_pressure", wheel.pressure,
           {.label = "Peak pressure", .unit = "Pa", .help = "Hertz's p0.", .above = 0, .when = when, .required = true});
  bind.add("half_length", wheel.half_length,
           {.label = "Half length",
            .unit = "m",
            .help = "Of the contact patch, along x.",
            .above = 0,
            .when = when,
            .required = true});
  bind.add("half_width", wheel.half_width,
           {.label = "Half width",
            .unit = "m",
            .help = "Of the contact patch, along z.",
            .above = 0,
            .unset = "line contact",
            .when = when});
  bind.add("offset", wheel.z, {.label = "Offset", .unit = "m", .help = "The z of the patch's centre.", .when = when});
  bind.add("friction", wheel.friction,
           {.label = "Friction",
            .help = "The traction along x, as a share of the pressure.",
            .at_least = -1,
            .at_most = 1,
            .when = when});
  bind.add("path", wheel.path,
           {.label = "From, to",
            .unit = "m",
            .help = "The x at which the patch's centre begins and ends.",
            .count = 2,
            .when = when,
            .required = true});
  bind.add("positions", wheel.positions,
           {.label = "Positions",
            .help = "At which each pass is solved in fatigue.",
            .at_least = 2,
            .at_most = 500,
            .when = when});
}

void declare_load(Binder& bind, LoadSettings& load) {
  using enum LoadType;
  declare_name(bind, load.name);
  bind.choice("type", load.type,
              {{displacement, "displacement", "Displacement (m)"},
               {velocity, "velocity", "Velocity (m/s)"},
               {initial_velocity, "initial_velocity", "Initial velocity (m/s)"},
               {force, "force", "Total force (N)"},
               {traction, "traction", "Traction (Pa)"},
               {pressure, "pressure", "Pressure (Pa)"},
               {body_force, "body_force", "Body force (N/m³)"},
               {wheel, "wheel", "Rolling wheel"}},
              {.label = "Type",
               .help = "Sets the unit: m, m/s, m/s, N in total, Pa, Pa or N/m³. A wheel rolls along x on the top."});
  Condition when{"type", {"displacement", "velocity", "initial_velocity", "force", "traction", "body_force"}};
  constexpr std::array units{"m", "m/s", "m/s", "N", "Pa", "", "N/m³", ""};
  const bool reading = !load.name.empty();  // the unit converts a table, and the schema has no one unit
  for (int axis = 0; axis < 3; ++axis) {
    bind.add(axis_names.at(axis), load.components.at(axis),
             {.label = fmt::format("Along {}", axis_names.at(axis)),
              .unit = reading ? units.at(static_cast<std::size_t>(load.type)) : "",
              .help = "A constant, or values against time.",
              .unset = "free",
              .extensions = {"csv", "txt"},
              .when = when});
  }
  bind.add("pressure", load.pressure,
           {.label = "Pressure",
            .unit = "Pa",
            .help = "It pushes on the surface within the region.",
            .extensions = {"csv", "txt"},
            .when = {"type", {"pressure"}},
            .required = true});
  when.values.emplace_back("pressure");
  declare_selection(bind, load.region, when);
  bind.add("steady", load.steady,
           {.label = "Steady",
            .help = "A constant acts in full throughout: it is neither ramped in load steps nor cycled in fatigue.",
            .when = when,
            .advanced = true});
  declare_wheel(bind, load.wheel);
}

void declare_impactor(Binder& bind, ImpactorSettings& impactor) {
  declare_name(bind, impactor.name);
  declare_impactor_shape(bind, impactor.region);
  bind.add("velocity", impactor.velocity,
           {.label = "Velocity", .unit = "m/s", .help = "At the start.", .required = true});
  bind.add(
      "mass", impactor.mass,
      {.label = "Mass", .unit = "kg", .help = "Without one it keeps its velocity.", .above = 0, .unset = "infinite"});
}

void declare_probe(Binder& bind, ProbeSettings& probe) {
  using enum ProbeType;
  declare_name(bind, probe.name);
  bind.choice("type", probe.type,
              {{displacement, "displacement", "Displacement"},
               {stress, "stress", "Stress"},
               {opening, "opening", "Opening"},
               {force, "force", "Force"}},
              {.label = "Type", .help = "An opening is how far two points have parted, as a clip gauge reads it."});
  bind.add("position", probe.position,
           {.label = "Position",
            .unit = "m",
            .help = "In or on the body.",
            .when = {"type", {"displacement", "stress", "opening"}},
            .required = true});
  bind.add("other", probe.other,
           {.label = "Other point",
            .unit = "m",
            .help = "The second point.",
            .when = {"type", {"opening"}},
            .required = true});
  bind.add("load", probe.load,
           {.label = "Load",
            .help = "The name of the load whose total force is recorded, without its sign.",
            .when = {"type", {"force"}},
            .required = true});
}

}  // namespace

void declare_loads(Binder& bind, Settings& settings) {
  bind.list("loads", settings.loads,
            {.label = "Loads and supports",
             .help = "Forces add up. Where two displacements or velocities meet, the later one counts.",
             .item = "load"},
            declare_load);
  bind.list("impactors", settings.impactors,
            {.label = "Impactors", .help = "Rigid, without friction, and not turning.", .item = "impactor"},
            declare_impactor);
  bind.list("probes", settings.probes, {.label = "Probes", .help = "What else history.csv records.", .item = "probe"},
            declare_probe);
}

}  // namespace fieldscope::fracture

#include "engine/hydro/setup/declarations.h"

namespace fieldscope::hydro {
namespace {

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

ParameterInfo roughness_info(DragLaw law, std::string help) {
  const Roughness& names = roughness_of(law);
  return {.label = names.label, .unit = names.unit, .help = std::move(help), .at_least = 0, .at_most = 10};
}

void declare_friction_zone(Binder& bind, FrictionZone& zone) {
  declare_zone(bind, zone.name, zone.region);
  for (const DragLaw law : {DragLaw::manning, DragLaw::quadratic, DragLaw::linear}) {
    ParameterInfo info = roughness_info(law, "The value in the zone. The case's law needs its own, and no other.");
    info.unset = "none";
    info.advanced = law != DragLaw::manning;
    bind.add(roughness_of(law).key, zone.roughness[static_cast<int>(law)], std::move(info));
  }
}

void declare_friction(Binder& group, Settings& settings) {
  using enum DragLaw;
  group.choice("law", settings.drag_law,
               {{manning, "manning", "Manning"}, {quadratic, "quadratic", "Quadratic"}, {linear, "linear", "Linear"}},
               {.label = "Law", .help = "How the bed slows the flow."});
  const auto add = [&](DragLaw law, const char* choice, const char* help) {
    ParameterInfo info = roughness_info(law, help);
    info.when = {"law", {choice}};
    group.add(roughness_of(law).key, settings.roughness[static_cast<int>(law)], std::move(info));
  };
  add(manning, "manning", "The roughness of the bed outside the zones: 1 over Strickler's coefficient.");
  add(quadratic, "quadratic", "The bed's stress over density times speed squared, outside the zones.");
  add(linear, "linear", "The share of its velocity that the flow loses in a second, outside the zones.");
  group.add(
      "mixing_length", settings.viscosity.mixing_length,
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
}

void declare_physics(Binder& bind, Settings& settings) {
  bind.group("viscosity", {.label = "Viscosity", .advanced = true}, [&](Binder& group) {
    group.add("constant", settings.viscosity.constant,
              {.label = "Constant",
               .unit = "m²/s",
               .help = "A horizontal eddy viscosity, which adds to the others.",
               .at_least = 0,
               .at_most = 1e6});
    group.add(
        "smagorinsky", settings.viscosity.smagorinsky,
        {.label = "Smagorinsky",
         .help = "Its square, times a cell's area and the rate of strain, adds to the viscosity. 0.1 to 0.3 is usual.",
         .at_least = 0,
         .at_most = 2});
  });
  bind.group("coriolis", {.label = "Coriolis force", .advanced = true}, [&](Binder& group) {
    group.add(
        "enabled", settings.coriolis.enabled,
        {.label = "Enabled", .help = "It acts where the terrain has a coordinate system, or a latitude is given."});
    group.add("latitude", settings.coriolis.latitude,
              {.label = "Latitude",
               .unit = "°",
               .help = "One latitude for the whole mesh, negative in the south.",
               .at_least = -90,
               .at_most = 90,
               .unset = "each cell's"});
  });
  bind.group("water", {.label = "Water", .advanced = true}, [&](Binder& group) {
    group.add("density", settings.density,
              {.label = "Density",
               .unit = "kg/m³",
               .help = "What wind and air pressure act against.",
               .at_least = 500,
               .at_most = 2000});
  });
}

}  // namespace

const Roughness& roughness_of(DragLaw law) {
  static const std::array all{Roughness{"manning", "Manning's n", "s/m^(1/3)"},
                              Roughness{"drag", "Drag coefficient", ""}, Roughness{"rate", "Drag rate", "1/s"}};
  return all[static_cast<int>(law)];
}

void declare_water(Binder& bind, Settings& settings) {
  bind.group("initial", {.label = "Initial water"}, [&](Binder& group) {
    group.add(
        "level", settings.initial_level,
        {.label = "Level", .unit = "m", .help = "The level of the water at rest, outside the zones.", .unset = "dry"});
    group.list("zones", settings.initial_zones,
               {.label = "Zones", .help = "Where zones overlap, the later one counts.", .item = "zone"},
               declare_initial_zone);
    group.add("hot_start", settings.hot_start,
              {.label = "Hot start",
               .help = "The checkpoints/latest.fsa of a run on the same mesh. This run goes on from its time and flow.",
               .unset = "from rest",
               .extensions = {"fsa"},
               .advanced = true});
  });
  bind.group("friction", {.label = "Friction"}, [&](Binder& group) { declare_friction(group, settings); });
  declare_physics(bind, settings);
}

}  // namespace fieldscope::hydro

#include "engine/hydro/setup/layer_settings.h"

#include "engine/hydro/setup/declarations.h"

namespace fieldscope::hydro {
namespace {

void declare_layering(Binder& bind, LayerSettings& settings) {
  Layering& layering = settings.layering;
  bind.add("count", settings.count,
           {.label = "Layers",
            .help = "Divides the depth into layers, which makes the model three-dimensional. One layer carries tracers "
                    "in a depth-averaged flow.",
            .at_least = 1,
            .at_most = 200,
            .unset = "two-dimensional"});
  bind.add("thicknesses", settings.thicknesses,
           {.label = "Thicknesses",
            .help = "The proportions of the layers, from the bed up.",
            .unset = "equal",
            .advanced = true});
  bind.choice("mixing", layering.mixing,
              {{VerticalMixing::k_epsilon, "k-epsilon", "k-ε"},
               {VerticalMixing::parabolic, "parabolic", "Parabolic"},
               {VerticalMixing::constant, "constant", "Constant"}},
              {.label = "Vertical mixing", .help = "How the turbulence between the layers is found."});
  const auto rate = [](const char* label, const char* help) {
    return ParameterInfo{.label = label, .unit = "m²/s", .help = help, .at_least = 0, .at_most = 1e4, .advanced = true};
  };
  bind.add(
      "viscosity", layering.viscosity,
      rate("Vertical viscosity", "All of it if the mixing is constant, and else added to that of the turbulence."));
  bind.add("diffusivity", layering.diffusivity,
           rate("Vertical diffusivity", "The same for salinity, temperature and tracers."));
  bind.add("horizontal_diffusivity", layering.horizontal_diffusivity,
           rate("Horizontal diffusivity", "Spreads salinity, temperature and tracers along the layers."));
  bind.add("surface_steps", layering.most_steps,
           {.label = "Surface steps",
            .help = "The most steps of the surface to one of the layers. Fast currents get fewer.",
            .at_least = 1,
            .at_most = 100,
            .advanced = true});
}

void declare_tracer_zone(Binder& bind, TracerZone& zone) {
  declare_zone(bind, zone.name, zone.region);
  bind.add("value", zone.value,
           {.label = "Value",
            .help = "At the start: a constant, or a profile of [depth, value].",
            .extensions = {"csv", "txt"},
            .over_depth = true,
            .headed_by_owner = true,
            .required = true});
}

void declare_inflow(Binder& bind, TracerInflow& inflow) {
  bind.add("boundary", inflow.boundary, {.label = "Boundary", .help = "The name of a boundary.", .required = true});
  bind.add("value", inflow.value,
           {.label = "Value",
            .help = "In the water that comes in there, over time.",
            .extensions = {"csv", "txt"},
            .headed_by_owner = true,
            .required = true});
}

void declare_values(Binder& bind, TracerSettings& tracer, std::string unset) {
  bind.add("initial", tracer.initial,
           {.label = "At the start",
            .help = "Outside the zones: a constant, or a profile of [depth, value], in metres below the surface.",
            .unset = std::move(unset),
            .extensions = {"csv", "txt"},
            .over_depth = true,
            .headed_by_owner = true});
  bind.list("zones", tracer.zones,
            {.label = "Zones", .help = "Where zones overlap, the later one counts.", .item = "zone"},
            declare_tracer_zone);
  bind.list(
      "inflows", tracer.inflows,
      {.label = "Inflows",
       .help = "Other boundaries let in the water that stood by them at the start, but rivers bring no salt or tracer.",
       .item = "inflow"},
      declare_inflow);
}

void declare_tracer(Binder& bind, TracerSettings& tracer) {
  bind.add("name", tracer.name, {.label = "Name", .help = "Names its field and its columns.", .required = true});
  bind.add("unit", tracer.unit,
           {.label = "Unit", .help = "Labels its values.", .unset = "none", .free_on_resume = true});
  declare_values(bind, tracer, "0");
}

}  // namespace

void declare_layers(Binder& bind, LayerSettings& settings) {
  bind.group("layers", {.label = "Layers"}, [&](Binder& group) { declare_layering(group, settings); });
  bind.group("salinity", {.label = "Salinity (PSU)"},
             [&](Binder& group) { declare_values(group, settings.salinity, "uniform density"); });
  bind.group("temperature", {.label = "Temperature (°C)"},
             [&](Binder& group) { declare_values(group, settings.temperature, "15 throughout"); });
  bind.list(
      "tracers", settings.tracers,
      {.label = "Tracers", .help = "Substances that the water carries, and that do not act on it.", .item = "tracer"},
      declare_tracer);
}

}  // namespace fieldscope::hydro

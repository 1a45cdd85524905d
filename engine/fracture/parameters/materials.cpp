#include <fmt/format.h>

#include "engine/fracture/parameters/declarations.h"

namespace fieldscope::fracture {
namespace {

void declare_fatigue(Binder& bind, FatigueData& data) {
  bind.add("strength", data.strength,
           {.label = "Fatigue strength",
            .unit = "Pa",
            .help = "Basquin's law: the fully reversed amplitude for a life of N cycles is strength × (2N)^exponent.",
            .above = 0,
            .unset = "none"});
  bind.add("exponent", data.exponent,
           {.label = "Basquin exponent",
            .help = "About -0.1 for metals.",
            .at_least = -1,
            .at_most = -0.02,
            .unset = "none"});
  bind.add("sn_data", data.sn_data,
           {.label = "S-N data",
            .unit = "Pa",
            .help = "Pairs of cycles and fully reversed amplitude, to which Basquin's law is fitted instead.",
            .unset = "none",
            .extensions = {"csv", "txt"}});
  bind.add("endurance_limit", data.endurance_limit,
           {.label = "Endurance limit", .unit = "Pa", .help = "No crack starts below this amplitude.", .at_least = 0});
  bind.add("paris_coefficient", data.paris_coefficient,
           {.label = "Paris coefficient",
            .unit = "m/cycle",
            .help = "C in da/dN = C ΔK^m, with ΔK in MPa√m.",
            .above = 0,
            .unset = "none"});
  bind.add("paris_exponent", data.paris_exponent,
           {.label = "Paris exponent", .help = "m in that law.", .at_least = 1, .at_most = 12, .unset = "none"});
  bind.add("paris_data", data.paris_data,
           {.label = "Growth data",
            .unit = "m",
            .help = "Pairs of ΔK in MPa√m and growth a cycle, to which the Paris law is fitted instead.",
            .unset = "none",
            .extensions = {"csv", "txt"}});
}

void declare_failure(Binder& bind, MaterialSettings& material) {
  bind.choice("law", material.softens, {{false, "brittle", "Brittle"}, {true, "softening", "Softening"}},
              {.label = "Bond law", .help = "Whether bonds break at once, or fade as in concrete."});
  bind.add("fracture_energy", material.fracture_energy,
           {.label = "Fracture energy",
            .unit = "J/m²",
            .help = "The work that opens a crack, from which the critical stretch follows.",
            .above = 0,
            .unset = "unbreakable"});
  bind.add("critical_stretch", material.critical_stretch,
           {.label = "Critical stretch",
            .help = "At which a bond breaks, in place of the fracture energy.",
            .above = 0,
            .unset = "from the energy",
            .when = {"law", {"brittle"}}});
  bind.add("tensile_strength", material.tensile_strength,
           {.label = "Tensile strength",
            .unit = "Pa",
            .help = "The greatest traction across an opening crack.",
            .above = 0,
            .when = {"law", {"softening"}},
            .required = true});
}

void declare_material(Binder& bind, MaterialSettings& material) {
  bind.add("name", material.name, {.label = "Name", .help = "What it is called.", .unset = "none"});
  bind.add("young_modulus", material.young_modulus,
           {.label = "Young's modulus", .unit = "Pa", .help = "70e9 is 70 GPa.", .at_least = 1000, .required = true});
  bind.add("poisson_ratio", material.poisson_ratio,
           {.label = "Poisson's ratio",
            .help = "A bond-based material has 1/3 in plane stress, and else 1/4.",
            .at_least = 0,
            .at_most = 0.49,
            .unset = "the bond-based one"});
  bind.add(
      "density", material.density,
      {.label = "Density", .unit = "kg/m³", .help = "A transient analysis needs it.", .above = 0, .unset = "none"});
  bind.choice("model", material.theory,
              {{Theory::automatic, "auto", "By Poisson's ratio"},
               {Theory::bond, "bond", "Bond-based"},
               {Theory::state, "state", "State-based"}},
              {.label = "Model",
               .help = "The state-based model takes any Poisson's ratio, and about twice as long.",
               .advanced = true});
  declare_failure(bind, material);
  bind.add("thermal_expansion", material.thermal_expansion,
           {.label = "Thermal expansion",
            .unit = "1/K",
            .help = "For a thermal prestress.",
            .unset = "none",
            .advanced = true});
  declare_selection(bind, material.region);
  bind.group("fatigue", {.label = "Fatigue", .advanced = true},
             [&](Binder& group) { declare_fatigue(group, material.fatigue); });
}

void declare_prestress(Binder& bind, PrestressSettings& prestress) {
  bind.choice("type", prestress.thermal, {{false, "residual", "Residual stress"}, {true, "thermal", "Thermal"}},
              {.label = "Type", .help = "A stress that the body would have if it could not move, or a warming."});
  bind.add("temperature_change", prestress.temperature_change,
           {.label = "Warming",
            .unit = "K",
            .help = "Above the temperature at which the body is free of stress.",
            .when = {"type", {"thermal"}},
            .required = true});
  for (std::size_t k = 0; k < stress_names.size(); ++k) {
    bind.add(stress_names.at(k), prestress.stress.at(k),
             {.label = fmt::format("Stress, {}", stress_names.at(k)),
              .unit = "Pa",
              .help = k < 3 ? "Tension is positive." : "A shear stress.",
              .when = {"type", {"residual"}}});
  }
  declare_selection(bind, prestress.region);
}

void declare_zone(Binder& bind, RegionSettings& region) { declare_selection(bind, region); }

}  // namespace

void declare_materials(Binder& bind, Settings& settings) {
  bind.list("materials", settings.materials,
            {.label = "Materials", .help = "Where they overlap, the later one counts.", .item = "material"},
            declare_material);
  bind.list("no_fail", settings.no_fail,
            {.label = "No-fail zones", .help = "A bond with an end in one never breaks.", .item = "zone"},
            declare_zone);
  bind.list("prestress", settings.prestress,
            {.label = "Prestress", .help = "Where zones overlap, they add up.", .item = "zone"}, declare_prestress);
}

}  // namespace fieldscope::fracture

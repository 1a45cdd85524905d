#include "engine/plasma/parameters/declarations.h"

namespace fieldscope::plasma {
namespace {

void declare_wave(Binder& bind, Wave& wave) {
  bind.add("amplitude", wave.amplitude,
           {.label = "Amplitude", .unit = "V", .help = "Half of peak to peak.", .required = true});
  bind.add("frequency", wave.frequency,
           {.label = "Frequency", .unit = "Hz", .help = "Not the angular one.", .above = 0, .required = true});
  bind.add("phase", wave.phase, {.label = "Phase", .unit = "°", .help = "90 gives a cosine."});
}

void declare_drive(Binder& bind, DriveSettings& drive, const Condition& conducts) {
  bind.choice("circuit", drive.circuit,
              {{Circuit::direct, "direct", "Direct"},
               {Circuit::resistor, "resistor", "Ballast resistor"},
               {Circuit::capacitor, "capacitor", "Blocking capacitor"},
               {Circuit::floating, "floating", "Floating"}},
              {.label = "Circuit",
               .help = "How it is joined to its voltage source. Behind a capacitor it finds its own bias.",
               .when = conducts});
  const Condition driven{"circuit", {"direct", "resistor", "capacitor"}};
  bind.add("capacitance", drive.capacitance,
           {.label = "Capacitance",
            .unit = "F",
            .help = "For the domain's depth.",
            .above = 0,
            .when = {"circuit", {"capacitor"}},
            .required = true});
  bind.add("resistance", drive.resistance,
           {.label = "Resistance",
            .unit = "Ω",
            .help = "For the domain's depth.",
            .above = 0,
            .when = {"circuit", {"resistor"}},
            .required = true});
  bind.add("voltage", drive.voltage,
           {.label = "Voltage",
            .unit = "V",
            .help = "A constant, or values against time.",
            .unset = "0",
            .extensions = {"csv", "txt"},
            .when = driven});
  bind.add("repeats", drive.repeats,
           {.label = "Repeats",
            .help = "The table is one period, from its first time to its last.",
            .when = driven,
            .advanced = true});
  bind.list("waves", drive.waves,
            {.label = "Waves",
             .help = "Each adds amplitude × sin(2π frequency t + phase) to the voltage.",
             .item = "wave",
             .when = driven},
            declare_wave);
}

void declare_surface(Binder& bind, SurfaceSettings& surface, const Condition& when) {
  bind.add(
      "ion_yield", surface.ion_yield,
      {.label = "Yield of ions",
       .help = "Electrons freed by each positive ion that it absorbs: a constant, or values against the energy in eV.",
       .unset = "0",
       .extensions = {"csv", "txt"},
       .when = when,
       .advanced = true});
  bind.add("electron_yield", surface.electron_yield,
           {.label = "Yield of electrons",
            .help = "The same for each electron.",
            .unset = "0",
            .extensions = {"csv", "txt"},
            .when = when,
            .advanced = true});
  bind.add("secondary_temperature", surface.secondary_temperature,
           {.label = "Secondaries at",
            .unit = "eV",
            .help = "The temperature of freed electrons.",
            .above = 0,
            .at_most = 1000,
            .when = when,
            .advanced = true});
  bind.add("secondaries", surface.secondaries,
           {.label = "Secondaries join",
            .help = "The species of freed electrons.",
            .unset = "the first of electrons",
            .when = when,
            .advanced = true});
  bind.add("electron_reflection", surface.electron_reflection,
           {.label = "Electrons reflected",
            .help = "The share that it mirrors.",
            .at_least = 0,
            .at_most = 1,
            .when = when,
            .advanced = true});
  bind.add("ion_reflection", surface.ion_reflection,
           {.label = "Ions reflected",
            .help = "The same for ions.",
            .at_least = 0,
            .at_most = 1,
            .when = when,
            .advanced = true});
}

void declare_edge(Binder& bind, WallSettings& edge) {
  using enum WallType;
  bind.choice("type", edge.type,
              {{dirichlet, "dirichlet", "Electrode (Dirichlet)"},
               {neumann, "neumann", "No normal field (Neumann)"},
               {periodic, "periodic", "Periodic"}},
              {.label = "Type", .help = "A Dirichlet edge is an electrode. A Neumann edge has no normal field."});
  bind.add("absorbs", edge.absorbs,
           {.label = "Absorbs",
            .help = "Otherwise it mirrors particles, as a plane of symmetry does.",
            .when = {"type", {"neumann"}}});
  declare_drive(bind, edge.drive, {"type", {"dirichlet"}});
  declare_surface(bind, edge.surface, {"type", {"dirichlet"}});
}

void declare_solid(Binder& bind, WallSettings& solid) {
  bind.add("name", solid.name, {.label = "Name", .help = "Names its results.", .required = true});
  bind.choice("type", solid.type,
              {{WallType::electrode, "electrode", "Electrode"}, {WallType::dielectric, "dielectric", "Dielectric"}},
              {.label = "Type", .help = "A dielectric keeps the charge that lands on it."});
  bind.add("shape", solid.shape,
           {.label = "Shape",
            .unit = "m",
            .help = "It may reach beyond the domain.",
            .extensions = {"csv", "txt"},
            .required = true});
  bind.add("permittivity", solid.permittivity,
           {.label = "Permittivity",
            .help = "Relative.",
            .at_least = 1,
            .at_most = 1e5,
            .when = {"type", {"dielectric"}},
            .required = true});
  declare_drive(bind, solid.drive, {"type", {"electrode"}});
  declare_surface(bind, solid.surface, {});
}

}  // namespace

void declare_walls(Binder& bind, Settings& settings) {
  bind.group("edges", {.label = "Edges"}, [&](Binder& edges) {
    constexpr std::array labels{"Left, x_min", "Right, x_max", "Bottom, y_min", "Top, y_max"};
    for (int edge = 0; edge < edge_count; ++edge)
      edges.group(edge_names.at(edge), {.label = labels.at(edge)},
                  [&](Binder& group) { declare_edge(group, settings.edges.at(edge)); });
  });
  bind.list("solids", settings.solids,
            {.label = "Electrodes and dielectrics",
             .help = "Where they overlap, an electrode counts before a dielectric, and a later one before an earlier.",
             .item = "solid"},
            declare_solid);
}

}  // namespace fieldscope::plasma

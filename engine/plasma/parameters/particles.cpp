#include "engine/plasma/parameters/declarations.h"

namespace fieldscope::plasma {
namespace {

void declare_species(Binder& bind, SpeciesSettings& species) {
  const Condition ion{"type", {"ion"}};
  bind.add("name", species.name,
           {.label = "Name", .help = "Of letters, digits and underscores. It names its results.", .required = true});
  bind.choice("type", species.is_ion, {{false, "electron", "Electrons"}, {true, "ion", "Ions"}},
              {.label = "Type", .help = "There may be several species of each."});
  bind.add("mass", species.ion_mass,
           {.label = "Mass",
            .unit = "u",
            .help = "In atomic mass units: 39.948 for argon.",
            .at_least = 1e-4,
            .at_most = 1e15,
            .when = ion,
            .required = true});
  bind.add("charge", species.ion_charge,
           {.label = "Charge",
            .unit = "e",
            .help = "Negative for a negative ion.",
            .at_least = -100,
            .at_most = 100,
            .when = ion});
  bind.add("density", species.density,
           {.label = "Density", .unit = "m⁻³", .help = "At the start.", .at_least = 0, .at_most = 1e30});
  bind.add("temperature", species.temperature,
           {.label = "Temperature",
            .unit = "eV",
            .help = "At the start, and in sources. 300 K is 0.02585 eV.",
            .at_least = 0,
            .at_most = 1e4});
  bind.add("drift", species.drift,
           {.label = "Drift",
            .unit = "m/s",
            .help = "The mean velocity at the start.",
            .at_least = -1.5e8,
            .at_most = 1.5e8,
            .count = 3,
            .advanced = true});
  bind.add("subcycle", species.subcycle,
           {.label = "Subcycle",
            .help = "It moves once in this many steps, in their mean field.",
            .at_least = 1,
            .at_most = 1000,
            .when = ion});
  bind.add("magnetised", species.magnetised,
           {.label = "Magnetised", .help = "Whether it feels the magnetic field.", .advanced = true});
  bind.add("lxcat_name", species.lxcat_name,
           {.label = "Name in LXCat",
            .help = "Such as Ar^+. It picks the ion's collisions with each gas.",
            .unset = "that of the gas whose ion it is",
            .when = ion,
            .advanced = true});
}

void declare_loading(Binder& bind, ParticleSettings& particles) {
  bind.add("per_cell", particles.per_cell,
           {.label = "Per cell",
            .help = "Of each species, at the density below. All particles have the same weight.",
            .above = 0,
            .at_most = 1e7});
  bind.add("density", particles.density,
           {.label = "At density",
            .unit = "m⁻³",
            .help = "Best the density that is expected in the end.",
            .above = 0,
            .at_most = 1e30,
            .unset = "the highest at the start"});
  bind.add("quiet", particles.quiet,
           {.label = "Quiet start",
            .help = "Fills phase space evenly instead of at random, for the study of small waves.",
            .advanced = true});
  bind.choice("deposition", particles.deposits_by_shuffles,
              {{true, "shuffle", "Shuffles, then atomics"}, {false, "atomic", "Atomics alone"}},
              {.label = "CUDA deposition",
               .help = "Whether a warp whose particles share a cell sums them first. The results are the same.",
               .advanced = true,
               .free_on_resume = true});
  bind.choice("collisions", particles.classic_collisions,
              {{false, "own_rate", "By its own rate"}, {true, "classic", "Classic"}},
              {.label = "Chance to collide",
               .help = "1 - exp(-ν Δt), or the classic (1 - exp(-νmax Δt)) ν / νmax, which is less accurate but is "
                       "what benchmarks prescribe.",
               .advanced = true});
  bind.add("seed", particles.seed,
           {.label = "Seed", .help = "Another gives other random numbers.", .at_least = 0, .advanced = true});
}

void declare_gas(Binder& bind, GasSettings& gas) {
  const Condition from_file{"data", {"lxcat"}};
  bind.add("name", gas.name,
           {.label = "Name",
            .help = "With an LXCat file, the target as the file names it, such as Ar or O2.",
            .required = true});
  bind.choice("data", gas.data,
              {{GasData::file, "lxcat", "LXCat file"},
               {GasData::argon, "argon", "Argon, built in"},
               {GasData::helium, "helium", "Helium, built in"}},
              {.label = "Cross sections", .help = "The built-in ones are published analytic fits."});
  bind.add("files", gas.files,
           {.label = "Files",
            .help = "Text or zip, for electrons and for ions.",
            .extensions = {"txt", "zip"},
            .when = from_file,
            .required = true});
  bind.add("database", gas.database,
           {.label = "Database",
            .help = "For electrons, such as Phelps. A part of its name will do.",
            .unset = "the only one",
            .when = from_file});
  bind.add("ion_database", gas.ion_database,
           {.label = "For ions",
            .help = "The same for ions.",
            .unset = "the only one",
            .when = from_file,
            .advanced = true});
  bind.add("mass", gas.mass,
           {.label = "Mass",
            .unit = "u",
            .help = "Of a molecule.",
            .at_least = 0.5,
            .at_most = 1e6,
            .unset = "from the file",
            .when = from_file,
            .advanced = true});
  bind.add("pressure", gas.pressure,
           {.label = "Pressure",
            .unit = "Pa",
            .help = "Its partial pressure. 1 mTorr is 0.1333 Pa.",
            .above = 0,
            .unset = "from the density"});
  bind.add("density", gas.density,
           {.label = "Density",
            .unit = "m⁻³",
            .help = "In place of the pressure.",
            .above = 0,
            .unset = "from the pressure"});
  bind.add(
      "temperature", gas.temperature,
      {.label = "Temperature", .unit = "K", .help = "The gas is uniform and at rest.", .at_least = 0, .at_most = 1e5});
  bind.add("ion", gas.ion,
           {.label = "Its ion",
            .help = "The species that ionisation makes.",
            .unset = "the positive ion of its mass",
            .advanced = true});
  bind.add("negative_ion", gas.negative_ion,
           {.label = "Its negative ion",
            .help = "The species that attachment makes.",
            .unset = "the only negative ion",
            .advanced = true});
  bind.choice("sharing", gas.equal_shares, {{false, "opal", "By Opal's law"}, {true, "equal", "Equally"}},
              {.label = "Energy sharing", .help = "Between the two electrons after an ionisation.", .advanced = true});
  bind.add("opal_width", gas.opal_width,
           {.label = "Opal's width",
            .unit = "eV",
            .help = "The energy below which most ejected electrons lie.",
            .above = 0,
            .unset = "the measured one of a built-in gas, or the threshold",
            .when = {"sharing", {"opal"}},
            .advanced = true});
}

void declare_source(Binder& bind, SourceSettings& source) {
  const Condition volume{"type", {"volume"}};
  const Condition surface{"type", {"surface"}};
  const Condition cathode{"type", {"cathode"}};
  bind.add("name", source.name, {.label = "Name", .help = "For the view and for messages.", .required = true});
  bind.choice("type", source.type,
              {{SourceType::volume, "volume", "Volume"},
               {SourceType::surface, "surface", "Surface"},
               {SourceType::cathode, "cathode", "Cathode"}},
              {.label = "Type",
               .help = "A surface emits to one side. A cathode is a line in the plasma that emits all round."});
  bind.add("species", source.species, {.label = "Species", .help = "What it makes.", .required = true});
  bind.add("partner", source.partner,
           {.label = "Partner",
            .help = "A second species, of which one is made at each place too.",
            .unset = "none",
            .when = volume});
  bind.add("rate", source.rate,
           {.label = "Rate",
            .unit = "m⁻³ s⁻¹",
            .help = "Of particles, or of pairs.",
            .at_least = 0,
            .when = volume,
            .required = true});
  bind.add("wall", source.wall,
           {.label = "Wall", .help = "The edge or solid that emits.", .unset = "the line emits", .when = surface});
  bind.add("line", source.line,
           {.label = "Line",
            .unit = "m",
            .help = "A surface emits to its right. With a wall, it is the part of the wall that emits.",
            .unset = "the whole wall",
            .extensions = {"csv", "txt"},
            .when = {"type", {"surface", "cathode"}}});
  bind.add("current_density", source.current_density,
           {.label = "Current density",
            .unit = "A/m²",
            .help = "Without its sign.",
            .above = 0,
            .when = surface,
            .required = true});
  bind.add("energy", source.energy,
           {.label = "Beam energy",
            .unit = "eV",
            .help = "Its speed adds to the thermal one, along the normal.",
            .at_least = 0,
            .at_most = 5e4,
            .when = surface});
  bind.add("anode", source.anode,
           {.label = "Anode",
            .help = "The electrode whose net electron current the cathode gives back.",
            .unset = "the current is fixed",
            .when = cathode});
  bind.add("current", source.current,
           {.label = "Current",
            .unit = "A",
            .help = "In place of an anode.",
            .above = 0,
            .unset = "the anode's",
            .when = cathode});
  bind.add(
      "reference", source.reference,
      {.label = "Reference",
       .help = "An electrode whose voltage applies to the mean potential of the line. Its own is whatever that takes.",
       .unset = "none",
       .when = cathode});
  bind.add("temperature", source.temperature,
           {.label = "Temperature",
            .unit = "eV",
            .help = "Of what it makes, but not of the partner.",
            .at_least = 0,
            .at_most = 1e4,
            .unset = "that of the species"});
}

}  // namespace

void declare_particles(Binder& bind, Settings& settings) {
  bind.list("species", settings.species, {.label = "Species", .item = "species"}, declare_species);
  bind.group("particles", {.label = "Particles"}, [&](Binder& group) { declare_loading(group, settings.particles); });
}

void declare_gases(Binder& bind, Settings& settings) {
  bind.list("gases", settings.gases, {.label = "Gases", .help = "Several make a mixture.", .item = "gas"}, declare_gas);
}

void declare_sources(Binder& bind, Settings& settings) {
  bind.list("sources", settings.sources, {.label = "Sources", .item = "source"}, declare_source);
}

}  // namespace fieldscope::plasma

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/plasma/parameters/declarations.h"
#include "engine/run/run_settings.h"

namespace fieldscope::plasma {
namespace {

void declare_domain(Binder& bind, DomainSettings& domain) {
  bind.add("size", domain.size,
           {.label = "Size",
            .unit = "m",
            .help = "Along x and y, from the origin.",
            .at_least = 1e-9,
            .at_most = 1e9,
            .count = 2,
            .required = true});
  bind.add("cells", domain.cells,
           {.label = "Cells",
            .help = "Along x and y. One periodic cell along y makes the case one-dimensional.",
            .at_least = 1,
            .at_most = 1e6,
            .count = 2,
            .required = true});
  bind.add("depth", domain.depth,
           {.label = "Depth",
            .unit = "m",
            .help = "Along z. Currents, powers and capacitances are for this depth.",
            .above = 0,
            .advanced = true});
}

void declare_field(Binder& bind, FieldSettings& field) {
  for (int axis = 0; axis < 3; ++axis) {
    bind.add(fmt::format("magnetic_{}", "xyz"[axis]), field.magnetic.at(axis),
             {.label = fmt::format("B along {}", "xyz"[axis]),
              .unit = "T",
              .help = axis == 2 ? "Out of the plane." : "In the plane."});
  }
  bind.add("magnetic_map", field.magnetic_map,
           {.label = "Magnetic map",
            .help = "A table of x, y and any of Bx, By and Bz on a grid. It adds to the formulas.",
            .unset = "none",
            .extensions = {"csv", "txt", "dat"}});
  bind.add("magnetic_scale", field.magnetic_scale,
           {.label = "Scale of B", .help = "Multiplies the whole magnetic field.", .advanced = true});
  bind.add("applied", field.applied,
           {.label = "Applied E",
            .unit = "V/m",
            .help = "A uniform field along x, y and z, which adds to that of the potential.",
            .count = 3,
            .advanced = true});
  bind.add("background", field.background,
           {.label = "Fixed ions",
            .unit = "m⁻³",
            .help = "The density of singly charged ions that do not move.",
            .advanced = true});
  bind.add(
      "space_charge", field.space_charge,
      {.label = "Space charge", .help = "Without it, particles are test particles, as in a swarm.", .advanced = true});
}

void declare_probe(Binder& bind, ProbeSettings& probe) {
  bind.add("name", probe.name, {.label = "Name", .help = "Names its column in history.csv.", .required = true});
  bind.add("position", probe.position,
           {.label = "Position", .unit = "m", .help = "The nearest node is read.", .required = true});
}

void declare_time(Binder& bind, TimeSettings& time) {
  bind.add("end", time.end,
           {.label = "End time",
            .unit = "s",
            .help = "How long to simulate.",
            .above = 0,
            .required = true,
            .free_on_resume = true});
  bind.add("step", time.step,
           {.label = "Time step",
            .unit = "s",
            .help = "Of the field, and of each species without subcycling.",
            .above = 0,
            .unset = "one that resolves the initial state"});
}

void declare_average(Binder& bind, AverageSettings& average) {
  bind.add("from", average.from,
           {.label = "From",
            .unit = "s",
            .help = "Averages run from here to the end, which moves later to complete their last period.",
            .at_least = 0,
            .unset = "the last quarter, in whole periods",
            .free_on_resume = true});
  bind.add("phases", average.phases,
           {.label = "Phases",
            .help = "The parts of a period that are also averaged apart.",
            .at_least = 1,
            .at_most = 1000,
            .unset = "8 to 100, by the grid's size"});
  bind.add("region", average.region,
           {.label = "Region",
            .unit = "m",
            .help = "Where energy distributions are taken. Its bounding box counts.",
            .unset = "everywhere",
            .extensions = {"csv", "txt"}});
  bind.add("frequency", average.frequency,
           {.label = "Frequency",
            .unit = "Hz",
            .help = "Sets the period.",
            .above = 0,
            .unset = "the fundamental of the voltages",
            .advanced = true});
  bind.add("every", average.every,
           {.label = "Sample every",
            .help = "Steps between samples.",
            .at_least = 1,
            .at_most = 1000,
            .unset = "a prime from 11 that does not divide the period",
            .advanced = true});
  bind.add("top_energy", average.top_energy,
           {.label = "Top energy",
            .unit = "eV",
            .help = "Where distributions end.",
            .above = 0,
            .unset = "from the voltages and temperatures",
            .advanced = true});
}

void declare_output(Binder& bind, OutputSettings& output) {
  bind.add("frames", output.frames,
           {.label = "Frames",
            .help = "How many are saved after the first.",
            .at_least = 1,
            .at_most = 10'000,
            .free_on_resume = true});
  bind.add("every", output.every,
           {.label = "History every",
            .help = "Steps between the rows of history.csv.",
            .at_least = 1,
            .unset = "for up to 1,000 rows",
            .free_on_resume = true});
  bind.add(
      "openpmd", output.openpmd,
      {.label = "openPMD", .help = "Whether frames and averages are also written in HDF5.", .free_on_resume = true});
  bind.add("particles", output.particles,
           {.label = "Particles saved",
            .help = "About how many of each species an openPMD frame holds. Their weights make up for the rest.",
            .at_least = 0,
            .free_on_resume = true});
}

void declare(Binder& bind, Settings& settings) {
  bind.group("domain", {.label = "Domain"}, [&](Binder& group) { declare_domain(group, settings.domain); });
  declare_particles(bind, settings);
  declare_gases(bind, settings);
  declare_walls(bind, settings);
  bind.group("field", {.label = "Fields"}, [&](Binder& group) { declare_field(group, settings.field); });
  declare_sources(bind, settings);
  bind.list("probes", settings.probes,
            {.label = "Probes", .help = "Places whose potential history.csv records.", .item = "probe"}, declare_probe);
  bind.group("time", {.label = "Time"}, [&](Binder& group) { declare_time(group, settings.time); });
  bind.group("average", {.label = "Averages"}, [&](Binder& group) { declare_average(group, settings.average); });
  bind.group("output", {.label = "Output"}, [&](Binder& group) { declare_output(group, settings.output); });
}

template <class Record>
int index_named(const std::vector<Record>& records, const std::string& name, const char* what, const std::string& key) {
  std::vector<std::string> names(records.size());
  std::ranges::transform(records, names.begin(), &Record::name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(fmt::format("there is no {} '{}'; choose from {}", what, name, joined(names)), key);
  return static_cast<int>(found - names.begin());
}

}  // namespace

int Settings::species_named(const std::string& name, const std::string& key) const {
  return index_named(species, name, "species", key);
}

int Settings::wall_named(const std::string& name, const std::string& key) const {
  return index_named(walls, name, "edge or solid", key);
}

const Schema& schema() {
  static const Schema described = solver_schema("plasma", declare);
  return described;
}

Settings read_settings(const Case& the_case) {
  Settings settings = read_declared(the_case, declare);
  for (int edge = 0; edge < edge_count; ++edge) {
    WallSettings& wall = settings.walls.emplace_back(settings.edges.at(edge));
    wall.name = edge_names.at(edge);
    wall.key = member_path("edges", wall.name);
  }
  for (std::size_t solid = 0; solid < settings.solids.size(); ++solid)
    settings.walls.emplace_back(settings.solids[solid]).key = record_path("solids", solid);
  return settings;
}

}  // namespace fieldscope::plasma

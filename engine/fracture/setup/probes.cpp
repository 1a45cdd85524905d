#include "engine/fracture/setup/probes.h"

#include <set>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/case/path.h"

namespace fieldscope::fracture {
namespace {

Probe probe_of(const ProbeSettings& given, const Particles& particles, const Loads& loads, const std::string& key) {
  Probe probe{given.name, given.type};
  const auto add_station = [&](const Coordinates& coordinates, const std::string& where) {
    const Point3 position = point_of(coordinates, particles.dimension, where);
    probe.stations.push_back({position, particles.nearest(position, where)});
  };
  if (given.type == ProbeType::force) {
    const std::vector<std::string>& names = loads.names;
    probe.load = std::ranges::find(names, given.load) - names.begin();
    if (probe.load == names.size())
      throw InputError("there is no such load; choose from " + joined(names), key + ".load");
    return probe;
  }
  add_station(given.position, key + ".position");
  if (given.type != ProbeType::opening) return probe;
  add_station(given.other, key + ".other");
  if (probe.stations[0].particle == probe.stations[1].particle)
    throw InputError("lies too near the first point", key + ".other");
  return probe;
}

class Columns {
 public:
  Columns() { claim("momentum", ""); }

  /// With those of its components.
  void claim(const std::string& stem, const std::string& record) {
    for (const char* part : {"", "_x", "_y", "_z", "_xx", "_yy", "_zz", "_xy", "_yz", "_xz"}) {
      if (!taken_.insert(stem + part).second)
        throw InputError("history.csv has a column " + stem + part + " already", record + ".name");
    }
  }

 private:
  std::set<std::string> taken_{"time",          "cycles",          "work",           "kinetic_energy",
                               "strain_energy", "fracture_energy", "contact_energy", "broken_bonds",
                               "crack_length",  "stress_intensity"};
};

}  // namespace

std::vector<Probe> make_probes(const Settings& settings, const Particles& particles, const Loads& loads) {
  Columns columns;
  for (const std::string& name : loads.names) {
    for (const char* quantity : {"_force", "_displacement"}) columns.claim(name + quantity, "loads." + name);
  }
  for (std::size_t k = 0; k < loads.tool_names.size(); ++k) {
    for (const char* quantity : {"_force", "_displacement", "_velocity"})
      columns.claim(loads.tool_names[k] + quantity, record_path("impactors", k));
  }
  std::vector<Probe> probes(settings.probes.size());
  for (std::size_t k = 0; k < probes.size(); ++k) {
    columns.claim(settings.probes[k].name, record_path("probes", k));
    probes[k] = probe_of(settings.probes[k], particles, loads, record_path("probes", k));
  }
  return probes;
}

}  // namespace fieldscope::fracture

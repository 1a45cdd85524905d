#include "engine/plasma/results/history.h"

#include <fmt/format.h>

#include "engine/plasma/results/columns.h"
#include "engine/run/frame_archive.h"

namespace fieldscope::plasma {

History::History(const Setup& setup) : setup_(setup) {
  for (const SpeciesSettings& species : setup.settings.species) counts_.curves.push_back({species.name});
  energies_.curves = counts_.curves;
  energies_.curves.push_back({"field"});
  for (const Electrode& electrode : setup.model.field.electrodes)
    currents_.curves.push_back({setup.settings.walls[electrode.wall].name});
  for (const ProbeSettings& probe : setup.settings.probes) potentials_.curves.push_back({probe.name});
}

void History::add(const Reading& reading, std::span<const double> potentials, ResultFolder& results) {
  const Settings& settings = setup_.settings;
  const double time = static_cast<double>(reading.step) * setup_.model.step;
  Columns row;
  row.add("time", time);
  row.add("step", static_cast<double>(reading.step));
  std::vector<double> counts;
  std::vector<double> energies;
  for (int kind = 0; kind < setup_.model.species(); ++kind) {
    const Moments& moments = reading.species[kind];
    const std::string& name = settings.species[kind].name;
    row.add("particles_" + name, counts.emplace_back(moments.count));
    row.add("kinetic_energy_" + name,
            energies.emplace_back(Interval::kinetic_energy(moments) * elementary_charge * setup_.weight()));
    row.add("mean_energy_" + name, moments.mean_energy());
    for (int axis = 0; axis < 3; ++axis)
      row.add(fmt::format("drift_{}_{}", "xyz"[axis], name), moments.drift(setup_.model.kinds[kind])[axis]);
  }
  row.add("field_energy", energies.emplace_back(reading.field_energy * settings.domain.depth));

  const Interval interval(setup_, last_ ? *last_ : reading, reading);
  std::vector<double> currents;
  for (int wall = 0; wall < std::ssize(settings.walls); ++wall) {
    const std::string& name = settings.walls[wall].name;
    if (const int electrode = setup_.electrode_of(wall); electrode != none) {
      row.add("voltage_" + name, reading.electrodes[electrode].voltage);
      row.add("current_" + name, currents.emplace_back(interval.wire_current(electrode)));
    }
    for (int kind = 0; kind < setup_.model.species() && takes_particles(settings.walls[wall]); ++kind)
      row.add(fmt::format("current_{}_to_{}", settings.species[kind].name, name), interval.current(wall, kind));
  }
  for (std::size_t probe = 0; probe < potentials.size(); ++probe)
    row.add("potential_" + settings.probes[probe].name, potentials[probe]);
  row.end_row();
  results.append("history.csv", last_ ? row.rows() : row.text());

  counts_.append(time, counts);
  energies_.append(time, energies);
  currents_.append(time, currents);
  potentials_.append(time, potentials);
  last_ = reading;
}

std::vector<Plot> History::plots() const {
  std::vector all{counts_, energies_, currents_, potentials_};
  std::erase_if(all, [](const Plot& plot) { return plot.curves.empty(); });
  return all;
}

void History::save(Archive& checkpoint) const {
  store_plots(checkpoint, plots());
  if (last_) last_->save(checkpoint, "last_row");
}

void History::restore(const Archive& checkpoint) {
  const std::vector stored = load_plots(checkpoint);
  for (Plot* plot : {&counts_, &energies_, &currents_, &potentials_}) plot->continue_from(stored);
  last_ = Reading::restore(checkpoint, "last_row", setup_.model);
}

}  // namespace fieldscope::plasma

#include "engine/fracture/results/record.h"

#include <fmt/format.h>

namespace fieldscope::fracture {
namespace {

void add_probes(Record& record, const Setup& setup, std::span<const LocalState> states,
                std::span<const LoadReading> loads) {
  const int dimension = setup.model.dimension;
  for (const Probe& probe : setup.probes) {
    const auto displacement = [&](std::size_t k) {
      const Point3 way = probe.stations[k].position - setup.particles.position(probe.stations[k].particle);
      return states[k].displacement + states[k].gradient.along(way);
    };
    if (probe.type == ProbeType::displacement) record.add(probe.name, displacement(0), dimension);
    if (probe.type == ProbeType::force) record.add(probe.name, length(loads[probe.load].force));
    if (probe.type == ProbeType::opening) {
      const Point3 gap = probe.stations[1].position - probe.stations[0].position;
      record.add(probe.name, dot(displacement(1) - displacement(0), gap) / length(gap));
    }
    for (int k = 0; probe.type == ProbeType::stress && k < 2 * dimension; ++k)
      record.add(fmt::format("{}_{}", probe.name, stress_names.at(k)), states[0].stress.at(k));
    states = states.subspan(probe.stations.size());
  }
}

void add_balance(Record& record, const Balance& balance, const Setup& setup) {
  const int dimension = setup.model.dimension;
  record.add("kinetic_energy", balance.kinetic_energy);
  record.add("contact_energy", balance.contact_energy);
  record.add("work", balance.work);
  record.add("momentum", balance.momentum, dimension);
  for (std::size_t k = 0; k < balance.tools.size(); ++k) {
    const std::string& name = setup.loads.tool_names[k];
    record.add(name + "_force", balance.tools[k].force, dimension);
    record.add(name + "_displacement", balance.tools[k].displacement, dimension);
    record.add(name + "_velocity", balance.tools[k].velocity, dimension);
  }
}

}  // namespace

void Record::add(const std::string& name, Point3 vector, int dimension) {
  for (int axis = 0; axis < dimension; ++axis) add(fmt::format("{}_{}", name, axis_names.at(axis)), vector[axis]);
}

double Record::operator[](std::string_view name) const {
  const auto found = std::ranges::find_if(columns, [&](const auto& column) { return column.first == name; });
  return found == columns.end() ? 0 : found->second;
}

Point3 Record::vector(const std::string& name) const {
  return {(*this)[name + "_x"], (*this)[name + "_y"], (*this)[name + "_z"]};
}

Record read_state(Experiment& experiment, const Setup& setup, AnalysisType type) {
  Analysis& analysis = *experiment.analysis;
  Observer& observer = experiment.observer;
  const std::vector cycle = analysis.cycle();
  const Snapshot& snapshot = cycle.back();
  const double strain_energy = observer.strain_energy(snapshot);
  if (!std::isfinite(strain_energy)) return {{{"strain_energy", strain_energy}}};

  Record record;
  record.add(type == AnalysisType::fatigue ? "cycles" : "time", analysis.position());
  experiment.crack.follow();
  record.add("crack_length", experiment.crack.length());
  double intensity = NAN;
  for (const Snapshot& state : cycle)
    intensity = std::fmax(intensity, experiment.crack.stress_intensity(observer, state));
  record.add("stress_intensity", intensity);
  record.add("broken_bonds", static_cast<double>(observer.broken_bonds()));

  const std::vector loads = experiment.loads.read(snapshot.u, analysis.instant());
  std::vector<std::int32_t> probed;
  for (const Probe& probe : setup.probes)
    std::ranges::transform(probe.stations, std::back_inserter(probed), &Station::particle);
  add_probes(record, setup, observer.states_of(snapshot, probed), loads);
  for (std::size_t k = 0; k < loads.size(); ++k) {
    record.add(setup.loads.names[k] + "_force", loads[k].force, setup.model.dimension);
    record.add(setup.loads.names[k] + "_displacement", loads[k].displacement, setup.model.dimension);
  }
  record.add("strain_energy", strain_energy);
  if (type != AnalysisType::fatigue) record.add("fracture_energy", observer.released_energy());
  if (const std::optional balance = analysis.balance()) add_balance(record, *balance, setup);
  return record;
}

}  // namespace fieldscope::fracture

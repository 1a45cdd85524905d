#include "engine/fracture/results/charts.h"

#include <algorithm>

namespace fieldscope::fracture {
namespace {

Quantity column(std::string name, double factor = 1) {
  return [name = std::move(name), factor](const Record& record) { return factor * record[name]; };
}

Quantity size_of(std::string name) {
  return [name = std::move(name)](const Record& record) { return length(record.vector(name)); };
}

/// Along the axis, and with the sign, of the load's largest value.
std::optional<Chart> load_chart(const LoadSettings& load) {
  double largest = 0;
  std::string axis;
  for (int k = 0; k < 3; ++k) {
    for (const SeriesPoint& point : load.components.at(k)) {
      if (std::abs(point.value) <= std::abs(largest)) continue;
      largest = point.value;
      axis = axis_names.at(k);
    }
  }
  if (largest == 0 || load.type == LoadType::initial_velocity || load.steady) return {};
  const double sign = std::copysign(1.0, largest);
  Chart chart{{"Load", "Displacement (m)", "Force (N)"}, column(load.name + "_displacement_" + axis, sign)};
  chart.add_curve(load.name, column(load.name + "_force_" + axis, sign));
  return chart;
}

void add_load_charts(std::vector<Chart>& charts, const Settings& settings) {
  const auto opening = std::ranges::find(settings.probes, ProbeType::opening, &ProbeSettings::type);
  const auto force = std::ranges::find(settings.probes, ProbeType::force, &ProbeSettings::type);
  if (opening != settings.probes.end() && force != settings.probes.end()) {
    charts.emplace_back(Plot{"Opening", "Opening (m)", "Force (N)"}, column(opening->name))
        .add_curve(force->name, column(force->name));
  }
  for (const LoadSettings& load : settings.loads) {
    if (std::optional chart = load_chart(load)) {
      charts.push_back(std::move(*chart));
      return;
    }
  }
}

}  // namespace

void Chart::add_curve(std::string name, Quantity quantity) {
  plot.curves.push_back({std::move(name)});
  y.push_back(std::move(quantity));
}

void Chart::append(const Record& record) {
  std::vector<double> values(y.size());
  std::ranges::transform(y, values.begin(), [&](const Quantity& quantity) { return quantity(record); });
  plot.append(x(record), values);
}

std::vector<Chart> charts_of(const Settings& settings, const Setup& setup) {
  const AnalysisType type = settings.analysis.type;
  const bool fatigue = type == AnalysisType::fatigue;
  std::vector<Chart> charts;
  const auto over_time = [&](std::string title, std::string label) -> Chart& {
    return charts.emplace_back(Plot{std::move(title), fatigue ? "Cycles" : "Time (s)", std::move(label)},
                               column(fatigue ? "cycles" : "time"));
  };
  if (type == AnalysisType::quasi_static) add_load_charts(charts, settings);
  if (fatigue || std::ranges::any_of(setup.model.kinds, [](const Kind& kind) { return kind.critical != never; }))
    over_time("Crack growth", "Crack length (m)").add_curve("Crack", column("crack_length"));
  if (setup.seed ? setup.seed->axis >= 0 : fatigue && setup.model.dimension == 2)
    over_time("Stress intensity", "K (MPa√m)").add_curve("K", column("stress_intensity", 1e-6));
  if (type == AnalysisType::transient) add_load_charts(charts, settings);

  Chart& impact = over_time("Impact", "Force (N)");
  for (const ImpactorSettings& impactor : settings.impactors)
    impact.add_curve(impactor.name, size_of(impactor.name + "_force"));
  Chart& probes = over_time("Probes", "Displacement (m)");
  for (const ProbeSettings& probe : settings.probes) {
    if (probe.type == ProbeType::opening) probes.add_curve(probe.name, column(probe.name));
    if (probe.type == ProbeType::displacement) probes.add_curve(probe.name, size_of(probe.name));
  }
  Chart& energy = over_time("Energy", "Energy (J)");
  if (!fatigue) {
    energy.add_curve("Strain", column("strain_energy"));
    energy.add_curve("Fracture", column("fracture_energy"));
  }
  if (type == AnalysisType::transient) {
    energy.add_curve("Kinetic", column("kinetic_energy"));
    energy.add_curve("Work", column("work"));
  }
  std::erase_if(charts, [](const Chart& chart) { return chart.y.empty(); });
  return charts;
}

}  // namespace fieldscope::fracture

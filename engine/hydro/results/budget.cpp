#include "engine/hydro/results/budget.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/io/csv.h"

namespace fieldscope::hydro {

Budget::Budget(const Model& model, const ShallowWater& flow)
    : model_(model),
      flow_(flow),
      initial_volume_(flow.volume(model.start_time())),
      plot_{"Volume", "Time (s)", "Volume (m³)", {}, {{"In the domain"}, {"Net inflow"}}} {}

Budget::Balance Budget::balance(double time) const {
  Balance now{.volume = flow_.volume(time), .flows = flow_.boundary_flows(time)};
  for (const BoundaryFlow& flow : now.flows) now.inflow += flow.volume;
  now.error = now.volume - initial_volume_ - now.inflow;
  return now;
}

void Budget::record(double time, ResultFolder& results) {
  std::string text;
  const bool first = time == model_.start_time();
  if (first) {
    text = "time,volume,net_inflow,error";
    for (const Boundary& boundary : model_.boundaries)
      text += "," + csv_text(boundary.name + "_inflow") + "," + csv_text(boundary.name + "_discharge");
    text += '\n';
  }
  const Balance now = balance(time);
  text += csv_number(time);
  for (const double value : {now.volume, now.inflow, now.error}) text += "," + csv_number(value);
  for (const BoundaryFlow& flow : now.flows)
    text += "," + csv_number(flow.volume) + "," + csv_number(first ? NAN : flow.discharge);
  results.append("budget.csv", text + '\n');
  plot_.append(time, std::array{now.volume, now.inflow});
}

Value Budget::figures(double time) const {
  const Balance now = balance(time);
  double largest = std::max(initial_volume_, now.volume);
  for (const BoundaryFlow& flow : now.flows) largest = std::max(largest, std::abs(flow.volume));
  return Value::Table{{"initial", initial_volume_},
                      {"final", now.volume},
                      {"net_inflow", now.inflow},
                      {"relative_error", largest > 0 ? now.error / largest : 0}};
}

}  // namespace fieldscope::hydro

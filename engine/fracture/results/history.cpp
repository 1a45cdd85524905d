#include "engine/fracture/results/history.h"

#include "engine/base/text.h"
#include "engine/io/csv.h"
#include "engine/run/frame_archive.h"

namespace fieldscope::fracture {

namespace {

double energy_in(const Record& record) {
  return record["kinetic_energy"] + record["strain_energy"] + record["fracture_energy"] + record["contact_energy"];
}

}  // namespace

History::History(const Settings& settings, const Setup& setup)
    : transient_(settings.analysis.type == AnalysisType::transient),
      load_names_(setup.loads.names),
      charts_(charts_of(settings, setup)) {
  load_names_.insert(load_names_.end(), setup.loads.tool_names.begin(), setup.loads.tool_names.end());
  peak_forces_.resize(load_names_.size());
}

bool History::runs_away_in(const Record& record) const {
  constexpr double settling_rows = 3;  // in the first steps the work lags behind
  const double energy = energy_in(record);
  const bool counts = transient_ && tally_.rows >= settling_rows;
  return !std::isfinite(energy) ||
         (counts && energy > tally_.largest_energy && energy > 2 * (tally_.first_energy + std::abs(record["work"])));
}

void History::add(const Record& record, ResultFolder& results) {
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (const auto& [name, value] : record.columns) {
    names.push_back(csv_text(name));
    values.push_back(csv_number(value));
  }
  results.append("history.csv", (tally_.rows == 0 ? joined(names, ",") + "\n" : "") + joined(values, ",") + "\n");
  for (Chart& chart : charts_) chart.append(record);
  for (std::size_t k = 0; k < load_names_.size(); ++k)
    peak_forces_[k] = std::max(peak_forces_[k], length(record.vector(load_names_[k] + "_force")));

  const double energy = energy_in(record);
  if (tally_.rows++ == 0) tally_.first_energy = energy;
  tally_.broken_bonds = record["broken_bonds"];
  tally_.largest_energy = std::max(tally_.largest_energy, energy);
  tally_.largest_imbalance =
      std::max(tally_.largest_imbalance, std::abs(energy - record["work"] - tally_.first_energy));
}

std::vector<Plot> History::plots() const {
  std::vector<Plot> all(charts_.size());
  std::ranges::transform(charts_, all.begin(), &Chart::plot);
  return all;
}

Value::Table History::figures() const {
  Value::Table peaks;
  for (std::size_t k = 0; k < load_names_.size(); ++k) peaks.emplace_back(load_names_[k], peak_forces_[k]);
  Value::Table table{{"broken_bonds", tally_.broken_bonds}, {"peak_forces", peaks}};
  if (transient_)
    table.emplace_back("energy_error", tally_.largest_imbalance / std::max(tally_.largest_energy, 1e-300));
  return table;
}

void History::save(Archive& checkpoint) const {
  store_plots(checkpoint, plots());
  checkpoint.put("peak_forces", peak_forces_);
  checkpoint.put("tally", std::vector{tally_});
}

void History::restore(const Archive& checkpoint) {
  const std::vector stored = load_plots(checkpoint);
  for (Chart& chart : charts_) chart.plot.continue_from(stored);
  peak_forces_ = checkpoint.get<double>("peak_forces", peak_forces_.size());
  tally_ = checkpoint.get<Tally>("tally", 1).front();
}

}  // namespace fieldscope::fracture

#pragma once

#include "engine/fracture/results/charts.h"
#include "engine/run/result_folder.h"

namespace fieldscope::fracture {

/// history.csv, the plots, and the key figures that follow from them.
class History {
 public:
  History(const Settings& settings, const Setup& setup);

  /// Whether its energy has no value, or is twice what the body has been given.
  bool runs_away_in(const Record& record) const;
  void add(const Record& record, ResultFolder& results);
  std::vector<Plot> plots() const;
  Value::Table figures() const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  struct Tally {
    double rows = 0;
    double broken_bonds = 0;
    double first_energy = 0;  ///< less the work
    double largest_energy = 0;
    double largest_imbalance = 0;
  };

  bool transient_;
  std::vector<std::string> load_names_;
  std::vector<Chart> charts_;
  std::vector<double> peak_forces_;
  Tally tally_;
};

}  // namespace fieldscope::fracture

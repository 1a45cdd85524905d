#pragma once

#include "engine/fracture/analyses/experiment.h"

namespace fieldscope::fracture {

/// One row of history.csv, in SI units.
struct Record {
  std::vector<std::pair<std::string, double>> columns;

  void add(std::string name, double value) { columns.emplace_back(std::move(name), value); }
  /// As NAME_x, NAME_y and in three dimensions NAME_z.
  void add(const std::string& name, Point3 vector, int dimension);
  /// Zero if there is no such column.
  double operator[](std::string_view name) const;
  Point3 vector(const std::string& name) const;
};

/// Of the analysis' last state. It also brings the crack up to date.
Record read_state(Experiment& experiment, const Setup& setup, AnalysisType type);

}  // namespace fieldscope::fracture

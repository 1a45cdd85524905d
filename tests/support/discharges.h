#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {

/// A plasma case with these lines after its format and solver.
Case plasma_case(std::string_view lines);

/// What a plasma run leaves in its result folder.
class PlasmaOutcome {
 public:
  /// Throws a RunError if the run fails.
  explicit PlasmaOutcome(Case the_case, Device device = test_device());

  /// From summary.json, by a path such as "species.ions.power.walls".
  double figure(std::string_view path) const { return value(path).number(); }
  const Value& value(std::string_view path) const;
  /// All of them, a line each.
  std::string warnings() const;

  std::vector<double> column(const std::string& file, std::string_view name) const;
  std::vector<double> history(std::string_view name) const { return column("history.csv", name); }
  std::vector<double> profile(std::string_view name) const { return column("profiles.csv", name); }

 private:
  ScratchFolder scratch_;
  Value summary_;
};

/// The slope of the straight line that fits best.
double slope_of(std::span<const double> x, std::span<const double> y);

}  // namespace fieldscope::test

#define FS_COMPARE_WITHIN(actual, expected, share) FS_COMPARE_NEAR((actual) / (expected), 1.0, share)

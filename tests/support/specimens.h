#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/space.h"
#include "engine/io/table.h"
#include "engine/run/run.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {

/// A fracture case with these lines after its format and solver.
Case fracture_case(std::string_view lines);

/// What a fracture run leaves in its result folder.
class Outcome {
 public:
  /// Throws a RunError if the run fails.
  explicit Outcome(Case the_case, Device device = test_device());

  const Value& figure(std::string_view name) const { return figures_[name]; }
  /// Empty cells are NaN.
  std::vector<double> history(const std::string& column) const;
  double last(const std::string& column) const { return history(column).back(); }
  /// The column `y` where the column `x` first reaches `level`, or NaN.
  double when(const std::string& x, double level, const std::string& y) const;

  /// Of the last frame.
  const std::vector<float>& field(const std::string& key) const { return fields_.at(key); }
  Point3 position(std::size_t particle) const;
  /// Those of the particles with more than this damage.
  std::vector<Point3> damaged(double least) const;

 private:
  Value figures_;
  std::shared_ptr<const Table> history_;
  HostFields fields_;
};

}  // namespace fieldscope::test

#include "tests/support/discharges.h"

#include <numeric>

#include "engine/run/result_folder.h"

namespace fieldscope::test {

Case plasma_case(std::string_view lines) { return case_of("plasma", lines); }

PlasmaOutcome::PlasmaOutcome(Case the_case, Device device) {
  the_case.set("output.openpmd", false);
  the_case.set("output.frames", 1);
  const RunStatus status = run_to_end(the_case, scratch_ / "results", device);
  if (status.state != RunState::finished) throw RunError(status.failure.key + ": " + status.failure.message);
  summary_ = read_summary(scratch_ / "results");
}

const Value& PlasmaOutcome::value(std::string_view path) const {
  const Value* found = &summary_["results"];
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find('.', start), path.size());
    found = &(*found)[path.substr(start, end - start)];
    start = end + 1;
  }
  return *found;
}

std::string PlasmaOutcome::warnings() const {
  std::string all;
  for (const Value& warning : summary_["warnings"].list()) all += warning.text() + '\n';
  return all;
}

std::vector<double> PlasmaOutcome::column(const std::string& file, std::string_view name) const {
  return cells_of(Table(scratch_ / "results" / file), name);
}

double slope_of(std::span<const double> x, std::span<const double> y) {
  const auto count = static_cast<double>(x.size());
  const double sum = std::reduce(x.begin(), x.end());
  return (count * std::transform_reduce(x.begin(), x.end(), y.begin(), 0.0) - sum * std::reduce(y.begin(), y.end())) /
         (count * std::transform_reduce(x.begin(), x.end(), x.begin(), 0.0) - sum * sum);
}

}  // namespace fieldscope::test

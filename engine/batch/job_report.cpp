#include "engine/batch/job_report.h"

#include <array>

#include "engine/base/text.h"
#include "engine/io/files.h"

namespace fieldscope {

const char* name_of(JobState state) {
  constexpr std::array names{"waiting", "running", "stopped", "finished", "failed"};
  return names.at(static_cast<std::size_t>(state));
}

JobReport report_on(const Batch& batch, const BatchJob& job) {
  const bool locked = FileLock::is_held(batch.log_of(job));  // first, or a job that ends meanwhile would seem stopped
  Value summary = read_summary(batch.results_of(job));
  if (summary["status"] == "finished") {
    std::vector<std::string> warnings;
    for (const Value& warning : summary["warnings"].list()) warnings.push_back(warning.text());
    summary.erase("files");
    return {JobState::finished, std::move(summary), joined(warnings, " ")};
  }
  if (locked) return {JobState::running};
  if (exists(batch.error_of(job))) return {JobState::failed, {}, read_file(batch.error_of(job))};
  return {summary.is_null() ? JobState::waiting : JobState::stopped};
}

}  // namespace fieldscope

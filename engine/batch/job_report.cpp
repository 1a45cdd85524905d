#include "engine/batch/job_report.h"

#include <array>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/archive_attributes.h"
#include "engine/io/files.h"
#include "engine/run/case_identity.h"
#include "engine/run/stored_result.h"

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

void require_unchanged_input(const Batch& batch) {
  Value identity;
  for (const BatchJob& job : batch.jobs()) {
    const std::filesystem::path results = batch.results_of(job);
    if (!is_finished(results) || !exists(results / result_files::checkpoint)) continue;
    const Case the_case = batch.case_of(job);
    if (identity.is_null() || !job.values.empty()) identity = identity_of(the_case, [] {});
    const Value stored = read_archive_attributes(results / result_files::checkpoint)["identity"];
    if (const std::string key = changed_parameter(stored, identity, the_case); !key.empty()) {
      throw InputError(
          fmt::format("{} has changed since job {} finished; change it back, delete {} to do that job "
                      "again, or choose another folder",
                      key, job.name, results.string()));
    }
  }
}

}  // namespace fieldscope

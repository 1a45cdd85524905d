#include "engine/batch/input_check.h"

#include <fmt/format.h>

#include "engine/io/archive_attributes.h"
#include "engine/run/case_identity.h"
#include "engine/solvers.h"

namespace fieldscope {
namespace {

/// Such as the end time, which a checkpoint allows to change but which would make the jobs unlike.
std::string changed_free_parameter(const Case& the_case, const Case& as_run) {
  std::string changed;
  the_case.for_each([&](const std::string& key, const Parameter& parameter, const Value& value) {
    if (parameter.free_on_resume && !names_file(parameter, value) && as_run.get(key) != value) changed = key;
  });
  return changed;
}

std::string what_changed(const std::filesystem::path& results, const Case& the_case, const Value& identity,
                         bool sweeps) {
  const Value stored = read_archive_attributes(results / result_files::checkpoint);
  std::string changed = changed_parameter(stored["identity"], identity, the_case);
  if (changed.empty()) changed = changed_unnamed_file(stored, results);
  if (changed.empty() && sweeps)
    changed = changed_free_parameter(the_case, load_case(results / result_files::resolved_case));
  return changed;
}

}  // namespace

void require_unchanged_input(const Batch& batch) {
  const bool sweeps = !batch.swept_keys().empty();
  std::optional<Case> the_case;
  Value identity;
  for (const BatchJob& job : batch.jobs()) {
    const std::filesystem::path results = batch.results_of(job);
    if (!exists(results / result_files::checkpoint)) continue;
    if (sweeps || !the_case) {
      the_case = batch.case_of(job);
      the_case->require_valid();
      identity = identity_of(*the_case, [] {});
    }
    const std::string remedy =
        fmt::format("delete {} to do that job again, or choose another folder", results.string());
    std::string changed;
    try {
      changed = what_changed(results, *the_case, identity, sweeps);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}; {}", error.what(), remedy));
    }
    if (!changed.empty())
      throw InputError(fmt::format("{} has changed since job {} ran; change it back, {}", changed, job.name, remedy));
  }
}

}  // namespace fieldscope

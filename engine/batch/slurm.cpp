#include "engine/batch/slurm.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/program.h"
#include "engine/run/stored_result.h"

namespace fieldscope::slurm {
namespace {

constexpr std::size_t most_tasks = 1000;  // Slurm's default MaxArraySize
constexpr const char* folder_name = "slurm";

// Names and paths come as arguments, so the shell never reads them.
constexpr const char* script = R"(#!/bin/sh
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --open-mode=append
export OMP_NUM_THREADS="$SLURM_CPUS_ON_NODE"
exec "$1" task "$2" "$SLURM_ARRAY_TASK_ID" --device "$3"
)";

std::atomic<bool> warned = false;

/// Returns what it printed.
std::string call(const std::string& tool, std::vector<std::string> arguments) {
  const std::optional<std::filesystem::path> program = find_program(tool);
  if (!program) throw InputError(fmt::format("Slurm's {} is not on PATH; do this on the cluster's login node", tool));
  const ProgramEnd end = run_users_program(*program, std::move(arguments));
  if (!end.succeeded) throw InputError(fmt::format("{} ended with {}: {}", tool, end.how, trimmed(end.output)));
  return end.output;
}

/// Tasks are found by this, for a stored number could come to mean other work.
std::string job_name(const Batch& batch) { return fmt::format("fieldscope-{:08x}", checksum(batch.folder().string())); }

std::vector<std::string> tasks_of(const Batch& batch) {
  return {"--name=" + job_name(batch), fmt::format("--user={}", getuid())};
}

/// Slurm fills in what follows a % in the whole path, unless that has a backslash: the tasks then share one file.
std::string output_pattern(const std::string& folder) {
  const bool literal = folder.contains('\\');
  std::string pattern;
  for (const char letter : folder) pattern.append(letter == (literal ? '\\' : '%') ? 2 : 1, letter);
  return pattern + (literal ? "/tasks.out" : "/%a.out");
}

std::vector<std::string> lines_of(std::string_view text) {
  return trimmed(text) | std::views::split('\n') | std::ranges::to<std::vector<std::string>>();
}

}  // namespace

std::optional<std::string> submit(const Batch& batch, const Submission& submission) {
  if (!live_tasks(batch).empty())
    throw InputError("Slurm still has tasks of this batch; wait for them, or cancel them first");
  std::set<std::size_t> tasks;
  for (const auto& [index, job] : std::views::enumerate(batch.jobs())) {
    if (is_finished(batch.results_of(job)) || (job.merges && !tasks.empty())) continue;
    tasks.insert(task_of(job.merges ? 0 : index));
  }
  if (tasks.empty()) return {};

  const std::filesystem::path script_file = result_files::inside(batch.folder(), folder_name) / "task.sh";
  create_directories(script_file.parent_path());
  write_file(script_file, script);
  std::vector<std::string> arguments = submission.sbatch_options;
  const auto asks_for_gpus = [](const std::string& option) {
    return option.starts_with("--gres") || option.starts_with("--gpus") || option.starts_with("-G");
  };
  if (!submission.on_cpu && std::ranges::none_of(arguments, asks_for_gpus)) arguments.emplace_back("--gres=gpu:1");
  const std::string throttle = submission.at_once ? fmt::format("%{}", *submission.at_once) : "";
  arguments.insert(arguments.end(),
                   {"--parsable", "--job-name=" + job_name(batch), "--chdir=" + batch.folder().string(),
                    "--output=" + output_pattern(script_file.parent_path()),
                    fmt::format("--array={}{}", fmt::join(tasks, ","), throttle), script_file, submission.program,
                    batch.folder(), submission.on_cpu ? "cpu" : "cuda"});
  const std::vector printed = lines_of(call("sbatch", std::move(arguments)));
  return printed.empty() ? "" : printed.back();
}

bool is_installed() { return find_program("squeue").has_value(); }

bool was_given(const Batch& batch) { return exists(batch.folder() / folder_name); }

std::map<std::size_t, std::string> live_tasks(const Batch& batch) {
  std::vector arguments = tasks_of(batch);
  arguments.insert(arguments.end(), {"--noheader", "--array", "--format=%K %T (%r)"});
  std::map<std::size_t, std::string> tasks;
  for (const std::string& line : lines_of(call("squeue", std::move(arguments)))) {
    const std::size_t space = line.find(' ');
    const std::optional<double> task = parse_number(line.substr(0, space));
    if (task) tasks[static_cast<std::size_t>(*task)] = line.substr(space + 1, line.rfind(" (None)") - space - 1);
  }
  return tasks;
}

void cancel(const Batch& batch) { call("scancel", tasks_of(batch)); }

std::size_t task_of(std::size_t job_index) { return job_index % most_tasks + 1; }

Queue::Share share_of(std::size_t task) { return {task - 1, most_tasks}; }

void catch_time_warning() {
  std::signal(SIGUSR1, [](int) { warned = true; });
}

bool time_is_short() { return warned; }

void requeue_this_task() {
  const char* array = std::getenv("SLURM_ARRAY_JOB_ID");
  const char* task = std::getenv("SLURM_ARRAY_TASK_ID");
  if (array == nullptr || task == nullptr) throw InputError("this is no task of a Slurm array");
  call("scontrol", {"requeue", fmt::format("{}_{}", array, task)});
}

}  // namespace fieldscope::slurm

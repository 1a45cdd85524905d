#pragma once

// A batch as a Slurm job array. Its task `t` is a `Queue` for the jobs `t`, `t + 1000` and so on, counted from 1.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/batch/queue.h"

namespace fieldscope::slurm {

struct Submission {
  std::filesystem::path program;  ///< fieldscope-cli, as the nodes see it
  bool on_cpu = false;
  std::optional<int> at_once;
  std::vector<std::string> sbatch_options;
};

/// Submits a task for each unfinished job. Returns the array's number, or nothing if all have finished.
/// Throws an InputError if Slurm still has tasks of the batch, or refuses them.
std::optional<std::string> submit(const Batch& batch, const Submission& submission);

bool is_installed();
/// Whether the batch has ever been submitted.
bool was_given(const Batch& batch);
/// What Slurm says of the tasks that it has not ended, by their number.
std::map<std::size_t, std::string> live_tasks(const Batch& batch);
/// Running tasks stop with a checkpoint.
void cancel(const Batch& batch);

std::size_t task_of(std::size_t job_index);
Queue::Share share_of(std::size_t task);

/// For a task's main function. From now on Slurm's warning of the time limit is noted.
void catch_time_warning();
bool time_is_short();
/// Has Slurm start the task of this process again.
void requeue_this_task();

}  // namespace fieldscope::slurm

#include "engine/batch/queue.h"

#include <algorithm>
#include <ranges>
#include <thread>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/batch/summary.h"
#include "engine/io/files.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"

namespace fieldscope {

Queue::Queue(Batch batch, std::vector<Device> devices, Share share)
    : batch_(std::move(batch)),
      devices_(std::move(devices)),
      share_(share),
      next_(share.first),
      working_(std::async(std::launch::async, [this] { work(); })) {}

bool Queue::wait(double seconds) const {
  return working_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
}

std::map<std::size_t, Queue::Activity> Queue::activity() const {
  const std::scoped_lock lock(mutex_);
  return activity_;
}

void Queue::work() {
  try {
    std::vector<std::jthread> workers;
    workers.reserve(devices_.size());
    for (const Device device : devices_) workers.emplace_back([this, device] { take_jobs(device); });
    for (std::jthread& worker : workers) worker.join();
    for (const std::size_t index : elsewhere_) await_job(index);
    if (is_ready_to_merge()) await_job(batch_.jobs().size() - 1);
    if (!leaves_summary_to_others()) write_batch_summary(batch_);
  } catch (const std::exception& error) {
    failed_ = true;
    log_.add({Severity::error, error.what()});
  }
}

void Queue::take_jobs(Device device) {
  const std::vector<BatchJob>& jobs = batch_.jobs();
  for (std::size_t index = 0; (index = next_.fetch_add(share_.stride)) < jobs.size() && !jobs[index].merges;) {
    if (try_job(index, device)) continue;
    log_.note(fmt::format("Job {} is running elsewhere.", jobs[index].name));
    const std::scoped_lock lock(mutex_);
    elsewhere_.push_back(index);
  }
}

void Queue::await_job(std::size_t index) {
  while (!try_job(index, devices_.front())) std::this_thread::sleep_for(std::chrono::milliseconds(500));
}

bool Queue::try_job(std::size_t index, Device device) {
  const BatchJob& job = batch_.jobs()[index];
  try {
    return run_job(index, device);
  } catch (const std::exception& error) {
    failed_ = true;
    log_.add({Severity::error, fmt::format("Job {} ({}) failed: {}", job.name, batch_.describe(job), error.what())});
    return true;
  }
}

bool Queue::run_job(std::size_t index, Device device) {
  const BatchJob& job = batch_.jobs()[index];
  const auto is_done = [&] { return is_finished(batch_.results_of(job)); };
  if (is_done()) return true;
  if (stopping_) {
    cut_short_ = true;
    return true;
  }
  create_directories(batch_.log_of(job).parent_path());
  const std::optional lock = FileLock::take(batch_.log_of(job), 0.5);
  if (!lock) return false;
  if (is_done()) return true;

  remove(batch_.error_of(job));
  const Case the_case = batch_.case_of(job);
  Run run(solver_for(the_case), the_case, batch_.options_for(job, device));
  const RunStatus status = follow(index, run);
  if (status.state == RunState::failed) {
    const Problem& failure = status.failure;
    const std::string message = (failure.key.empty() ? "" : failure.key + ": ") + failure.message;
    write_file(batch_.error_of(job), message);
    throw RunError(message);
  }
  if (status.state == RunState::stopped) cut_short_ = true;
  log_.note(fmt::format("Job {} ({}) {} after {} on {}.", job.name, batch_.describe(job),
                        status.state == RunState::finished ? "finished" : "stopped",
                        format_duration(status.seconds_elapsed), device.id()));
  return true;
}

RunStatus Queue::follow(std::size_t index, Run& run) {
  const std::filesystem::path log_file = batch_.log_of(batch_.jobs()[index]);
  for (std::size_t logged = 0;;) {
    const RunStatus status = run.wait(0.05);
    if (stopping_) run.stop();
    if (status.state != RunState::preparing) advanced_ = true;
    {
      const std::scoped_lock lock(mutex_);
      activity_[index] = {run.device(), status};
      if (status.ended()) activity_.erase(index);
    }
    for (const LogEntry& entry : run.log().entries(logged)) {
      append_file(log_file, entry.line() + '\n');
      ++logged;
    }
    if (status.ended()) return status;
  }
}

bool Queue::is_ready_to_merge() const {
  const auto is_ready = [&](const BatchJob& job) { return job.merges || is_finished(batch_.results_of(job)); };
  return batch_.jobs().back().merges && std::ranges::all_of(batch_.jobs() | std::views::reverse, is_ready);
}

/// Reading all jobs is left to the last of a cluster's tasks.
bool Queue::leaves_summary_to_others() const {
  const auto is_still_to_come = [&](std::size_t index) {
    const BatchJob& job = batch_.jobs()[index];
    if (job.merges || index % share_.stride == share_.first) return false;
    const JobState state = report_on(batch_, job).state;
    return state == JobState::waiting || state == JobState::running;
  };
  return std::ranges::any_of(std::views::iota(0UZ, batch_.jobs().size()) | std::views::reverse, is_still_to_come);
}

std::vector<Device> batch_devices() {
  std::vector<Device> devices = available_devices();
  if (devices.size() > 1) std::erase(devices, Device::cpu());
  return devices;
}

}  // namespace fieldscope

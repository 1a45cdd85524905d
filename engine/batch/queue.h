#pragma once

#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <vector>

#include "engine/batch/batch.h"

namespace fieldscope {

/// Runs the unfinished jobs of a batch, one at a time on each device, from construction on. Then it merges a series
/// whose parts have all finished, and writes the summary. Jobs that another queue is running are awaited last.
class Queue {
 public:
  /// Every `stride`-th job, from the one at index `first`.
  struct Share {
    std::size_t first = 0;
    std::size_t stride = 1;
  };

  struct Activity {
    Device device;
    RunStatus status;
  };

  /// A device that is named twice runs two jobs at once.
  Queue(Batch batch, std::vector<Device> devices, Share share);
  Queue(Batch batch, std::vector<Device> devices) : Queue(std::move(batch), std::move(devices), {}) {}
  /// Stops the jobs and waits for their files.
  ~Queue() { stop(); }
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  /// The running jobs write checkpoints, and no other starts.
  void stop() { stopping_ = true; }
  /// Whether it has ended, by `seconds` from now.
  bool wait(double seconds) const;

  /// Of the running jobs, by index.
  std::map<std::size_t, Activity> activity() const;
  /// Whether a stop would leave any work done.
  bool has_advanced() const { return advanced_; }
  bool has_failures() const { return failed_; }
  /// Whether a stop has left one of its jobs unfinished.
  bool was_cut_short() const { return cut_short_; }
  const Log& log() const { return log_; }

 private:
  void work();
  void take_jobs(Device device);
  void await_job(std::size_t index);
  /// These return false if another queue has the job.
  bool try_job(std::size_t index, Device device);
  bool run_job(std::size_t index, Device device);
  RunStatus follow(std::size_t index, Run& run);
  bool is_ready_to_merge() const;
  bool leaves_summary_to_others() const;

  const Batch batch_;
  const std::vector<Device> devices_;
  const Share share_;
  std::atomic<std::size_t> next_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> advanced_ = false;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> cut_short_ = false;
  Log log_;
  mutable std::mutex mutex_;
  std::map<std::size_t, Activity> activity_;
  std::vector<std::size_t> elsewhere_;
  std::future<void> working_;
};

/// All GPUs, or the CPU if there is none.
std::vector<Device> batch_devices();

}  // namespace fieldscope

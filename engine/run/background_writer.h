#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace fieldscope {

/// Does jobs in order on a thread of its own. When one throws, the rest are dropped, and every later call throws.
class BackgroundWriter {
 public:
  BackgroundWriter();

  /// Waits while the disk is so far behind that waiting jobs would fill the memory.
  void add(std::function<void()> job);
  /// Waits for all jobs.
  void finish();

 private:
  std::unique_lock<std::mutex> wait_until_at_most(std::size_t jobs);
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> jobs_;  ///< the first is in progress
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace fieldscope

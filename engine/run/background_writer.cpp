#include "engine/run/background_writer.h"

#include <utility>

namespace fieldscope {

BackgroundWriter::BackgroundWriter() : thread_([this](const std::stop_token& stop) { work(stop); }) {}

std::unique_lock<std::mutex> BackgroundWriter::wait_until_at_most(std::size_t jobs) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return jobs_.size() <= jobs; });
  if (failure_) std::rethrow_exception(failure_);
  return lock;
}

void BackgroundWriter::add(std::function<void()> job) {
  const auto lock = wait_until_at_most(2);
  jobs_.push_back(std::move(job));
  changed_.notify_all();
}

void BackgroundWriter::finish() { wait_until_at_most(0); }

void BackgroundWriter::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !jobs_.empty(); })) {
    std::function<void()> job = std::move(jobs_.front());
    lock.unlock();
    try {
      std::exchange(job, {})();
      lock.lock();
      jobs_.pop_front();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
      jobs_.clear();
    }
    changed_.notify_all();
  }
}

}  // namespace fieldscope

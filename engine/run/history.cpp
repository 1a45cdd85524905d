#include "engine/run/history.h"

#include <algorithm>
#include <ranges>

namespace fieldscope {

double History::time_of(std::size_t index) {
  if (const auto known = times_.find(index); known != times_.end()) return known->second;
  return times_[index] = saved_frame_time(folder_, index);
}

std::shared_ptr<Frame> History::frame(std::size_t index, const Frame* latest) {
  const std::scoped_lock lock(mutex_);
  if (!saved_) saved_ = std::make_unique<SavedFrames>(folder_, device_);
  auto frame = std::make_shared<Frame>(saved_->read(index));
  if (latest == nullptr) return frame;
  // They are copied, since a solver goes on writing to its own.
  const Executor exec(device_);
  exec.wait_for(latest->ready);
  for (const Field& field : saved_->scene()->fields()) {
    const auto values = latest->find(field.key);
    if (!values || field.cadence != Cadence::cumulative || frame->find(field.key)) continue;
    const auto copy = std::make_shared<Buffer<float>>(Buffer<float>::unset(exec, values->size()));
    exec.copy(copy->data(), values->data(), values->bytes());
    frame->fields[field.key] = copy;
  }
  exec.synchronize();
  return frame;
}

std::optional<std::size_t> History::index_at(double time) {
  const std::scoped_lock lock(mutex_);
  const std::size_t count = count_saved_frames(folder_, times_.empty() ? 0 : times_.rbegin()->first);
  if (count == 0 || time > time_of(count - 1)) return {};
  const std::size_t later = *std::ranges::partition_point(std::views::iota(0UZ, count),
                                                          [&](std::size_t index) { return time_of(index) < time; });
  return later > 0 && time - time_of(later - 1) < time_of(later) - time ? later - 1 : later;
}

}  // namespace fieldscope

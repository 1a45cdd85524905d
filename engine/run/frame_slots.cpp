#include "engine/run/frame_slots.h"

#include <algorithm>
#include <utility>

namespace fieldscope {

FrameSlots::FrameSlots(const Executor& exec, std::shared_ptr<const Scene> scene, const HostFields& constant_fields)
    : exec_(exec), scene_(std::move(scene)), constants_(upload_frame(exec, constant_fields)) {}

std::shared_ptr<Frame> FrameSlots::free_slot() {
  // Only the newest frame gains holders, so an older one that nobody else holds stays free.
  auto* slot = std::ranges::find_if(slots_, [](const auto& frame) { return frame.use_count() <= 1; });
  std::atomic_thread_fence(std::memory_order_acquire);
  if (slot != slots_.end() && *slot) return *slot;
  if (slot == slots_.end())
    slot = std::ranges::min_element(slots_, {}, [](const auto& frame) { return frame->serial; });

  *slot = std::make_shared<Frame>(constants_);
  for (const Field& field : scene_->fields()) {
    if (field.cadence == Cadence::constant) continue;
    (*slot)->fields[field.key] = std::make_shared<Buffer<float>>(exec_, scene_->size_of(field.key));
  }
  return *slot;
}

std::shared_ptr<const Frame> FrameSlots::publish(const std::function<void(Frame&)>& fill) {
  const std::shared_ptr<Frame> frame = free_slot();
  fill(*frame);
  frame->serial = ++serial_;
  frame->ready = exec_.record();
  const std::scoped_lock lock(mutex_);
  wanted_ = false;
  latest_ = frame;
  return frame;
}

std::shared_ptr<const Frame> FrameSlots::take_latest() {
  const std::scoped_lock lock(mutex_);
  wanted_ = true;
  return latest_;
}

}  // namespace fieldscope

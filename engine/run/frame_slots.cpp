#include "engine/run/frame_slots.h"

#include <algorithm>
#include <utility>

namespace fieldscope {

FrameSlots::FrameSlots(const Executor& exec, const HostFields& constant_fields)
    : exec_(exec), constants_(upload_frame(exec, constant_fields)) {}

FrameSlots::Slot& FrameSlots::free_slot() {
  // Only the newest frame gains holders, so a slot whose frame is gone stays free.
  auto* slot = std::ranges::find_if(slots_, [](const Slot& each) { return each.frame.expired(); });
  std::atomic_thread_fence(std::memory_order_acquire);
  return slot != slots_.end() ? *slot : slots_[serial_ % slots_.size()] = {};
}

void FrameSlots::release_spares() { slots_ = {}; }

std::shared_ptr<const Frame> FrameSlots::publish(const std::function<void(Frame&)>& fill) {
  Slot& slot = free_slot();
  const auto frame = std::make_shared<Frame>(constants_);
  frame->slot = slot.buffers;
  fill(*frame);
  frame->serial = ++serial_;
  frame->ready = exec_.record();

  // A field that is no longer written needs no memory in any slot.
  std::erase_if(frame->slot, [&](const auto& entry) { return frame->find(entry.first) != entry.second; });
  slot = {frame, frame->slot};
  for (Slot& each : slots_)
    std::erase_if(each.buffers, [&](const auto& entry) { return !frame->slot.contains(entry.first); });

  std::shared_ptr<const Frame> previous;  // is freed outside the lock
  const std::scoped_lock lock(mutex_);
  wanted_ = false;
  previous = std::exchange(latest_, frame);
  return frame;
}

std::shared_ptr<const Frame> FrameSlots::take_latest() {
  const std::scoped_lock lock(mutex_);
  wanted_ = true;
  return latest_;
}

}  // namespace fieldscope

#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "engine/run/frame.h"

namespace fieldscope {

/// Three frames that pass from a solver to a viewer: one is the newest, the viewer may hold another, and the solver
/// writes the third. Neither ever waits for the other.
class FrameSlots {
 public:
  /// The solver's side. Each frame begins with the constant fields alone.
  FrameSlots(const Executor& exec, const HostFields& constant_fields);

  /// Has `fill` write a free slot, which becomes the newest and is returned. If viewers hold them all, it is replaced.
  std::shared_ptr<const Frame> publish(const std::function<void(Frame&)>& fill);
  /// After the last frame: frees the memory that no frame is using.
  void release_spares();
  /// Whether a viewer has asked since the last `publish`.
  bool wanted() const { return wanted_; }

  /// The viewer's side.
  std::shared_ptr<const Frame> take_latest();

 private:
  struct Slot {
    std::weak_ptr<const Frame> frame;
    Frame::Buffers buffers;
  };

  Slot& free_slot();

  Executor exec_;
  Frame constants_;
  std::array<Slot, 3> slots_;
  std::size_t serial_ = 0;
  std::atomic<bool> wanted_ = false;
  std::mutex mutex_;
  std::shared_ptr<const Frame> latest_;
};

}  // namespace fieldscope

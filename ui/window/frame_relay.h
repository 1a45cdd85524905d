#pragma once

#include <limits>
#include <memory>
#include <mutex>
#include <utility>

#include "engine/run/frame_source.h"
#include "ui/common/background.h"

namespace fieldscope::ui {

/// Passes a source on, but may put another frame in the place of its newest: one from the past, or a difference.
class FrameRelay final : public FrameSource {
 public:
  /// Without a `scene`, it is the source's.
  explicit FrameRelay(std::shared_ptr<FrameSource> source, std::shared_ptr<const Scene> scene = {})
      : source_(std::move(source)), scene_(std::move(scene)) {}

  const std::shared_ptr<FrameSource>& source() const { return source_; }

  /// Gives the frame a serial. Null goes back to the source's frames, which a relay with a scene of its own never
  /// shows.
  void hold(std::shared_ptr<Frame> frame) {
    const std::scoped_lock lock(mutex_);
    if (frame) frame->serial = ++serial_;
    releaseInBackground(std::exchange(held_, std::move(frame)));
  }

  Device device() const override { return source_->device(); }
  std::shared_ptr<const Scene> scene() const override { return scene_ ? scene_ : source_->scene(); }
  std::vector<Plot> plots() const override { return source_->plots(); }
  std::shared_ptr<const Frame> latest_frame() override {
    const std::scoped_lock lock(mutex_);
    return held_ || scene_ ? held_ : source_->latest_frame();
  }

 private:
  std::shared_ptr<FrameSource> source_;
  std::shared_ptr<const Scene> scene_;
  std::mutex mutex_;
  std::shared_ptr<const Frame> held_;
  std::size_t serial_ = std::numeric_limits<std::size_t>::max() / 2;  ///< beyond any of the source's
};

}  // namespace fieldscope::ui

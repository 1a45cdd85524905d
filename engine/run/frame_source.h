#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/run/frame.h"
#include "engine/run/plot.h"

namespace fieldscope {

/// All that a viewer reads: a preview, a run or a stored result. Any thread may call it, and no call blocks.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  virtual Device device() const = 0;
  /// Null until the source has read its input. It does not change after that.
  virtual std::shared_ptr<const Scene> scene() const = 0;
  /// The newest frame, or null. The call also asks a running solver for the next one. A frame does not change while
  /// it is held; hold one at a time, or the solver has no slot to write to.
  virtual std::shared_ptr<const Frame> latest_frame() = 0;
  virtual std::vector<Plot> plots() const = 0;
};

/// A source of one frame, whose buffers are on `device`. Waits for the work that is queued on them.
std::shared_ptr<FrameSource> still_source(Device device, Scene scene, Frame frame, std::vector<Plot> plots = {});

/// A source of one frame, which is copied to `device`.
std::shared_ptr<FrameSource> still_source(Device device, Scene scene, const HostFields& fields, std::string caption,
                                          std::vector<Plot> plots = {});

}  // namespace fieldscope

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/compute/buffer.h"
#include "engine/run/plot.h"
#include "engine/run/scene.h"

namespace fieldscope {

/// The values of a scene's fields at one moment, in device memory. NaN means that there is no value.
struct Frame {
  std::size_t serial = 0;  ///< grows with each frame of a source
  double time = 0;
  std::string caption;  ///< "t = 120 s"
  std::map<std::string, std::shared_ptr<Buffer<float>>, std::less<>> fields;
  Event ready;  ///< wait for it before reading the fields
};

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

using HostFields = std::map<std::string, std::vector<float>, std::less<>>;

Frame upload_frame(const Executor& exec, const HostFields& fields);

/// A source of one frame, which is copied to `device`.
std::shared_ptr<FrameSource> still_source(Device device, Scene scene, const HostFields& fields, std::string caption,
                                          std::vector<Plot> plots = {});

}  // namespace fieldscope

#pragma once

#include "engine/plasma/method/plasma.h"
#include "engine/plasma/setup/setup.h"
#include "engine/run/frame_source.h"

namespace fieldscope::plasma {

/// The maps of a run, with its particles and its walls.
class Stage {
 public:
  /// `setup` must outlive it.
  explicit Stage(const Setup& setup);

  Scene scene() const;
  HostFields constant_fields() const;
  /// With the `totals` of this moment, the particles shown are the same in every run. Without, they are cheaper to
  /// find, and move smoothly from frame to frame.
  void capture(Frame& frame, const Plasma& plasma, const Executor& exec, std::span<const Moments> totals) const;
  Plot phase_space(const Plasma& plasma, std::span<const Moments> totals) const;

 private:
  struct Map {
    Field field;
    MapRecipe recipe;
  };

  const Setup& setup_;
  std::vector<Map> maps_;
};

/// A case as it will start. `setup` may be bare.
std::shared_ptr<FrameSource> preview_of(const Setup& setup, Device device);

}  // namespace fieldscope::plasma

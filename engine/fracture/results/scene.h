#pragma once

#include "engine/fracture/analyses/experiment.h"
#include "engine/run/frame.h"

namespace fieldscope::fracture {

/// What the window shows of a case.
class Stage {
 public:
  Stage(const Settings& settings, const Setup& setup);

  Scene scene(bool running) const;
  HostFields constant_fields() const;
  HostFields preview_fields() const;
  void capture(Frame& frame, Experiment& experiment) const;

 private:
  std::vector<Field> result_fields() const;
  void add_marks(Scene& scene) const;

  const Settings& settings_;
  const Setup& setup_;
  double tool_spacing_ = 0;
  std::vector<std::vector<Point3>> tool_points_;
};

}  // namespace fieldscope::fracture

#pragma once

#include "engine/fracture/setup/particles.h"
#include "engine/run/background_writer.h"
#include "engine/run/frame.h"
#include "engine/run/result_folder.h"

namespace fieldscope::fracture {

/// Writes each saved frame as vtk/frame_N.vtp in the background, and lists them in series.pvd.
class VtkSeries {
 public:
  explicit VtkSeries(const Particles& particles) : particles_(particles) {}

  /// Before the folder has counted the frame.
  void add(const Executor& exec, const Frame& frame, ResultFolder& results);
  void finish() { writer_.finish(); }

 private:
  const Particles& particles_;
  BackgroundWriter writer_;
};

}  // namespace fieldscope::fracture

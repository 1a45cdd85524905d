#pragma once

#include "engine/io/lattice_file.h"
#include "engine/piv/input/setup.h"
#include "engine/run/frame.h"

namespace fieldscope::piv {

Scene scene_of(const Settings& settings, const Geometry& geometry, bool is_series);

/// While it is `forming` the volume is all that shows. After that it is a layer to switch on.
void show_volume(const SparseVolume& volume, bool forming, Frame& frame);
/// Replaces the fields that `flow` has.
void show_flow(const Executor& exec, const LatticeData& flow, Frame& frame);

}  // namespace fieldscope::piv

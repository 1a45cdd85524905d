#pragma once

#include "engine/hydro/method/shallow_water.h"
#include "engine/hydro/setup/setup.h"
#include "engine/run/frame_source.h"

namespace fieldscope::hydro {

/// The scene of a run. Before it, only the depth and level of the water are known.
Scene scene_of(const Setup& setup, bool running);

HostFields constant_fields_of(const Model& model);
/// The constant fields, and the initial water.
HostFields preview_fields_of(const Model& model);

LayerArrays layer_arrays_of(const Executor& exec, Frame& frame, const Model& model);
FieldArrays arrays_of(const Executor& exec, Frame& frame, std::size_t cells);

}  // namespace fieldscope::hydro

#pragma once

#include <cstddef>

#include "engine/hydro/setup/setup.h"

namespace fieldscope::hydro {

/// The device memory of a run: the solver, three frames, and a viewer's copy of the mesh.
std::size_t device_bytes(const Model& model);
/// The same with the harmonic analysis.
std::size_t device_bytes(const Setup& setup);
/// A lower bound, for before the mesh is made.
std::size_t least_device_bytes(const Settings& settings, std::size_t cells);

/// Throws an InputError unless this computer can set up a run of so many cells.
void require_host_memory(std::size_t cells);

}  // namespace fieldscope::hydro

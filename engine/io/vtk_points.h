#pragma once

#include <filesystem>
#include <span>

#include "engine/io/lattice_file.h"

namespace fieldscope {

/// Writes VTK poly data (.vtp) with a vertex cell for each point, atomically. `positions` has x, y and z together.
/// Throws a RunError unless each array has a value for each point and each of its `components`.
void write_vtk_points(const std::filesystem::path& file, std::span<const float> positions,
                      std::span<const NodeArray> arrays);

}  // namespace fieldscope

#pragma once

// How scenes, frames and plots are stored.

#include <span>
#include <vector>

#include "engine/io/archive.h"
#include "engine/run/frame_source.h"

namespace fieldscope {

void store_scene(Archive& archive, const Scene& scene);
Scene load_scene(const Archive& archive);

/// Stores the frame with its fields of the given cadences, which are read through `exec`. Of a field that is
/// `stored_in` a file, only the file's name is stored. Large lattices are stored packed, to three digits.
void store_frame(Archive& archive, const Executor& exec, const Scene& scene, const Frame& frame,
                 std::span<const Cadence> cadences);
/// The frame without its fields.
Frame load_frame(const Archive& archive);
/// Adds those of the scene's fields that the archive has.
void load_fields(const Archive& archive, const Scene& scene, HostFields& fields);

void store_plots(Archive& archive, const std::vector<Plot>& plots);
std::vector<Plot> load_plots(const Archive& archive);

}  // namespace fieldscope

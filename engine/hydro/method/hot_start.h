#pragma once

#include "engine/hydro/method/model.h"
#include "engine/io/archive.h"

namespace fieldscope::hydro {

/// Tells the meshes of checkpoints apart. The terrain file's own checksum misses files behind it, such as a VRT's
/// tiles.
std::uint32_t bed_checksum(const Model& model);

/// Notes in a checkpoint what a hot start must know of its model.
void describe_flow(const Model& model, Archive& checkpoint);

/// The flow in another run's checkpoint. Throws an InputError if it does not fit the model.
HotStart hot_start_from(Archive checkpoint, const Model& model);

}  // namespace fieldscope::hydro

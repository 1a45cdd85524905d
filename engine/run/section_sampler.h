#pragma once

#include "engine/run/mesh_sampler.h"

namespace fieldscope {

/// The part of the `Sampler` that cuts vertical sections.
VerticalSection sample_section(const Executor& exec, MeshSampler& meshes, const Scene& scene, const Frame& frame,
                               const SectionRequest& request);

}  // namespace fieldscope

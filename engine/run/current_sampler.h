#pragma once

#include "engine/run/mesh_sampler.h"

namespace fieldscope {

/// The part of the `Sampler` that finds currents along lines of sight.
std::vector<Current> sample_currents(const Executor& exec, MeshSampler& meshes, const Scene& scene, const Frame& frame,
                                     const CurrentRequest& request);

}  // namespace fieldscope

#pragma once

#include <memory>
#include <span>
#include <string>

#include "engine/run/frame.h"

namespace fieldscope {

/// The key of a field's difference.
std::string difference_key(const std::string& key);
bool is_difference(const Field& field);

/// `first` with a difference beside each field that `second` has too. Throws an InputError if there is none, or if the
/// two lie on different meshes, grids or particles.
Scene difference_scene(const Scene& first, const Scene& second);

/// A scene does not say where its particles are. Throws the same error if they start in other places in the two frames.
void require_same_particles(const Scene& scene, const Frame& first, const Frame& second);

/// `first`, which it holds, with `first` less `second` for those of the fields `keys` that `scene` has a difference of.
/// Angles differ by at most half a turn. It is ready to be read, and has no serial.
std::shared_ptr<Frame> difference_frame(const Executor& exec, const Scene& scene, std::shared_ptr<const Frame> first,
                                        const Frame& second, std::span<const std::string> keys);

}  // namespace fieldscope

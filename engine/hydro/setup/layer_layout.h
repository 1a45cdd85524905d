#pragma once

#include <string>

#include "engine/hydro/setup/setup.h"

namespace fieldscope::hydro {

/// Divides the depth. Throws an InputError if the settings do not fit together.
void lay_layers(const LayerSettings& settings, Setup& setup);

/// Adds a tracer with its initial value and inflows, after the boundaries. `key` is the path of its settings.
void add_tracer(const TracerSettings& settings, Tracer::Role role, const std::string& key, Model& model);

}  // namespace fieldscope::hydro

#pragma once

#include "engine/fracture/settings.h"

namespace fieldscope::fracture {

/// `where`, which picks particles, and the keys of its shapes.
void declare_selection(Binder& bind, RegionSettings& region, Condition when = {});
void declare_impactor_shape(Binder& bind, RegionSettings& region);

void declare_geometry(Binder& bind, Settings& settings);
void declare_materials(Binder& bind, Settings& settings);
void declare_loads(Binder& bind, Settings& settings);

}  // namespace fieldscope::fracture

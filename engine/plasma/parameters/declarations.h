#pragma once

#include "engine/plasma/settings.h"

namespace fieldscope::plasma {

void declare_walls(Binder& bind, Settings& settings);
void declare_particles(Binder& bind, Settings& settings);
void declare_gases(Binder& bind, Settings& settings);
void declare_sources(Binder& bind, Settings& settings);

}  // namespace fieldscope::plasma

#pragma once

#include <vector>

#include "engine/base/log.h"
#include "engine/hydro/method/model.h"
#include "engine/run/frame_source.h"

namespace fieldscope::hydro {

/// Adds to a preview the quality, size and time step of each cell, the cells' edges, and a note that sums them up.
void add_inspection(const Model& model, bool show_edges, Scene& scene, HostFields& fields,
                    std::vector<LogEntry>& notes);

}  // namespace fieldscope::hydro

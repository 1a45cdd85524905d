#pragma once

#include "engine/fracture/method/body.h"

namespace fieldscope::fracture {

/// Gives each bond of the body's links, which are as in its model, its stiffness. `rest` may be null.
void weigh_bonds(const Body& body, Link* links, float* own, float* rest);

}  // namespace fieldscope::fracture

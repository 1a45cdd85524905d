#pragma once

#include "engine/plasma/gases/gas.h"

/// Gases from published analytic fits.
namespace fieldscope::plasma {

GasProperties argon();
GasProperties helium();

}  // namespace fieldscope::plasma

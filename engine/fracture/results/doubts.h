#pragma once

#include "engine/fracture/setup/setup.h"

namespace fieldscope::fracture {

/// Warnings about a finished run, from the figures of its summary and its largest displacement in metres.
std::vector<std::string> doubts_about(const Value& figures, double largest_displacement, const Settings& settings,
                                      const Setup& setup);

}  // namespace fieldscope::fracture

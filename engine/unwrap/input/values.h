#pragma once

#include "engine/base/log.h"
#include "engine/unwrap/input/source.h"

/// Brings the values of a file to radians and to coherence from 0 to 1, or says why that cannot be done safely.
namespace fieldscope::unwrap {

void interpret_phase(HostArray<float>& phase, int columns, const Source& source, const InputSettings& settings,
                     Log& log);
void interpret_coherence(HostArray<float>& coherence, const Source& source);

/// Whether values run from -pi to pi, or from 0 to 2 pi.
bool spans_one_cycle(const HostArray<float>& values);

}  // namespace fieldscope::unwrap

#pragma once

#include "engine/unwrap/method/signal.h"

namespace fieldscope::unwrap {

/// The phase of a filtered signal, with its local slope and a quality that does not yet reflect the coherence.
Buffer<Guide> guide_of(const Buffer<Complex>& filtered, Extent extent);

/// The samples without those just beyond a fault, as seen from its `side` (1 or -1).
Buffer<Complex> seen_from(const Signal& signal, int side);
/// Takes the pixels near a fault on its negative side from `beyond`.
void join_sides(const Signal& signal, Buffer<Guide>& guide, const Buffer<Guide>& beyond);

/// |sum z| / sum |z| over 5 by 5 pixels, with the local slope taken out.
SharedRaster estimate_coherence(const Signal& signal, const Buffer<Guide>& guide);

void weigh_by_coherence(const Signal& signal, Buffer<Guide>& guide);

}  // namespace fieldscope::unwrap

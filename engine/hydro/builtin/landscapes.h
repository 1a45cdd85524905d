#pragma once

#include "engine/io/raster.h"

/// Invented terrain for the examples. Each raster has the centre of its south-western pixel at the origin.
namespace fieldscope::hydro {

/// 3 by 1.6 km: a reservoir's basin in the west, a winding gorge, and a plain in the east.
Raster mountain_valley();

/// 5.4 by 3.8 km: open sea in the west, an island, and a funnel-shaped bay between hills.
Raster coast_with_bay();

/// 2 by 1 km: a river that meanders eastwards over its flood plain.
Raster flood_plain();

/// 14 by 10 km: the sea in the south, and behind a barrier island a bay of flats and channels, with a river in the
/// north.
Raster lagoon();

/// 16 by 4 km: the sea in the west, and a river that winds down to it from the east.
Raster estuary();

}  // namespace fieldscope::hydro

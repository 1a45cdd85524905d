#pragma once

#include <span>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope {

/// The last corner is joined to the first.
using Ring = std::vector<Point>;
/// An anticlockwise outer ring, and clockwise holes.
using Polygon = std::vector<Ring>;
/// Valid polygons that do not overlap.
using Region = std::vector<Polygon>;

/// Positive if the ring runs anticlockwise.
double area_of(const Ring& ring);
double area_of(const Region& region);
Box bounds_of(const Region& region);

/// What any of the polygons covers. They may overlap, cross themselves, and run either way round.
Region merged(const std::vector<Polygon>& polygons);
/// From rings that do not cross, of which the holes run the other way round than the outer ones.
Region region_within(std::vector<Ring> rings);

Region union_of(const Region& first, const Region& second);
Region intersection(const Region& first, const Region& second);
Region difference(const Region& first, const Region& second);
/// No edge moves further than `tolerance`, or across another.
Region simplified(const Region& region, double tolerance);
Region shrunk(const Region& region, double distance);
/// Strips along the lines, which have lost any detail that is finer than their width.
Region strips_along(std::span<const Polyline> lines, double width);

}  // namespace fieldscope

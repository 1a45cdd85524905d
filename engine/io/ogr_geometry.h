#pragma once

// Shared by the files that call GDAL for polygons and lines.

#include <memory>

#include <ogr_geometry.h>

#include "engine/io/vector_file.h"

namespace fieldscope {

using Geometry = std::unique_ptr<OGRGeometry>;

/// Takes the result of one of GDAL's operations. Throws an InputError if that failed.
Geometry owned(OGRGeometry* result);
Geometry made_valid(Geometry geometry);

OGRPolygon to_ogr(const Polygon& polygon);

/// Adds the parts of a geometry without curves. A point becomes a line of one point.
void collect(const OGRGeometry& geometry, Features& features);

}  // namespace fieldscope

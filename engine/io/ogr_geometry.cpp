#include "engine/io/ogr_geometry.h"

#include <algorithm>
#include <array>

#include "engine/base/errors.h"
#include "engine/io/gdal_support.h"

namespace fieldscope {
namespace {

std::vector<Point> points_of(const OGRSimpleCurve& curve) {
  std::vector<Point> points(curve.getNumPoints());
  if (!points.empty()) curve.getPoints(&points[0].x, sizeof(Point), &points[0].y, sizeof(Point));
  points.erase(std::ranges::unique(points).begin(), points.end());
  return points;
}

Polygon rings_of(const OGRPolygon& polygon) {
  Polygon rings;
  for (const OGRLinearRing* curve : polygon) {
    Ring ring = points_of(*curve);
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    if (ring.size() < 3 && rings.empty()) return {};
    if ((area_of(ring) > 0) != rings.empty()) std::ranges::reverse(ring);
    if (ring.size() >= 3) rings.push_back(std::move(ring));
  }
  return rings;
}

}  // namespace

Geometry owned(OGRGeometry* result) {
  if (result == nullptr) throw InputError("the polygons cannot be combined: " + GdalScope::last_error());
  return Geometry(result);
}

Geometry made_valid(Geometry geometry) {
  if (geometry->IsValid() != 0) return geometry;
  return owned(geometry->MakeValid(std::array<const char*, 2>{"METHOD=STRUCTURE", nullptr}.data()));
}

OGRPolygon to_ogr(const Polygon& polygon) {
  OGRPolygon converted;
  for (const Ring& ring : polygon) {
    auto curve = std::make_unique<OGRLinearRing>();
    for (const Point corner : ring) curve->addPoint(corner.x, corner.y);
    curve->closeRings();
    converted.addRing(std::move(curve));
  }
  return converted;
}

void collect(const OGRGeometry& geometry, Features& features) {
  if (geometry.IsEmpty() != 0) return;
  if (const auto* parts = dynamic_cast<const OGRGeometryCollection*>(&geometry)) {
    for (const OGRGeometry* part : *parts) collect(*part, features);
  } else if (const auto* polygon = dynamic_cast<const OGRPolygon*>(&geometry)) {
    if (Polygon rings = rings_of(*polygon); !rings.empty()) features.polygons.push_back(std::move(rings));
  } else if (const auto* line = dynamic_cast<const OGRSimpleCurve*>(&geometry)) {
    features.lines.push_back({points_of(*line)});
  } else if (const auto* point = dynamic_cast<const OGRPoint*>(&geometry)) {
    features.lines.push_back({{{point->getX(), point->getY()}}});
  }
}

}  // namespace fieldscope

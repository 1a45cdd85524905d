#include "engine/io/region.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/io/gdal_support.h"
#include "engine/io/ogr_geometry.h"

namespace fieldscope {
namespace {

OGRMultiPolygon to_ogr(const Region& region) {
  OGRMultiPolygon converted;
  for (const Polygon& polygon : region)
    converted.addGeometry(std::make_unique<OGRPolygon>(fieldscope::to_ogr(polygon)));
  return converted;
}

Region region_of(const Geometry& geometry) {
  Features features;
  collect(*geometry, features);
  return std::move(features.polygons);
}

Region combined(const Region& first, const Region& second,
                OGRGeometry* (OGRGeometry::*operation)(const OGRGeometry*) const) {
  const GdalScope gdal;
  const OGRMultiPolygon other = to_ogr(second);
  return region_of(owned((to_ogr(first).*operation)(&other)));
}

}  // namespace

double area_of(const Ring& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

double area_of(const Region& region) {
  double area = 0;
  for (const Polygon& polygon : region) {
    for (const Ring& ring : polygon) area += area_of(ring);
  }
  return area;
}

Box bounds_of(const Region& region) {
  Box box;
  for (const Polygon& polygon : region) {
    for (const Point corner : polygon.front()) box.include(corner);
  }
  return box;
}

Region merged(const std::vector<Polygon>& polygons) {
  if (polygons.empty()) return {};
  const GdalScope gdal;
  OGRGeometryCollection all;
  for (const Polygon& polygon : polygons) all.addGeometry(made_valid(std::make_unique<OGRPolygon>(to_ogr(polygon))));
  return region_of(owned(all.UnaryUnion()));
}

Region region_within(std::vector<Ring> rings) {
  if (rings.empty()) return {};
  const GdalScope gdal;
  // GDAL takes the clockwise rings for the outer ones.
  const bool turn =
      area_of(*std::ranges::max_element(rings, {}, [](const Ring& ring) { return std::abs(area_of(ring)); })) > 0;
  std::vector<OGRGeometry*> parts;
  for (Ring& ring : rings) {
    if (turn) std::ranges::reverse(ring);
    parts.push_back(to_ogr(Polygon{std::move(ring)}).clone());
  }
  std::array<const char*, 2> options{"METHOD=ONLY_CCW", nullptr};
  return region_of(made_valid(owned(
      OGRGeometryFactory::organizePolygons(parts.data(), static_cast<int>(parts.size()), nullptr, options.data()))));
}

Region union_of(const Region& first, const Region& second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  return combined(first, second, &OGRGeometry::Union);
}

Region intersection(const Region& first, const Region& second) {
  return combined(first, second, &OGRGeometry::Intersection);
}

Region difference(const Region& first, const Region& second) {
  return first.empty() || second.empty() ? first : combined(first, second, &OGRGeometry::Difference);
}

Region simplified(const Region& region, double tolerance) {
  const GdalScope gdal;
  return region_of(made_valid(owned(to_ogr(region).SimplifyPreserveTopology(tolerance))));
}

Region shrunk(const Region& region, double distance) {
  const GdalScope gdal;
  return region_of(owned(to_ogr(region).Buffer(-distance, 1)));
}

Region strips_along(std::span<const Polyline> lines, double width) {
  const GdalScope gdal;
  OGRGeometryCollection strips;
  for (const Polyline& line : lines) {
    if (line.points.size() < 2) continue;
    OGRLineString curve;
    for (const Point point : line.points) curve.addPoint(point.x, point.y);
    strips.addGeometry(owned(owned(curve.Simplify(width))->Buffer(width / 2, 1)));
  }
  return strips.IsEmpty() != 0 ? Region() : region_of(owned(strips.UnaryUnion()));
}

}  // namespace fieldscope

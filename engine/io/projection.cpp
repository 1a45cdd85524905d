#include "engine/io/projection.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/gdal_support.h"

namespace fieldscope {
namespace {

constexpr double accepted_scale_error = 0.005;

void transform(const OGRSpatialReference& from, const OGRSpatialReference& to, std::span<Point> points) {
  const GdalScope gdal;
  std::vector<double> x;
  std::vector<double> y;
  for (const Point point : points) {
    x.push_back(point.x);
    y.push_back(point.y);
  }
  const std::unique_ptr<OGRCoordinateTransformation> operation(OGRCreateCoordinateTransformation(&from, &to));
  if (!operation) throw InputError("the coordinates cannot be projected: " + GdalScope::last_error());
  std::vector<int> succeeded(points.size());
  operation->Transform(points.size(), x.data(), y.data(), nullptr, succeeded.data());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (succeeded[i] == 0) {
      throw InputError(
          fmt::format("({:.10g}, {:.10g}) is not a position in {}", points[i].x, points[i].y, from.GetName()));
    }
    points[i] = {x[i], y[i]};
  }
}

OGRSpatialReference mercator_around(Point centre, const OGRSpatialReference& crs) {
  OGRSpatialReference geographic;
  geographic.CopyGeogCSFrom(&crs);
  geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  transform(crs, geographic, {&centre, 1});

  const auto rounded = [](double degrees) { return std::round(degrees * 1000) / 1000; };
  OGRSpatialReference local;
  local.SetProjCS("Local transverse Mercator");
  local.CopyGeogCSFrom(&crs);
  local.SetTM(rounded(centre.y), rounded(std::remainder(centre.x, 360)), 1, 0, 0);
  local.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return local;
}

}  // namespace

std::string crs_as_wkt(const std::string& crs) { return wkt_of(parse_crs(crs)); }

bool is_in_degrees(const std::string& crs) { return !crs.empty() && parse_crs(crs).IsGeographic() != 0; }

bool same_crs(const std::string& first, const std::string& second) {
  if (first.empty() || second.empty() || first == second) return true;
  const OGRSpatialReference other = parse_crs(second);
  return parse_crs(first).IsSame(&other) != 0;
}

std::string epsg_code(const std::string& crs) {
  if (crs.empty()) return {};
  const GdalScope gdal;
  OGRSpatialReference parsed = parse_crs(crs);
  parsed.AutoIdentifyEPSG();
  const char* code = parsed.GetAuthorityCode(nullptr);
  return code == nullptr ? "" : code;
}

void transform_points(const std::string& from, const std::string& to, std::span<Point> points) {
  if (from != to && !points.empty()) transform(parse_crs(from), parse_crs(to), points);
}

bool fits_degrees(const Box& box) {
  return box.min.x >= -180 && box.max.x <= 360 && box.min.y >= -90 && box.max.y <= 90;
}

double longitude_near(double middle, double longitude) {
  return longitude - 360 * std::round((longitude - middle) / 360);
}

std::vector<Point> following_axes(std::span<const Point> corners) {
  constexpr int most_pieces = 256;
  const Box box = bounds_of(corners);
  std::vector<Point> points;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point side = corners[(i + 1) % corners.size()] - corners[i];
    const double share = side.x == 0 || side.y == 0 ? length(side) / std::max(box.width(), box.height()) : 0;
    const int pieces = share > 0 ? static_cast<int>(std::ceil(share * most_pieces)) : 1;
    for (int piece = 0; piece < pieces; ++piece) points.push_back(corners[i] + side * (1.0 * piece / pieces));
  }
  return points;
}

Box Area::box_in(const std::string& other_crs, const Box& beside) const {
  std::vector edge =
      following_axes(std::array{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}});
  if (!crs.empty() && !other_crs.empty()) transform_points(crs, other_crs, edge);
  if (!is_in_degrees(other_crs) || ((crs.empty() || is_in_degrees(crs)) && box.width() >= 180)) return bounds_of(edge);
  const double start = beside == Box{} ? edge[0].x : longitude_near(beside.centre().x, edge[0].x);
  for (Point& point : edge) point.x = longitude_near(start, point.x);
  return bounds_of(edge);
}

Projection::Projection(const std::string& crs, const Box& extent) {
  const GdalScope gdal;
  OGRSpatialReference source = parse_crs(crs);
  source.StripVertical();
  source_ = target_ = wkt_of(source);
  from_degrees_ = source.IsGeographic() != 0;
  if (!from_degrees_) source_unit_ = source.GetLinearUnits();
  if (!from_degrees_ && source.IsProjected() == 0) {
    if (source_unit_ != 1) throw InputError("a local coordinate system must be in metres");
    return;
  }

  const Point centre = middle_ = extent.centre();
  const OGRSpatialReference local = mercator_around(centre, source);
  const double step = extent.width() / 100;
  std::array probes{centre, centre + Point{step, 0}, centre + Point{0, step}, extent.min, extent.max};
  transform(source, local, probes);
  distortion_ =
      std::max(std::abs(length(probes[1] - probes[0]) / step - 1), std::abs(length(probes[2] - probes[0]) / step - 1));
  if (!from_degrees_ && distortion_ <= accepted_scale_error) return;

  target_ = wkt_of(local);
  distortion_ = std::cosh(std::max(std::abs(probes[3].x), std::abs(probes[4].x)) / source.GetSemiMajor()) - 1;
}

void Projection::to_plane(std::span<Point> points) const { transform_points(source_, target_, points); }

void Projection::from_plane(std::span<Point> points) const {
  transform_points(target_, source_, points);
  if (!from_degrees_) return;
  for (Point& point : points) point.x = longitude_near(middle_.x, point.x);
}

}  // namespace fieldscope

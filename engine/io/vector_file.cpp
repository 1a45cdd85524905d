#include "engine/io/vector_file.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <ogrsf_frmts.h>

#include "engine/base/errors.h"
#include "engine/base/input_trail.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/gdal_dataset.h"
#include "engine/io/gdal_support.h"
#include "engine/io/ogr_geometry.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

template <class SomeFeatures, class Visit>
void for_each_point(SomeFeatures& features, const Visit& visit) {
  for (auto& polygon : features.polygons) {
    for (auto& ring : polygon) std::ranges::for_each(ring, visit);
  }
  for (auto& line : features.lines) std::ranges::for_each(line.points, visit);
}

/// GeoJSON that names no system counts as degrees, but people write metres into it too.
std::string crs_of(OGRLayer& layer, const Box& box) {
  const OGRSpatialReference* stated = layer.GetSpatialRef();
  if (stated == nullptr || (stated->IsGeographic() == 0 && stated->IsProjected() == 0)) return {};
  if (stated->IsGeographic() != 0 && !fits_degrees(box)) return {};
  OGRSpatialReference flat = *stated;
  flat.StripVertical();
  return wkt_of(flat);
}

/// Straight sides of a cut bend in another projection, which a margin allows for.
std::optional<OGRPolygon> cutter_for(const std::optional<Area>& wanted, const std::string& crs, const Box& extent) {
  if (!wanted) return {};
  const Box box = wanted->box_in(crs, extent);
  const Point margin = (box.max - box.min) * 0.25;
  const Box cut{box.min - margin, box.max + margin};
  if (cut.contains(extent.min) && cut.contains(extent.max)) return {};
  return OGRPolygon(cut.min.x, cut.min.y, cut.max.x, cut.max.y);
}

Features read_layer(OGRLayer& layer, const std::optional<Area>& wanted) {
  OGREnvelope envelope;
  if (layer.GetGeomType() == wkbNone || layer.GetExtent(&envelope) != OGRERR_NONE) return {};
  const Box extent{{envelope.MinX, envelope.MinY}, {envelope.MaxX, envelope.MaxY}};
  Features features{.crs = crs_of(layer, extent)};
  const std::optional cutter = cutter_for(wanted, features.crs, extent);
  if (cutter) layer.SetSpatialFilter(&*cutter);
  for (const auto& feature : layer) {
    if (feature->GetGeometryRef() == nullptr) continue;
    Geometry geometry = owned(feature->GetGeometryRef()->getLinearGeometry());
    geometry->closeRings();
    if (cutter) geometry = owned(made_valid(std::move(geometry))->Intersection(&*cutter));
    collect(*geometry, features);
  }
  return features;
}

}  // namespace

Box Features::bounds() const {
  Box box;
  for_each_point(*this, [&](Point point) { box.include(point); });
  return box;
}

void Features::transform(const std::string& to, const std::string& assumed_crs) {
  std::vector<Point> points;
  for_each_point(*this, [&](Point point) { points.push_back(point); });
  if (!to.empty()) transform_points(crs.empty() ? assumed_crs : crs, to, points);
  auto next = points.begin();
  for_each_point(*this, [&](Point& point) { point = *next++; });
  crs = to;
}

std::vector<std::string> vector_extensions() {
  return {"shp", "gpkg", "geojson", "json", "kml", "kmz", "gml", "fgb", "dxf", "gmt", "tab", "zip"};
}

Features read_features(const path& file, const std::optional<Area>& wanted) {
  require_readable(file);
  const GdalScope gdal;
  const std::scoped_lock lock(netcdf_mutex());
  const bool zipped = lower_case(file.extension().string()) == ".zip";
  const std::string address = (zipped ? "/vsizip/" : "") + absolute(file).string();
  constexpr std::array<const char*, 2> leave_no_files{"@WRITE_GFS=NO", nullptr};
  const GDALDatasetUniquePtr dataset(
      GDALDataset::Open(address.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, nullptr, leave_no_files.data()));
  if (!dataset)
    throw InputError(fmt::format("cannot read {} as a vector file: {}", file.string(), GdalScope::last_error()));

  std::ranges::for_each(parts_of(*dataset), InputTrail::note);
  Features all;
  bool has_geometry = false;
  for (OGRLayer* layer : dataset->GetLayers()) {
    has_geometry = has_geometry || layer->GetGeomType() != wkbNone;
    CPLErrorReset();
    Features features = read_layer(*layer, wanted);
    if (CPLGetLastErrorType() >= CE_Failure)
      throw InputError(fmt::format("cannot read {}: {}", file.string(), GdalScope::last_error()));
    if (all.empty()) all.crs = features.crs;
    features.transform(all.crs, all.crs);
    std::ranges::move(features.polygons, std::back_inserter(all.polygons));
    std::ranges::move(features.lines, std::back_inserter(all.lines));
  }
  if (!has_geometry) throw InputError(file.string() + " holds no polygons, lines or points");
  return all;
}

}  // namespace fieldscope

#include "ui/viewport/instruments.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "ui/common/strings.h"
#include "ui/common/units.h"

namespace fieldscope::ui {
namespace {

constexpr int profileStations = 500;
constexpr double flowDensity = 0.5;  // samples along a pixel, that streamlines are traced through
constexpr double lineSpacing = 22;   // pixels

/// The plane across z that a lattice is read in.
Section planeOf(const LatticeDrawing& drawing) {
  return drawing.lies_in_section() && drawing.section.axis == 2 ? drawing.section : Section{};
}

std::string headingOf(const Picture& picture, const PictureLayer& layer, bool inPlane) {
  QStringList parts{inPlane ? describePlane(picture, layer) : "", toQt(picture.caption)};
  parts.removeAll("");
  return parts.join("   ·   ").toStdString();
}

/// The nodes of one plane.
Flow planeOf(const Flow& flow, const Section& section) {
  Flow plane{flow.lattice};
  plane.lattice.extent[section.axis] = 1;
  plane.lattice.first[section.axis] = section.coordinate_in(flow.lattice);
  for (std::int64_t i = 0; i < plane.lattice.extent.size(); ++i) {
    Index3 node = plane.lattice.extent.place(i);
    node[section.axis] = section.node_in(flow.lattice);
    const std::int64_t index = flow.lattice.extent.index(node);
    for (int axis = 0; axis < 3; ++axis) plane.components[axis].push_back(flow.components[axis][index]);
    plane.carried.push_back(flow.carried[index]);
  }
  return plane;
}

}  // namespace

PointRequest pointRequestFor(const Picture& picture, const PictureLayer& layer, std::vector<Point> places) {
  return {.field = layer.field.key,
          .places = std::move(places),
          .stratum = layer.stratum,
          .z = layer.drawing ? planeOf(*layer.drawing).coordinate_in(layer.drawing->lattice) : 0,
          .kept = picture.kept()};
}

QString describePlane(const Picture& picture, const PictureLayer& layer) {
  if (layer.drawing)
    return describeSection(planeOf(*layer.drawing), layer.drawing->lattice, picture.scene->length_unit);
  return layer.field.layered ? describeStratum(layer.stratum, layer.strata) : QString();
}

bool Instruments::areNeededFor(const Picture& picture) {
  return picture.wantsHistogram || !picture.profileLine.empty() ||
         std::ranges::any_of(picture.layers, [](const PictureLayer& layer) { return !layer.flow.empty(); });
}

void Instruments::complete(Picture& picture, const Frame& frame) {
  for (PictureLayer& layer : picture.layers) {
    if (!layer.flow.empty()) layer.streamlines = streamlinesOf(picture, layer, frame);
  }
  const PictureLayer* layer = picture.measured();
  if (!layer) return;
  if (!picture.profileLine.empty()) picture.profile = profileOf(picture, *layer, frame);
  if (picture.wantsHistogram && layer->field.palette != Palette::labels)
    picture.histogram = histogramOf(picture, *layer, frame);
}

std::shared_ptr<const std::vector<Streamline>> Instruments::streamlinesOf(const Picture& picture,
                                                                          const PictureLayer& layer,
                                                                          const Frame& frame) {
  Tracing from{layer.versions, layer.drawing ? PixelGrid{} : picture.camera.visibleGrid(flowDensity), layer.stratum,
               layer.drawing};
  for (const Field& component : layer.flow) from.versions.push_back(frame.version_of(component));
  Traced& traced = traced_[layer.name];
  if (traced.from != from) {
    traced = {from, std::make_shared<const std::vector<Streamline>>(
                        layer.drawing ? traceLattice(*layer.drawing, frame)
                                      : traceMap(*picture.scene, layer, frame, from.grid))};
  }
  return traced.lines;
}

// In the grid's pixels, which are square on the ground even where x and y are degrees. The lines carry their heights.
std::vector<Streamline> Instruments::traceMap(const Scene& scene, const PictureLayer& layer, const Frame& frame,
                                              const PixelGrid& grid) {
  Flow flow{{{{grid.columns, grid.rows, 1}}, {0.5, 0.5, 0}}};
  for (int axis = 0; axis < 2; ++axis) {
    const SampleRequest request{layer.flow[axis].key, grid, true, layer.stratum};
    for (const Texel texel : sampler_.sample(scene, frame, request).texels.download()) {
      flow.components[axis].push_back(texel.value);
      if (axis == 0) flow.carried.push_back(texel.height);
    }
  }
  std::vector lines = trace_streamlines(flow, lineSpacing * flowDensity, 0.005);
  const Box3 region{{grid.region.min.x, grid.region.min.y}, {grid.region.max.x, grid.region.max.y}};
  for (Streamline& line : lines) {
    for (auto&& [point, height] : std::views::zip(line.points, line.carried))
      point = region.at({point.x / grid.columns, point.y / grid.rows}) + Point3{0, 0, std::isnan(height) ? 0 : height};
  }
  return lines;
}

std::vector<Streamline> Instruments::traceLattice(const LatticeDrawing& drawing, const Frame& frame) const {
  const auto count = static_cast<std::size_t>(drawing.lattice.extent.size());
  const auto isMissing = [&](const Field& field) { return frame.values(field.key, count) == nullptr; };
  if (isMissing(drawing.field) || std::ranges::any_of(drawing.components, isMissing)) return {};
  exec_.wait_for(frame.ready);
  const auto download = [&](const Field& field) { return frame.find(field.key)->download(exec_, count); };
  const Flow flow{drawing.lattice,
                  {download(drawing.components[0]), download(drawing.components[1]), download(drawing.components[2])},
                  download(drawing.field)};
  const double diagonal = length(drawing.lattice.max() - drawing.lattice.min()) / std::sqrt(drawing.arrows.density);
  return drawing.arrows.confined ? trace_streamlines(planeOf(flow, drawing.section), diagonal / 40, 0.02)
                                 : trace_streamlines(flow, diagonal / 18, 0.06);
}

Plot Instruments::profileOf(const Picture& picture, const PictureLayer& layer, const Frame& frame) {
  const Scene& scene = *picture.scene;
  LineStations stations = stations_along(picture.profileLine, profileStations, scene.y_scale);
  std::pair wanted{pointRequestFor(picture, layer, std::move(stations.places)), frame.version_of(layer.field)};
  wanted.first.smooth = picture.smooth && !layer.particles;
  if (wanted != profiled_) {
    profile_ = reader_.read(scene, frame, wanted.first);
    profiled_ = std::move(wanted);
  }
  const GroundUnit unit = groundUnitOf(scene);
  for (double& distance : stations.distances) distance *= unit.perUnitOfX;
  return {.title = headingOf(picture, layer, true),
          .x_label = titled("Distance from C to D", unit.name).toStdString(),
          .y_label = titled(layer.field.label, layer.field.unit).toStdString(),
          .x = std::move(stations.distances),
          .curves = {{layer.field.label, {profile_.begin(), profile_.end()}}},
          .logarithmic_y = layer.isLogarithmic()};
}

Plot Instruments::histogramOf(const Picture& picture, const PictureLayer& layer, const Frame& frame) {
  const Interval range = layer.scaledRange();
  const HistogramRequest request{layer.field.key,
                                 layer.stratum,
                                 {static_cast<float>(range.min), static_cast<float>(range.max)},
                                 layer.isLogarithmic()};
  if (std::pair wanted{request, frame.version_of(layer.field)}; wanted != counted_) {
    histogram_ = count_values(exec_, *picture.scene, frame, request);
    counted_ = std::move(wanted);
  }
  Plot plot{.title = headingOf(picture, layer, layer.field.layered),
            .x_label = titled(layer.field.label, layer.field.unit).toStdString(),
            .y_label = "Share of values (%)",
            .curves = {{"Share of values"}},
            .logarithmic_x = request.logarithmic};
  for (int bin = 0; bin < request.bins; ++bin) {
    const double centre = std::lerp(range.min, range.max, (bin + 0.5) / request.bins);
    plot.x.push_back(request.logarithmic ? std::pow(10.0, centre) : centre);
    plot.curves[0].y.push_back(100.0 * histogram_.counts[bin] / std::max(histogram_.total, 1U));
  }
  return plot;
}

}  // namespace fieldscope::ui

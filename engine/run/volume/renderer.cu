#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/base/text.h"
#include "engine/compute/launch.h"
#include "engine/run/field_view.h"
#include "engine/run/particles/painter.h"
#include "engine/run/volume/arrows.h"
#include "engine/run/volume/looks.h"
#include "engine/run/volume/renderer.h"

namespace fieldscope {
namespace {

using namespace volume;

constexpr double arrow_pitches = 1.5;         // the automatic length of a full arrow
constexpr double deformed_share = 0.04;       // of the scene, that a typical displacement is magnified to at most
constexpr double greatest_deformation = 1e6;  // more would show rounding errors

/// For each sample. The far walls of the scene's box are a little lighter than `walls`, each by its own amount.
struct PaintWalls {
  Lens lens;
  Float3 corner;
  Rgb background;
  Rgb walls;
  Hits hits;

  FS_HOST_DEVICE void operator()(Index sample) const {
    constexpr Float3 lighter{0.17F, 0.36F, 0.26F};
    const Ray ray = lens.ray(sample);
    const Span span = ray.within(corner * -1, corner, INFINITY);
    float gain = 0;
    unrolled<3>([&](int axis) {
      if (!span.empty() && ray.between(axis, -corner[axis], corner[axis]).to <= span.to) gain = lighter[axis];
    });
    hits.words[sample] = Hits::word_of(INFINITY, gain > 0 ? walls * (1 + gain) : background);
  }
};

/// For each pixel, the mean of its samples.
struct Resolve {
  Resolution resolution;
  Hits hits;
  Colour* pixels;

  FS_HOST_DEVICE void operator()(Index pixel) const {
    const int side = resolution.samples;
    const Index width = static_cast<Index>(resolution.columns) * side;
    const Index first = (pixel / resolution.columns * width + pixel % resolution.columns) * side;
    Rgb sum;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) sum = sum + hits.rgb(first + row * width + column);
    }
    pixels[pixel] = colour_of(sum * (1.0F / static_cast<float>(side * side)));
  }
};

Lens lens_for(const RenderRequest& request, const Box3& box) {
  const Point3 centre = box.centre();
  const auto& [eye, forward, right, up, distance] = request.pose;
  const int columns = request.resolution.columns * request.resolution.samples;
  const int rows = request.resolution.rows * request.resolution.samples;
  // Parallel rays start behind the whole scene, wherever the eye is.
  const double retreat = request.perspective ? 0 : dot(eye - centre, forward) + 2 * length(box.size());
  return {.eye = (eye - centre - forward * retreat).as<float>(),
          .forward = forward.as<float>(),
          .right = right.as<float>(),
          .up = up.as<float>(),
          .distance = static_cast<float>(distance),
          .pitch = {static_cast<float>(request.window.x / columns), static_cast<float>(request.window.y / rows)},
          .columns = columns,
          .rows = rows,
          .perspective = request.perspective,
          .kept_min = (request.kept.min - centre).as<float>(),
          .kept_max = (request.kept.max - centre).as<float>()};
}

/// `table` holds the colouring's colours.
ColourScale scale_of(const Buffer<Colour>& table, const Colouring& colouring, const Field& field) {
  return {table.data(),     static_cast<int>(table.size()),   colouring.range,      colouring.diverging,
          colouring.cyclic, field.palette == Palette::labels, colouring.logarithmic};
}

}  // namespace

/// The making of one image: the opaque layers in any order, then `resolve`, then the layers that glow.
class VolumeRenderer::Pass {
 public:
  Pass(VolumeRenderer& renderer, const Scene& scene, const Frame& frame, const RenderRequest& request)
      : renderer_(renderer),
        exec_(renderer.exec_),
        frame_(frame),
        request_(request),
        flat_(!scene.depth),
        centre_(scene.box().centre()),
        corner_((scene.stage().max - centre_).as<float>()),
        lens_(lens_for(request, scene.box())),
        words_(Buffer<Word>::unset(exec_, request.resolution.rays())),
        hits_{words_.data()},
        pixels_(Buffer<Colour>::unset(exec_, request.resolution.pixels())) {
    for_each_sample("volume.walls", PaintWalls{lens_, flat_ ? Float3{} : corner_, rgb_of(request.background),
                                               rgb_of(request.walls.value_or(request.background)), hits_});
  }

  void draw(const LatticeDrawing& layer) {
    const float* values = renderer_.values_for(frame_, layer);
    if (values == nullptr) return;
    const Buffer<Colour> table(exec_, layer.colouring.colours);
    const ColourScale colours = scale_of(table, layer.colouring, layer.field);
    if (layer.look) {
      draw_volume(layer, *layer.look, values, colours);
    } else {
      draw_arrows(layer, values, colours);
    }
  }

  void draw(const ParticleDrawing& layer) const {
    const Buffer<Colour> table(exec_, layer.colouring.colours);
    ParticlePainter(exec_, frame_, lens_, centre_, request_.deformation)
        .paint(layer, scale_of(table, layer.colouring, layer.field), flat_, hits_);
  }

  void resolve() {
    exec_.for_each("volume.resolve", request_.resolution.pixels(), Resolve{request_.resolution, hits_, pixels_.data()});
  }

  Rendering finish() {
    exec_.synchronize();
    return {request_.resolution, std::move(pixels_)};
  }

 private:
  template <class Kernel>
  void for_each_sample(const char* name, const Kernel& kernel) const {
    exec_.for_each(name, request_.resolution.rays(), kernel);
  }

  Bricks bricks_of(const Field& field, const LatticeView& view) {
    std::optional<Buffer<Range>>& ranges = renderer_.survey_of(frame_, field).bricks;
    if (!ranges) ranges = brick_ranges(exec_, view.values, view.extent);
    return {ranges->data(), view.extent.in_cubes(Bricks::side)};
  }

  Span scene_depths() const {
    const auto [x, y, z] = times(corner_, lens_.forward);
    const float reach = std::abs(x) + std::abs(y) + std::abs(z);
    return {lens_.depth_of({}) - reach, lens_.depth_of({}) + reach};
  }

  void draw_volume(const LatticeDrawing& layer, VolumeLook look, const float* values, const ColourScale& colours) {
    const auto& [extent, first, spacing] = layer.lattice;
    const LatticeView view{values, extent, (first - centre_).as<float>(),
                           Point3{1 / spacing.x, 1 / spacing.y, 1 / spacing.z}.as<float>()};
    switch (look) {
      case VolumeLook::slice:
        for_each_sample(
            "volume.slice",
            CastSlice{lens_, view, colours, layer.section.axis,
                      static_cast<float>(layer.section.node_in(layer.lattice)),
                      request_.smooth && is_linear(layer.field.palette), layer.colouring.contour_step,
                      0.5F * request_.contour_width * static_cast<float>(request_.resolution.samples), hits_});
        break;
      case VolumeLook::isosurface:
        for_each_sample("volume.isosurface",
                        CastIsosurface{lens_, view, bricks_of(layer.field, view), colours, layer.level, hits_});
        break;
      case VolumeLook::glow:
        exec_.for_each("volume.glow", request_.resolution.pixels(),
                       CastGlow{lens_, request_.resolution.samples, view, bricks_of(layer.field, view), colours,
                                scene_depths(), hits_, pixels_.data()});
        break;
    }
  }

  void draw_arrows(const LatticeDrawing& layer, const float* values, const ColourScale& colours) const {
    const auto& [extent, first, spacing] = layer.lattice;
    const std::optional vectors = vectors_in(frame_, layer.components, extent.size());
    if (!vectors) return;
    const float magnitude = typical_magnitude(exec_, *vectors, extent.size(), 0.99);
    if (magnitude <= 0) return;
    const ArrowLayout layout = lay_out_arrows(layer.lattice, layer.arrows, layer.section);
    exec_.for_each("volume.arrows", layout.count.size() * DrawArrows::lanes,
                   DrawArrows{lens_,
                              {extent, first - centre_, spacing},
                              layout,
                              *vectors,
                              values,
                              colours,
                              magnitude,
                              static_cast<float>(arrow_pitches * layout.pitch * layer.arrows.length),
                              hits_});
  }

  VolumeRenderer& renderer_;
  const Executor& exec_;
  const Frame& frame_;
  const RenderRequest& request_;
  bool flat_;
  Point3 centre_;
  Float3 corner_;  ///< of the scene's box
  Lens lens_;
  Buffer<Word> words_;
  Hits hits_;
  Buffer<Colour> pixels_;
};

FieldSummary VolumeRenderer::summarise(const Frame& frame, const LatticeDrawing& layer) {
  return summary_of(frame, layer.field, values_for(frame, layer), layer.lattice.extent.size());
}

FieldSummary VolumeRenderer::summarise(const Frame& frame, const ParticleDrawing& layer) {
  exec_.wait_for(frame.ready);
  return summary_of(frame, layer.field, frame.values(layer.field.key, layer.count), static_cast<Index>(layer.count));
}

double VolumeRenderer::automatic_deformation(const Scene& scene, const Frame& frame) const {
  exec_.wait_for(frame.ready);
  float typical = 0;
  for (const Layer& layer : scene.layers) {
    if (layer.displacements().empty()) continue;
    if (layer.fields().empty()) return 1;
    const std::size_t count = layer.particles()->count;
    if (const auto vectors = vectors_in(frame, layer.displacements(), count); vectors && count > 0)
      typical = std::max(typical, typical_magnitude(exec_, *vectors, static_cast<Index>(count), 0.999));
  }
  if (typical <= 0) return 1;
  const auto [x, y, z] = scene.box().size();
  return round_down_nicely(std::clamp(deformed_share * std::max({x, y, z}) / typical, 1.0, greatest_deformation));
}

Rendering VolumeRenderer::render(const Scene& scene, const Frame& frame, const RenderRequest& request) {
  Pass pass(*this, scene, frame, request);
  for (const ParticleDrawing& layer : request.particles) pass.draw(layer);
  for (const LatticeDrawing& layer : request.layers) {
    if (layer.look != VolumeLook::glow) pass.draw(layer);
  }
  pass.resolve();
  for (const LatticeDrawing& layer : request.layers) {
    if (layer.look == VolumeLook::glow) pass.draw(layer);
  }
  return pass.finish();
}

float VolumeRenderer::probe(const Frame& frame, const LatticeDrawing& layer, Point3 place) const {
  const auto& [extent, first, spacing] = layer.lattice;
  Index3 node;
  for (int axis = 0; axis < 3; ++axis) {
    node[axis] =
        static_cast<int>(std::clamp(std::round((place - first)[axis] / spacing[axis]), -1.0, 1.0 * extent[axis]));
  }
  const float* values = values_for(frame, layer);
  float value = nothing;
  if (values != nullptr && extent.contains(node))
    copy_to_host(exec_, &value, values + extent.index(node), sizeof value);
  return value;
}

std::optional<PickedParticle> VolumeRenderer::pick(const Scene& scene, const Frame& frame, const RenderRequest& request,
                                                   Point spot) const {
  const Lens lens = lens_for(request, scene.box());
  return ParticlePainter(exec_, frame, lens, scene.box().centre(), request.deformation)
      .pick(request.particles, static_cast<int>(spot.x * lens.columns), static_cast<int>(spot.y * lens.rows));
}

FieldSummary VolumeRenderer::summary_of(const Frame& frame, const Field& field, const float* values, Index count) {
  if (values == nullptr || count == 0) return {};
  std::optional<FieldSummary>& summary = survey_of(frame, field).summary;
  if (!summary) summary = volume::summarise(exec_, values, count, field.palette);
  return *summary;
}

const float* VolumeRenderer::values_for(const Frame& frame, const LatticeDrawing& layer) const {
  const auto is_there = [&](const Field& field) { return frame.find(field.key) != nullptr; };
  if (layer.lattice.extent.size() <= 0 || !std::ranges::all_of(layer.components, is_there)) return nullptr;
  exec_.wait_for(frame.ready);
  return frame.values(layer.field.key, layer.lattice.extent.size());
}

VolumeRenderer::Survey& VolumeRenderer::survey_of(const Frame& frame, const Field& field) {
  Survey& survey = surveys_[field.key];
  if (const FieldVersion version = frame.version_of(field); survey.version != version) survey = {version};
  return survey;
}

}  // namespace fieldscope

#include "ui/viewport/picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/base/stopwatch.h"
#include "ui/common/strings.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/view.h"
#include "ui/viewport/volume_picture.h"

namespace fieldscope::ui {
namespace {

constexpr int sectionColumns = 1200;

LatticeDrawing drawingOf(const Layer& layer, const Field& field, const LayerStyle& style) {
  LatticeDrawing drawing{.lattice = *layer.lattice(),
                         .field = field,
                         .components = {layer.components().begin(), layer.components().end()},
                         .section = style.section,
                         .arrows = style.arrows};
  if (const auto* volume = std::get_if<VolumeLayer>(&layer.content)) drawing.look = style.look.value_or(volume->look);
  return drawing;
}

/// Scenery has no field.
void addParticles(PictureLayer& shown, const ParticleLayer& layer, const LayerStyle& style, const Frame& frame) {
  ParticleDrawing drawing{.count = layer.count,
                          .diameter = layer.diameter,
                          .positions = {layer.positions.begin(), layer.positions.end()},
                          .displacements = layer.displacements,
                          .field = shown.field};
  const auto filter = std::ranges::find(layer.fields, layer.filter.field, &Field::key);
  if (style.filtered && !layer.filter.label.empty() && filter != layer.fields.end()) {
    drawing.filter = *filter;
    drawing.threshold = static_cast<float>(style.threshold.value_or(layer.filter.threshold));
  }
  for (const auto& fields : {drawing.displacements, {drawing.filter}}) {
    for (const Field& field : fields) shown.versions.push_back(frame.version_of(field));
  }
  shown.sparse = shown.field.key == layer.filter.field;
  shown.particles = std::move(drawing);
}

/// Arrows are those of the stratum while the field is layered. Their scale goes on from an `old` picture, if there is
/// one.
void addBody(PictureLayer& shown, const MeshLayer& layer, const LayerStyle& style, const Picture& next,
             const Picture* old) {
  shown.strata = static_cast<int>(layer.strata.shares.size());
  if (shown.field.layered) shown.stratum = style.stratumAmong(shown.strata);
  if (!style.currents || layer.currents.empty()) return;
  CurrentArrows arrows{shown.field.layered ? layer.currents.back() : layer.currents.front()};
  const PictureLayer* before = old && old->scene == next.scene ? old->layer(shown.name) : nullptr;
  if (before && before->arrows) {
    arrows.scale = before->arrows->scale;
    if (next.serial != old->serial) arrows.scale.age();
    if (next.camera != old->camera) arrows.scale.forget();
  }
  shown.arrows = std::move(arrows);
}

bool canShow(const Scene& scene, const Layer& layer) {
  if (layer.particles()) return true;
  return !layer.fields().empty() && (layer.lattice() ? scene.depth.has_value() : !scene.is_rendered());
}

/// The user's choice, else the one that the solver features, else the first.
PictureLayer styled(const Layer& layer, const LayerStyle& style, const Frame& frame) {
  const std::span fields = layer.fields();
  if (fields.empty()) return {.name = layer.name, .colourMap = &colourMapFor(Palette::grey)};
  const auto chosen = std::ranges::find(fields, style.field, &Field::key);
  auto field = chosen != fields.end() ? chosen : std::ranges::find(fields, frame.featured, &Field::key);
  if (field == fields.end()) field = fields.begin();
  PictureLayer result{
      layer.name, *field, layer.is_backdrop(), &colourMapFor(field->palette), {}, {frame.version_of(*field)}};
  result.dots = layer.dots() != nullptr;
  if (layer.lattice()) result.drawing = drawingOf(layer, *field, style);
  for (const Field& component : layer.components()) result.versions.push_back(frame.version_of(component));
  if (field == chosen) {
    if (style.colourMap) result.colourMap = style.colourMap;
    result.fixedRange = style.fixedRange;
    result.fixedLevel = style.fixedLevel;
  }
  return result;
}

std::shared_ptr<const FieldImage> reusableImage(const Picture& old, const Picture& next, const PictureLayer& layer) {
  const PictureLayer* before = old.layer(layer.name);
  const bool sameRequest = before && before->field.key == layer.field.key && before->stratum == layer.stratum &&
                           old.scene == next.scene && old.grid == next.grid && old.smooth == next.smooth &&
                           old.transfer == next.transfer;
  return sameRequest && before->versions == layer.versions ? before->image : nullptr;
}

}  // namespace

Interval PictureLayer::range() const {
  if (fixedRange) return *fixedRange;
  if (!hasValues()) return {};
  Interval values{summary.values.min, summary.values.max};
  if (!is_linear(field.palette)) return values;
  if (has(VolumeLook::glow)) values.max = summary.peak;               // or a few bright cells would leave the rest dark
  if (particles && !sparse) values = {summary.trough, summary.peak};  // as stresses are singular at a crack's tip
  const double largest = std::max(std::abs(values.min), std::abs(values.max));
  return roundedOutwards(colourMap->diverging ? Interval{largest > 0 ? -largest : -1, largest > 0 ? largest : 1}
                                              : values);
}

bool PictureLayer::isColouredLike(const PictureLayer& other) const {
  return field.key == other.field.key && colourMap == other.colourMap && range() == other.range() &&
         !has(VolumeLook::isosurface) && !other.has(VolumeLook::isosurface);
}

const PictureLayer* Picture::layer(const std::string& name) const {
  const auto found = std::ranges::find(layers, name, &PictureLayer::name);
  return found == layers.end() ? nullptr : &*found;
}

const PictureLayer* Picture::subject() const {
  const PictureLayer* best = nullptr;
  for (const PictureLayer& candidate : layers) {
    if (!candidate.hasValues() || candidate.isOverlay()) continue;
    if (!best || best->backdrop || !candidate.backdrop) best = &candidate;
  }
  return best;
}

Interval Picture::heights() const {
  Interval all{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  for (const PictureLayer& each : layers) {
    if (!each.image) continue;
    all = {std::min<double>(all.min, each.image->heights.min), std::max<double>(all.max, each.image->heights.max)};
  }
  return all.span() >= 0 ? all : Interval{0, 0};
}

bool hasSection(const Layer& layer, const Field& field) {
  return std::holds_alternative<MeshLayer>(layer.content) && !field.height.empty();
}

QString describeStratum(int stratum, int strata) {
  if (stratum + 1 >= strata) return "Surface layer";
  return stratum == 0 ? "Bottom layer" : QString("Layer %1 of %2").arg(stratum + 1).arg(strata);
}

QString describeSection(const Section& section, const Lattice& lattice, const std::string& unit) {
  const int decimals =
      static_cast<int>(std::clamp(1 - std::floor(std::log10(std::abs(lattice.spacing[section.axis]))), 0.0, 12.0));
  return QString("%1 = %2")
      .arg("xyz"[section.axis])
      .arg(withUnit(QString::number(section.coordinate_in(lattice), 'f', decimals), unit));
}

Picture planPicture(const View& view, const Frame& frame, const PixelGrid& grid, Transfer transfer,
                    const Picture& previous) {
  Picture picture{view.scene(), frame.serial, frame.caption, grid, view.smooth(), transfer};
  picture.camera = view.camera();
  picture.fixedDeformation = view.deformation();
  for (const Layer& layer : picture.scene->layers) {
    if (!canShow(*picture.scene, layer) || !view.shows(layer)) continue;
    const LayerStyle style = view.style(layer.name);
    PictureLayer planned = styled(layer, style, frame);
    if (layer.particles()) addParticles(planned, *layer.particles(), style, frame);
    if (const auto* mesh = std::get_if<MeshLayer>(&layer.content))
      addBody(planned, *mesh, style, picture, view.playing() ? &previous : nullptr);
    if (hasSection(layer, planned.field) && !view.sectionLine().empty())
      picture.sectionRequest = {planned.field.key, view.sectionLine(), sectionColumns, view.smooth()};
    planned.image = reusableImage(previous, picture, planned);
    picture.layers.push_back(std::move(planned));
  }
  if (previous.scene == picture.scene && previous.serial == picture.serial &&
      previous.sectionRequest == picture.sectionRequest)
    picture.section = previous.section;
  return picture;
}

template <class Pixel>
void PictureSampler::deliver(Buffer<Pixel>& pixels, Transfer transfer) const {
  if (device_.is_cuda() && transfer == Transfer::hostCopy)
    pixels = Buffer<Pixel>(Executor(Device::cpu()), pixels.download());
}

Picture PictureSampler::complete(Picture picture, const Frame& frame) {
  if (picture.scene->is_rendered()) {
    if (!picture.rendering) render(picture, frame);
    return picture;
  }
  for (PictureLayer& layer : picture.layers) {
    if (!layer.image) {
      FieldImage image = sample(*picture.scene, frame, {layer.field.key, picture.grid, picture.smooth, layer.stratum});
      deliver(image.texels, picture.transfer);
      layer.image = std::make_shared<const FieldImage>(std::move(image));
    }
    layer.summary.values = layer.image->values;
  }
  findCurrents(picture, frame);
  if (!picture.section && !picture.sectionRequest.field.empty()) {
    const std::scoped_lock lock(mutex_);
    picture.section =
        std::make_shared<const VerticalSection>(sampler().section(*picture.scene, frame, picture.sectionRequest));
  }
  return picture;
}

void PictureSampler::findCurrents(Picture& picture, const Frame& frame) {
  const std::scoped_lock lock(mutex_);
  for (PictureLayer& layer : picture.layers) {
    if (!layer.arrows) continue;
    const CurrentRequest request{layer.arrows->components, picture.grid,
                                 arrowSightlines(picture.camera, picture.scene->bounds, picture.heights()),
                                 layer.stratum};
    layer.arrows->currents = sampler().currents(*picture.scene, frame, request);
    layer.arrows->scale.follow(layer.arrows->currents);
  }
}

void PictureSampler::render(Picture& picture, const Frame& frame) {
  const std::scoped_lock lock(mutex_);
  if (!renderer_) renderer_ = std::make_unique<VolumeRenderer>(device_);
  for (PictureLayer& layer : picture.layers) {
    if (layer.drawing) layer.summary = renderer_->summarise(frame, *layer.drawing);
    if (layer.particles) layer.summary = renderer_->summarise(frame, *layer.particles);
  }
  picture.deformation =
      picture.fixedDeformation ? *picture.fixedDeformation : renderer_->automatic_deformation(*picture.scene, frame);
  const Stopwatch stopwatch;
  Rendering rendering = renderer_->render(*picture.scene, frame, renderRequestFor(picture));
  picture.timePerRay = std::chrono::duration<double>(stopwatch.seconds()) / picture.resolution.rays();
  deliver(rendering.pixels, picture.transfer);
  picture.rendering = std::make_shared<const Rendering>(std::move(rendering));
}

float PictureSampler::probe(const Scene& scene, const Frame& frame, const PictureLayer& layer, const Box& spot) {
  if (layer.particles || layer.dots) return NAN;
  if (!layer.drawing)
    return sample(scene, frame, {layer.field.key, {spot, 1, 1}, false, layer.stratum}).texels.download().front().value;
  const LatticeDrawing& drawing = *layer.drawing;
  const std::scoped_lock lock(mutex_);
  if (!renderer_ || !drawing.lies_in_section() || drawing.section.axis != 2) return NAN;
  return renderer_->probe(frame, drawing,
                          {spot.centre().x, spot.centre().y, drawing.section.coordinate_in(drawing.lattice)});
}

std::optional<PickedParticle> PictureSampler::pick(const Picture& picture, const Frame& frame, QPointF pixel) {
  const std::scoped_lock lock(mutex_);
  if (!renderer_ || !picture.scene->has_particles()) return {};
  const QSizeF screen = picture.camera.screenSize();
  return renderer_->pick(*picture.scene, frame, renderRequestFor(picture),
                         {pixel.x() / screen.width(), 1 - pixel.y() / screen.height()});
}

FieldImage PictureSampler::sample(const Scene& scene, const Frame& frame, const SampleRequest& request) {
  const std::scoped_lock lock(mutex_);
  return sampler().sample(scene, frame, request);
}

Sampler& PictureSampler::sampler() {
  if (!sampler_) sampler_ = std::make_unique<Sampler>(device_);
  return *sampler_;
}

}  // namespace fieldscope::ui

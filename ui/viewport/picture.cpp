#include "ui/viewport/picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "ui/common/strings.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/instruments.h"
#include "ui/viewport/volume_picture.h"

namespace fieldscope::ui {
namespace {

constexpr int sectionColumns = 1200;
constexpr double metresPerDegree = 111'195;  // along a great circle

/// Whole decades up to the greatest value: at most six, and four if some values are not positive.
Interval decadesOver(Interval values) {
  if (values.max <= 0) return {1, 10};
  const double top = std::ceil(std::log10(values.max) - 1e-6);
  const double bottom = values.min > 0 ? std::floor(std::log10(values.min) + 1e-6) : top - 4;
  return {std::pow(10.0, std::clamp(bottom, top - 6, top - 1)), std::pow(10.0, top)};
}

Interval centredOnZero(Interval values) {
  const double largest = std::max(std::abs(values.min), std::abs(values.max));
  return largest > 0 ? Interval{-largest, largest} : Interval{-1, 1};
}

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
  result.values.contours = style.values.contours;
  if (field == chosen) {
    if (style.colourMap) result.colourMap = style.colourMap;
    result.fixedRange = style.fixedRange;
    result.fixedLevel = style.fixedLevel;
    if (is_linear(field->palette)) result.values = style.values;
  }
  if (style.streamlines) result.flow = flowOf(layer, *field);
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
  if (fixedRange && values.scale == Scale::symmetric) return centredOnZero(*fixedRange);
  if (fixedRange && (!isLogarithmic() || fixedRange->min > 0)) return *fixedRange;
  if (!hasValues()) return isLogarithmic() ? Interval{1, 10} : Interval{};
  Interval span{summary.values.min, summary.values.max};
  if (!is_linear(field.palette)) return span;
  if (has(VolumeLook::glow)) span.max = summary.peak;               // or a few bright cells would leave the rest dark
  if (particles && !sparse) span = {summary.trough, summary.peak};  // as stresses are singular at a crack's tip
  if (isLogarithmic()) return decadesOver(span);
  return roundedOutwards(colourMap->diverging || values.scale == Scale::symmetric ? centredOnZero(span) : span);
}

double PictureLayer::scaled(double value) const { return isLogarithmic() ? std::log10(value) : value; }

Interval PictureLayer::scaledRange() const { return {scaled(range().min), scaled(range().max)}; }

double PictureLayer::contourStep() const {
  if (!values.contours || !hasValues() || !canHaveContours()) return 0;
  return values.contourStep.value_or(isLogarithmic() ? 1 : round_down_nicely(range().span() / 6));
}

ValueColours::ValueColours(const PictureLayer& layer)
    : layer_(layer),
      range_(layer.scaledRange()),
      strip_(layer.colourMap->strip().convertToFormat(QImage::Format_RGB32)) {}

QRgb ValueColours::operator()(double value) const {
  double fraction = range_.fraction(layer_.scaled(value));
  if (layer_.colourMap->cyclic) fraction -= std::floor(fraction);
  return strip_.pixel(qRound(std::fmin(std::fmax(fraction, 0), 1) * (strip_.width() - 1)), 0);
}

bool PictureLayer::isColouredLike(const PictureLayer& other) const {
  return field.key == other.field.key && colourMap == other.colourMap && range() == other.range() &&
         isLogarithmic() == other.isLogarithmic() && !has(VolumeLook::isosurface) && !other.has(VolumeLook::isosurface);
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

const PictureLayer* Picture::measured() const {
  const auto slices = std::ranges::find_last_if(
      layers, [](const PictureLayer& each) { return each.has(VolumeLook::slice) && each.hasValues(); });
  return slices.empty() ? subject() : &slices.front();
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

std::vector<Field> flowOf(const Layer& layer, const Field& shown) {
  if (layer.lattice()) return {layer.components().begin(), layer.components().end()};
  const std::span fields = layer.fields();
  const auto pair = [&](const std::string& x, const std::string& y) {
    const auto first = std::ranges::find(fields, x, &Field::key);
    const auto second = std::ranges::find(fields, y, &Field::key);
    return first == fields.end() || second == fields.end() ? std::vector<Field>{} : std::vector{*first, *second};
  };
  if (const auto* mesh = std::get_if<MeshLayer>(&layer.content); mesh && !mesh->currents.empty())
    return std::apply(pair, shown.layered ? mesh->currents.back() : mesh->currents.front());
  if (!std::holds_alternative<RasterLayer>(layer.content)) return {};
  std::vector<Field> best;
  for (const Field& field : fields) {
    if (!field.key.ends_with("_x")) continue;
    std::vector found = pair(field.key, field.key.substr(0, field.key.size() - 1) + 'y');
    if (std::ranges::contains(found, shown)) return found;
    if (best.empty() || (!found.empty() && best[0].cadence != shown.cadence && field.cadence == shown.cadence))
      best = std::move(found);
  }
  return best;
}

GroundUnit groundUnitOf(const Scene& scene) {
  if (scene.length_unit == "°") return {"m", metresPerDegree / std::abs(scene.y_scale)};
  return {scene.length_unit};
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
  picture.profileLine = view.profileLine();
  picture.wantsHistogram = view.histogram();
  if (const auto clip = view.clip(); clip && picture.scene->is_rendered() && (clip->axis < 2 || picture.scene->depth))
    picture.clip = clip;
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

PictureSampler::PictureSampler(Device device) : device_(device) {}
PictureSampler::~PictureSampler() = default;

template <class Pixel>
void PictureSampler::deliver(Buffer<Pixel>& pixels, Transfer transfer) const {
  if (device_.is_cuda() && transfer == Transfer::hostCopy)
    pixels = Buffer<Pixel>(Executor(Device::cpu()), pixels.download());
}

Picture PictureSampler::complete(Picture picture, const Frame& frame) {
  if (!picture.scene->is_rendered()) {
    sampleMaps(picture, frame);
  } else if (!picture.rendering) {
    render(picture, frame);
  }
  if (Instruments::areNeededFor(picture)) {
    const std::scoped_lock lock(mutex_);
    if (!instruments_) instruments_ = std::make_unique<Instruments>(device_);
    instruments_->complete(picture, frame);
  }
  return picture;
}

void PictureSampler::sampleMaps(Picture& picture, const Frame& frame) {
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

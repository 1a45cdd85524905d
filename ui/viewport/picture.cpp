#include "ui/viewport/picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ui/viewport/colour_map.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

/// The user's choice, else the one that the solver features, else the first.
PictureLayer styled(const Layer& layer, const LayerStyle& style, const Frame& frame) {
  const std::span fields = layer.fields();
  const auto chosen = std::ranges::find(fields, style.field, &Field::key);
  auto field = chosen != fields.end() ? chosen : std::ranges::find(fields, frame.featured, &Field::key);
  if (field == fields.end()) field = fields.begin();
  PictureLayer result{
      layer.name, *field, layer.is_backdrop(), &colourMapFor(field->palette), {}, frame.version_of(*field)};
  if (field == chosen) {
    if (style.colourMap) result.colourMap = style.colourMap;
    result.fixedRange = style.fixedRange;
  }
  return result;
}

std::shared_ptr<const FieldImage> reusableImage(const Picture& old, const Picture& next, const PictureLayer& layer) {
  const PictureLayer* before = old.layer(layer.name);
  const bool sameRequest = before && before->field.key == layer.field.key && old.scene == next.scene &&
                           old.grid == next.grid && old.smooth == next.smooth && old.transfer == next.transfer;
  return sameRequest && before->version == layer.version ? before->image : nullptr;
}

}  // namespace

Interval PictureLayer::range() const {
  if (fixedRange) return *fixedRange;
  if (!hasValues()) return {};
  if (!is_linear(field.palette)) return {image->values.min, image->values.max};
  const double largest = std::max(std::abs(image->values.min), std::abs(image->values.max));
  return roundedOutwards(colourMap->diverging ? Interval{largest > 0 ? -largest : -1, largest > 0 ? largest : 1}
                                              : Interval{image->values.min, image->values.max});
}

const PictureLayer* Picture::layer(const std::string& name) const {
  const auto found = std::ranges::find(layers, name, &PictureLayer::name);
  return found == layers.end() ? nullptr : &*found;
}

const PictureLayer* Picture::subject() const {
  const PictureLayer* best = nullptr;
  for (const PictureLayer& candidate : layers) {
    if (!candidate.hasValues() || candidate.field.palette == Palette::signs) continue;
    if (!best || best->backdrop || !candidate.backdrop) best = &candidate;
  }
  return best;
}

Interval Picture::heights() const {
  Interval all{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  for (const PictureLayer& each : layers) {
    all = {std::min<double>(all.min, each.image->heights.min), std::max<double>(all.max, each.image->heights.max)};
  }
  return all.span() >= 0 ? all : Interval{0, 0};
}

Picture planPicture(const View& view, const Frame& frame, const PixelGrid& grid, Transfer transfer,
                    const Picture& previous) {
  Picture picture{view.scene(), frame.serial, frame.caption, grid, view.smooth(), transfer};
  for (const Layer& layer : picture.scene->layers) {
    if (layer.fields().empty() || !view.shows(layer)) continue;
    PictureLayer planned = styled(layer, view.style(layer.name), frame);
    planned.image = reusableImage(previous, picture, planned);
    picture.layers.push_back(std::move(planned));
  }
  return picture;
}

Picture PictureSampler::complete(Picture picture, const Frame& frame) {
  for (PictureLayer& layer : picture.layers) {
    if (layer.image) continue;
    FieldImage image = sample(*picture.scene, frame, {layer.field.key, picture.grid, picture.smooth});
    if (device_.is_cuda() && picture.transfer == Transfer::hostCopy) {
      image.texels = Buffer<Texel>(Executor(Device::cpu()), image.texels.download());
    }
    layer.image = std::make_shared<const FieldImage>(std::move(image));
  }
  return picture;
}

float PictureSampler::probe(const Scene& scene, const Frame& frame, const std::string& field, const Box& spot) {
  return sample(scene, frame, {field, {spot, 1, 1}, false}).texels.download().front().value;
}

FieldImage PictureSampler::sample(const Scene& scene, const Frame& frame, const SampleRequest& request) {
  const std::scoped_lock lock(mutex_);
  if (!sampler_) sampler_ = std::make_unique<Sampler>(device_);
  return sampler_->sample(scene, frame, request);
}

}  // namespace fieldscope::ui

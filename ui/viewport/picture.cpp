#include "ui/viewport/picture.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ui/viewport/colour_map.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

bool isConstant(const Scene& scene, const Field& field) {
  return field.cadence == Cadence::constant &&
         (field.height.empty() || scene.field(field.height).cadence == Cadence::constant);
}

std::shared_ptr<const FieldImage> reusableImage(const Picture& old, const Picture& next, const PictureLayer& layer) {
  const PictureLayer* before = old.layer(layer.name);
  const bool sameRequest = before && before->field.key == layer.field.key && old.scene == next.scene &&
                           old.grid == next.grid && old.smooth == next.smooth && old.transfer == next.transfer;
  return sameRequest && (old.serial == next.serial || isConstant(*next.scene, layer.field)) ? before->image : nullptr;
}

}  // namespace

Interval PictureLayer::range() const {
  if (fixedRange) return *fixedRange;
  if (!hasValues()) return {};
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
    if (candidate.hasValues() && (!best || best->backdrop || !candidate.backdrop)) best = &candidate;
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
    const auto* mesh = std::get_if<MeshLayer>(&layer.content);
    const LayerStyle style = view.style(layer.name);
    if (!mesh || mesh->fields.empty() || !style.visible) continue;
    PictureLayer planned{layer.name, style.fieldOf(*mesh), mesh->backdrop, &style.colourMapOf(*mesh), style.fixedRange};
    planned.image = reusableImage(previous, picture, planned);
    picture.layers.push_back(std::move(planned));
  }
  return picture;
}

Picture PictureSampler::complete(Picture picture, const Frame& frame) {
  if (!sampler_) sampler_ = std::make_unique<Sampler>(device_);
  for (PictureLayer& layer : picture.layers) {
    if (layer.image) continue;
    FieldImage image = sampler_->sample(*picture.scene, frame, {layer.field.key, picture.grid, picture.smooth});
    if (device_.is_cuda() && picture.transfer == Transfer::hostCopy) {
      image.texels = Buffer<Texel>(Executor(Device::cpu()), image.texels.download());
    }
    layer.image = std::make_shared<const FieldImage>(std::move(image));
  }
  return picture;
}

}  // namespace fieldscope::ui

#include "ui/viewport/view.h"

#include <utility>

#include "ui/common/background.h"

namespace fieldscope::ui {

void LayerStyle::keepField(const std::string& key) {
  if (std::exchange(field, key) == key) return;
  colourMap = nullptr;
  fixedRange.reset();
  fixedLevel.reset();
}

void View::setScene(std::shared_ptr<const Scene> scene) {
  releaseInBackground(std::exchange(scene_, std::move(scene)));
  camera_.setScene(*scene_);
  emit sceneChanged();
  emit changed();
}

LayerStyle View::style(const std::string& layer) const {
  const auto found = styles_.find(layer);
  return found == styles_.end() ? LayerStyle{} : found->second;
}

void View::editStyle(const std::string& layer, const std::function<void(LayerStyle&)>& edit) {
  edit(styles_[layer]);
  emit changed();
}

void View::moveCamera(const std::function<void(Camera&)>& move) {
  move(camera_);
  emit changed();
}

void View::setDeformation(std::optional<double> factor) {
  deformation_ = factor;
  emit changed();
}

void View::setSmooth(bool smooth) {
  smooth_ = smooth;
  emit changed();
}

}  // namespace fieldscope::ui

#include "ui/viewport/view.h"

#include <algorithm>
#include <utility>

#include "ui/common/background.h"

namespace fieldscope::ui {

void LayerStyle::keepField(const std::string& key) {
  if (std::exchange(field, key) == key) return;
  colourMap = nullptr;
  fixedRange.reset();
  fixedLevel.reset();
}

int LayerStyle::stratumAmong(int count) const { return std::max(0, std::min(stratum.value_or(count), count - 1)); }

void View::setScene(std::shared_ptr<const Scene> scene) {
  const bool elsewhere = scene_ && (scene->crs != scene_->crs || !scene->bounds.contains(scene_->bounds.centre()));
  if (elsewhere) setSectionLine({});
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

void View::setPlaying(bool playing) {
  if (std::exchange(playing_, playing) != playing) emit changed();
}

void View::setSectionLine(std::vector<Point> corners) {
  sectionLine_ = std::move(corners);
  emit sectionLineChanged();
  emit changed();
}

void View::setSmooth(bool smooth) {
  smooth_ = smooth;
  emit changed();
}

}  // namespace fieldscope::ui

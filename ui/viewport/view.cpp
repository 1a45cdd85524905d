#include "ui/viewport/view.h"

#include <algorithm>
#include <utility>

#include "ui/common/background.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::ui {

const Field& LayerStyle::fieldOf(const MeshLayer& layer) const {
  const auto found = std::ranges::find(layer.fields, field, &Field::key);
  return found == layer.fields.end() ? layer.fields.front() : *found;
}

const ColourMap& LayerStyle::colourMapOf(const MeshLayer& layer) const {
  return colourMap ? *colourMap : colourMapFor(fieldOf(layer).palette);
}

void View::setScene(std::shared_ptr<const Scene> scene) {
  releaseInBackground(std::exchange(scene_, std::move(scene)));
  camera_.setBounds(scene_->bounds);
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

void View::setSmooth(bool smooth) {
  smooth_ = smooth;
  emit changed();
}

}  // namespace fieldscope::ui

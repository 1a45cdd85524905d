#include "ui/viewport/view.h"

#include <algorithm>
#include <utility>

#include "ui/common/background.h"
#include "ui/common/strings.h"

namespace fieldscope::ui {
namespace {

/// A saved view may have been typed. This gives its layers and fields the scene's spelling, and a label's field its
/// key.
void respell(std::map<std::string, LayerStyle>& styles, const Scene& scene) {
  for (const Layer& layer : scene.layers) {
    const auto typed = std::ranges::find_if(styles, [&](const auto& style) {
      return isSameName(toQt(style.first), toQt(layer.name)) &&
             !std::ranges::contains(scene.layers, style.first, &Layer::name);
    });
    if (typed != styles.end()) styles.insert_or_assign(layer.name, std::move(styles.extract(typed).mapped()));
    const auto style = styles.find(layer.name);
    if (style == styles.end() || std::ranges::contains(layer.fields(), style->second.field, &Field::key)) continue;
    const QString name = toQt(style->second.field);
    for (const Field& field : layer.fields()) {
      if (!name.isEmpty() && (isSameName(name, toQt(field.key)) || isSameName(name, toQt(field.label))))
        style->second.field = field.key;
    }
  }
}

}  // namespace

void LayerStyle::keepField(const std::string& key) {
  if (std::exchange(field, key) == key) return;
  colourMap = nullptr;
  fixedRange.reset();
  fixedLevel.reset();
  values = {.contours = values.contours};
}

int LayerStyle::stratumAmong(int count) const { return std::max(0, std::min(stratum.value_or(count), count - 1)); }

Box3 Clip::keptOf(const Scene& scene) const {
  Box3 kept = everywhere;
  (keepsUpper ? kept.min : kept.max)[axis] = coordinateIn(scene);
  return kept;
}

void View::restore(ViewState state) {
  state.playing = state_.playing;
  state_ = std::move(state);
  announceInstruments();
}

void View::setScene(std::shared_ptr<const Scene> scene) {
  const auto& old = state_.scene;
  if (old && (scene->crs != old->crs || !scene->bounds.contains(old->bounds.centre()))) {
    state_.sectionLine = state_.profileLine = state_.pins = {};
    emit instrumentsChanged();
  }
  releaseInBackground(std::exchange(state_.scene, std::move(scene)));
  respell(state_.styles, *state_.scene);
  state_.camera.setScene(*state_.scene);
  if (state_.awaited && state_.camera.take(*state_.awaited)) state_.awaited.reset();
  emit sceneChanged();
  emit changed();
}

LayerStyle View::style(const std::string& layer) const {
  const auto found = state_.styles.find(layer);
  return found == state_.styles.end() ? LayerStyle{} : found->second;
}

void View::editStyle(const std::string& layer, const std::function<void(LayerStyle&)>& edit) {
  edit(state_.styles[layer]);
  emit changed();
}

void View::moveCamera(const std::function<void(Camera&)>& move) {
  move(state_.camera);
  if (state_.scene && !state_.camera.viewpoint().fitted) state_.awaited.reset();  // the user has chosen another
  emit changed();
}

void View::setDeformation(std::optional<double> factor) {
  state_.deformation = factor;
  emit changed();
}

void View::setClip(std::optional<Clip> clip) {
  state_.clip = clip;
  emit changed();
}

void View::setPlaying(bool playing) {
  if (std::exchange(state_.playing, playing) != playing) emit changed();
}

void View::setSectionLine(std::vector<Point> corners) {
  state_.sectionLine = std::move(corners);
  announceInstruments();
}

void View::setProfileLine(std::vector<Point> corners) {
  state_.profileLine = std::move(corners);
  announceInstruments();
}

void View::setPins(std::vector<Point> places) {
  state_.pins = std::move(places);
  announceInstruments();
}

void View::setHistogram(bool histogram) {
  state_.histogram = histogram;
  announceInstruments();
}

void View::setSmooth(bool smooth) {
  state_.smooth = smooth;
  emit changed();
}

void View::announceInstruments() {
  emit instrumentsChanged();
  emit changed();
}

}  // namespace fieldscope::ui

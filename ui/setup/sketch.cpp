#include "ui/setup/sketch.h"

#include <algorithm>
#include <utility>

#include "ui/setup/document.h"

namespace fieldscope::ui {
namespace {

using Form = Feature::Form;

std::string addInView(const Sketch::Addition& addition, Case& content) {
  std::string path = addition(content);
  putInView(content, path);
  return path;
}

/// The case with the new record and a view that shows it, and the path to be drawn.
std::pair<Case, std::string> rehearse(Case content, const Sketch::Addition& addition) {
  const std::string path = addInView(addition, content);
  turnViewTo(content, path);
  return {content, path};
}

}  // namespace

void Sketch::setPossible(bool possible, std::optional<double> z) {
  z_ = z;
  if (std::exchange(possible_, possible) == possible) return;
  if (!possible) cancel();
  emit changed();
}

std::size_t Sketch::missing() const {
  const std::size_t clicks = corners().size() + (drawn_.radius > 0 ? 1 : 0);
  return std::max(fewestClicks(form()), clicks) - clicks;
}

void Sketch::begin(const std::string& path) {
  Case turned = document_.content();
  turnViewTo(turned, path);
  turnViewLike(turned);
  start(turned.parameter(path), {path, formOf(turned, path).value_or(Form::point)},
        std::bind_front(&Sketch::enter, this, [path](Case&) { return path; }));
}

bool Sketch::canBegin(const Addition& addition) const {
  return possible_ ||
         rehearse(document_.content(), addition).first.values()["view"] != document_.content().values()["view"];
}

void Sketch::begin(const Addition& addition, Form form) {
  const auto [trial, path] = rehearse(document_.content(), addition);
  turnViewLike(trial);
  start(trial.parameter(path), {.form = form},
        std::bind_front(&Sketch::enter, this, std::bind_front(addInView, addition)));
}

void Sketch::begin(const Parameter& parameter, std::function<void(std::vector<Point>)> take) {
  const Form open = parameter.kind == ParameterKind::point ? Form::point : Form::line;
  start(parameter, {.form = parameter.kind == ParameterKind::shape ? Form::polygon : open},
        [take = std::move(take)](Feature feature) { take(std::move(feature.corners)); });
  forCase_ = false;
}

void Sketch::turnViewLike(const Case& turned) {
  const Value& view = turned.values()["view"];
  if (view != document_.content().values()["view"]) document_.edit([&](Case& content) { content.set("view", view); });
}

void Sketch::start(const Parameter& parameter, Feature blank, std::function<void(Feature)> take) {
  parameter_ = &parameter;
  forCase_ = true;
  drawn_ = std::move(blank);
  take_ = std::move(take);
  emit changed();
}

void Sketch::add(Point corner) {
  if (corners().empty() || corners().back() != corner) drawn_.corners.push_back(corner);
  !drawn_.freeForm() && missing() == 0 ? finish() : emit changed();
}

void Sketch::addRadius(double radius) {
  drawn_.radius = radius;
  finish();
}

void Sketch::removeLast() {
  if (!corners().empty()) drawn_.corners.pop_back();
  emit changed();
}

void Sketch::finish() {
  if (missing() > 0) return;
  if (!drawn_.sound()) {
    removeLast();
    return;
  }
  cancel();
  std::exchange(take_, nullptr)(drawn_);
}

void Sketch::enter(const Addition& addition, Feature feature) {
  document_.edit([&](Case& content) {
    feature.path = addition(content);
    place(content, feature, z_);
  });
  document_.handles().select(feature.path);
}

void Sketch::cancel() {
  if (std::exchange(parameter_, nullptr)) emit changed();
}

}  // namespace fieldscope::ui

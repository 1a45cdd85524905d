#include "ui/setup/sketch.h"

#include <algorithm>
#include <utility>

#include "ui/setup/document.h"

namespace fieldscope::ui {
namespace {

std::size_t fewestCorners(ParameterKind kind) {
  switch (kind) {
    case ParameterKind::point: return 1;
    case ParameterKind::line: return 2;
    case ParameterKind::shape: return 3;
    default: return 0;
  }
}

}  // namespace

bool Sketch::canDraw(ParameterKind kind) { return fewestCorners(kind) > 0; }

void Sketch::setPossible(bool possible) {
  if (std::exchange(possible_, possible) == possible) return;
  cancel();
  emit changed();
}

std::size_t Sketch::missing() const {
  return std::max(fewestCorners(parameter_->kind), corners_.size()) - corners_.size();
}

void Sketch::begin(const std::string& path) {
  path_ = path;
  begin(document_.content().parameter(path), nullptr);
}

void Sketch::begin(const Parameter& parameter, std::function<void(std::vector<Point>)> take) {
  parameter_ = &parameter;
  take_ = std::move(take);
  corners_.clear();
  emit changed();
}

void Sketch::add(Point corner) {
  if (corners_.empty() || corners_.back() != corner) corners_.push_back(corner);
  parameter_->kind == ParameterKind::point ? finish() : emit changed();
}

void Sketch::removeLast() {
  if (!corners_.empty()) corners_.pop_back();
  emit changed();
}

void Sketch::finish() {
  if (missing() > 0) return;
  if (take_) {
    cancel();
    take_(corners_);
    return;
  }
  Value::List pairs;
  for (const Point corner : corners_) pairs.emplace_back(Value::List{corner.x, corner.y});
  const Value value = parameter_->kind == ParameterKind::point ? pairs.front() : Value(pairs);
  cancel();
  document_.edit([&](Case& content) { content.set(path_, value); });
}

void Sketch::cancel() {
  if (std::exchange(parameter_, nullptr)) emit changed();
}

}  // namespace fieldscope::ui

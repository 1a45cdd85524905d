#include "ui/setup/handles.h"

#include <algorithm>
#include <utility>

#include "ui/setup/document.h"

namespace fieldscope::ui {

Handles::Handles(Document& document) : document_(document), features_(featuresOf(document.content())) {}

void Handles::refresh() {
  const std::vector<Feature> before = std::exchange(features_, featuresOf(document_.content()));
  // Records move up in their lists, so the path may now be another's.
  if (!std::ranges::equal(before, features_, {}, &Feature::path, &Feature::path)) select({});
  emit changed();
}

void Handles::setShown(bool shown) {
  if (std::exchange(shown_, shown) == shown) return;
  if (!shown) select({});
  emit changed();
}

const Feature* Handles::selected() const {
  const auto found = std::ranges::find(features_, selected_, &Feature::path);
  return found == features_.end() ? nullptr : &*found;
}

void Handles::select(const std::string& path) {
  const std::string wanted = std::ranges::contains(features_, path, &Feature::path) ? path : "";
  if (std::exchange(selected_, wanted) != wanted) emit selectionChanged();
}

void Handles::change(const Feature& feature) {
  if (feature.sound()) document_.edit([&](Case& content) { place(content, feature); });
}

void Handles::eraseSelected() {
  if (selected()) document_.edit([feature = *selected()](Case& content) { erase(content, feature); });
}

}  // namespace fieldscope::ui

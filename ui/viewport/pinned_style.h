#pragma once

#include "ui/viewport/picture.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {

/// Fixes the field, the range and the level as they are shown, so that other frames get colours of the same meaning.
inline void pinStyle(const PictureLayer& shown, LayerStyle& style) {
  if (!shown.hasValues()) return;
  style.field = shown.field.key;
  style.fixedRange = shown.range();
  style.fixedLevel = shown.level();
}

}  // namespace fieldscope::ui

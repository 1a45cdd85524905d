#pragma once

#include <QPaintDevice>
#include <QPainter>

namespace fieldscope::ui {

/// If not, it paints a figure, which has time for every detail and may be magnified.
inline bool isOnScreen(const QPainter& painter) {
  const int type = painter.device()->devType();
  return type == QInternal::Widget || type == QInternal::Pixmap;
}

/// The width of a thin pen: the fast one of a single pixel on the screen, and one in proportion in a figure.
inline double hairline(const QPainter& painter) { return isOnScreen(painter) ? 0 : 0.8; }

}  // namespace fieldscope::ui

#pragma once

#include <QMainWindow>

#include "tests/ui/user.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::test {

/// The largest difference of two colours in red, green or blue.
int distance(const QColor& a, const QColor& b);

/// A viewport of 600 by 400 pixels with its controls, showing a source.
struct Stage {
  explicit Stage(std::shared_ptr<FrameSource> source);

  void settle() const;
  QPointF pixelOf(Point place, double height = 0) const;
  QColor colourAt(QPointF pixel) const;
  QWidget* canvas() const { return viewport->childAt(300, 200); }
  void pointAt(QPointF pixel) const;
  QString status() const;

  QMainWindow window;
  User user{window};
  ui::Viewport* viewport = new ui::Viewport;
};

}  // namespace fieldscope::test

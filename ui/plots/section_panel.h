#pragma once

#include <QWidget>

namespace fieldscope::ui {

class Sketch;
class Viewport;

/// The vertical section of a viewport, with its buttons.
class SectionPanel : public QWidget {
  Q_OBJECT

 public:
  SectionPanel(Viewport& viewport, Sketch& sketch);

 signals:
  void exportRequested(const QImage& figure);
};

}  // namespace fieldscope::ui

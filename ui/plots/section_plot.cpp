#include "ui/plots/section_plot.h"

#include <QMouseEvent>
#include <QPainter>

namespace fieldscope::ui {

void SectionPlot::setPicture(const Picture& picture) {
  drawing_.setPicture(picture);
  update();
}

void SectionPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  drawing_.paint(painter, sheet());
  if (const QString text = pointer_ ? readingAt(*pointer_) : QString(); pointer_ && !text.isEmpty())
    paintReading(painter, *this, *pointer_, text, sheet().ink);
}

void SectionPlot::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = event->position();
  update();
}

void SectionPlot::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update();
}

}  // namespace fieldscope::ui

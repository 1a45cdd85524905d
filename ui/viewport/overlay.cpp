#include "ui/viewport/overlay.h"

#include <QPainter>

#include "ui/viewport/annotations.h"
#include "ui/viewport/legend.h"
#include "ui/viewport/picture.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {

Overlay::Overlay(const View& view, const Picture& picture, QWidget* parent)
    : QWidget(parent), view_(view), picture_(picture) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  connect(&view_, &View::changed, this, [this] {
    setUp_ = {};
    update();
  });
}

void Overlay::setPlaceholder(const QString& text) {
  placeholder_ = text;
  update();
}

void Overlay::followPicture() {
  if (picture_.rendering) setUp_ = {};
  update();
}

void Overlay::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!picture_.scene) {
    painter.setPen(QColor(0xa9, 0xb4, 0xc2));
    painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    return;
  }
  if (setUp_.isNull()) {
    setUp_ = QPixmap(size() * devicePixelRatio());
    setUp_.setDevicePixelRatio(devicePixelRatio());
    setUp_.fill(Qt::transparent);
    QPainter sheet(&setUp_);
    paintSetUp(sheet, view_, picture_);
  }
  paintFlowAndLines(painter, view_, picture_);
  painter.drawPixmap(0, 0, setUp_);
  paintBadges(painter, view_, picture_);
  paintCaptionAndLegend(painter, picture_, view_.camera());
}

}  // namespace fieldscope::ui

#include "ui/viewport/overlay.h"

#include <QGridLayout>
#include <QPainter>

#include "ui/viewport/annotations.h"
#include "ui/viewport/legend.h"
#include "ui/viewport/picture.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

class LegendSheet : public QWidget {
 public:
  LegendSheet(const View& view, const Picture& picture) : view_(view), picture_(picture) { setObjectName("legends"); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    paintCaptionAndLegend(painter, picture_, view_.camera());
  }

 private:
  const View& view_;
  const Picture& picture_;
};

}  // namespace

Overlay::Overlay(const View& view, const Picture& picture, QWidget* parent)
    : QWidget(parent), view_(view), picture_(picture), legends_(new LegendSheet(view, picture)) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  auto* sheets = new QGridLayout(this);
  sheets->setContentsMargins({});
  sheets->addWidget(legends_, 0, 0);
  connect(&view_, &View::changed, this, [this] {
    setUp_ = {};
    update();
  });
}

void Overlay::addSheet(QWidget* sheet) {
  static_cast<QGridLayout*>(layout())->addWidget(sheet, 0, 0);
  sheet->stackUnder(legends_);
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
}

}  // namespace fieldscope::ui

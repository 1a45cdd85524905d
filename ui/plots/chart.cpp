#include "ui/plots/chart.h"

#include <QPainter>
#include <cmath>

namespace fieldscope::ui {

QColor Sheet::shade(double share) const {
  const auto mixed = [&](int (QColor::*channel)() const) {
    return qRound(std::lerp((paper.*channel)(), (ink.*channel)(), share));
  };
  return {mixed(&QColor::red), mixed(&QColor::green), mixed(&QColor::blue)};
}

Chart::Chart() {
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumHeight(110);
}

FigureMaker Chart::figure() const {
  return [paint = drawing()](const FigureOptions& options) -> Figure {
    return [paint, options](QPainter& painter) {
      paint(painter,
            {options.layout(), painter.font(), options.theme->background, options.theme->ink, options.pixelRatio()});
    };
  };
}

Sheet Chart::sheet() const {
  return {size(), font(), palette().color(QPalette::Base), palette().color(QPalette::Text), devicePixelRatio()};
}

void paintNotice(QPainter& painter, const Sheet& sheet, const QString& text) {
  painter.setPen(sheet.mutedInk());
  painter.drawText(QRectF({}, sheet.size).adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

}  // namespace fieldscope::ui

#include "ui/plots/plot_drawing.h"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

#include "engine/io/csv.h"
#include "ui/common/painting.h"
#include "ui/common/strings.h"

namespace fieldscope::ui {
namespace {

constexpr std::array<QRgb, 8> distinctColours{0x1769c4, 0xe07b00, 0x12946a, 0xc9372c,
                                              0x8455c9, 0x1aa3c4, 0xcc5c9e, 0x6b7280};
constexpr double margin = 10;
constexpr double swatch = 20;
constexpr std::size_t mostDots = 40;  // points of a curve that are each marked

void paintLegend(QPainter& painter, const PlotDrawing& drawing, const Sheet& sheet) {
  const QList<QRectF> cells = drawing.legendCells(sheet);
  const std::vector<Curve>& curves = drawing.plot.curves;
  const std::size_t shown = cells.size();
  painter.setPen(sheet.ink);
  for (std::size_t i = 0; i < shown; ++i) {
    const QRectF& cell = cells[i];
    if (i + 1 == shown && shown < curves.size()) {
      painter.drawText(cell, QString("+%1").arg(curves.size() - i));
      return;
    }
    const QRectF label = cell.adjusted(swatch, 0, 0, 0);
    painter.drawText(label, QFontMetricsF(sheet.font).elidedText(toQt(curves[i].name), Qt::ElideRight, label.width()));
    painter.fillRect(QRectF(cell.left(), cell.center().y() - 1.5, swatch - 6, 3), drawing.colourOf(i, sheet));
  }
}

void paintBars(QPainter& painter, const Axes& axes, const Curve& curve, const QColor& colour) {
  const QList<QPointF> tops = axes.points(curve);
  const double half = tops.size() > 1 ? 0.45 * (tops[1].x() - tops[0].x()) : 1;
  for (const QPointF top : tops)
    painter.fillRect(QRectF(top - QPointF(half, 0), QPointF(top.x() + half, axes.frame().bottom())), colour);
}

void paintCurve(QPainter& painter, const Axes& axes, const PlotDrawing& drawing, std::size_t index,
                const QColor& colour) {
  const Plot& plot = drawing.plot;
  const Curve& curve = plot.curves[index];
  if (!plot.scatter) {
    const bool bold = drawing.picked == index || plot.curves.size() <= distinctColours.size();  // hairlines are fast
    painter.setPen(QPen(colour, bold ? 1.6 : hairline(painter), Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    isOnScreen(painter) ? painter.drawLines(axes.trace(curve)) : paintThrough(painter, axes.points(curve));
    if (plot.x.size() > mostDots) return;
  }
  painter.setPen(QPen(colour, 4.5, Qt::SolidLine, Qt::RoundCap));
  for (const QPointF point : axes.points(curve)) {
    if (!std::isfinite(point.x() + point.y())) continue;
    plot.scatter ? painter.fillRect(QRectF(point - QPointF(1, 1), QSizeF(2, 2)), colour) : painter.drawPoint(point);
  }
}

}  // namespace

QColor PlotDrawing::colourOf(std::size_t curve, const Sheet& sheet) const {
  const double hue = std::fmod(0.6 + 0.381966 * static_cast<double>(curve), 1.0);  // by the golden angle
  QColor colour = curve < distinctColours.size() ? QColor(distinctColours[curve])
                                                 : QColor::fromHsvF(hue, 0.8F, curve % 2 == 0 ? 0.8F : 0.6F);
  if (sheet.isDark()) colour = colour.lighter(150);
  if (picked && picked != curve) colour.setAlpha(45);
  return colour;
}

QList<QRectF> PlotDrawing::legendCells(const Sheet& sheet) const {
  if (headed && plot.curves.size() == 1) return {};
  const QFontMetricsF metrics(sheet.font);
  const auto [width, height] = sheet.size;
  double widest = 0;
  for (const Curve& curve : plot.curves) widest = std::max(widest, metrics.horizontalAdvance(toQt(curve.name)));
  const QSizeF cell(std::min(widest, 0.25 * width) + swatch + 8, metrics.height());
  const int rows = std::max(1, static_cast<int>((height - 2 * margin) / cell.height()));
  const int mostColumns = std::max(1, static_cast<int>(0.42 * width / cell.width()));
  const int count = std::min(static_cast<int>(plot.curves.size()), rows * mostColumns);
  const int columns = (count + rows - 1) / rows;

  QList<QRectF> cells;
  for (int i = 0; i < count; ++i) {
    const int fromRight = columns - i / rows;
    cells.append({{width - fromRight * cell.width(), margin + (i % rows) * cell.height()}, cell});
  }
  return cells;
}

Axes PlotDrawing::axesOn(const Sheet& sheet) const {
  const QFontMetricsF metrics(sheet.font);
  const QList<QRectF> cells = legendCells(sheet);
  const double right = (cells.empty() ? sheet.size.width() : cells.front().left()) - 2.4 * margin;
  const double top = headed && !plot.title.empty() ? metrics.height() + margin : margin + 2;
  std::optional<Interval> heights;
  if (bars) heights = roundedOutwards({0, std::ranges::max(plot.curves.front().y)});
  return {plot, QRectF(QPointF(4, top), QPointF(right, sheet.size.height() - 4)), metrics, {}, heights};
}

void PlotDrawing::paint(QPainter& painter, const Sheet& sheet) const {
  painter.fillRect(QRectF({}, sheet.size), sheet.paper);
  if (plot.curves.empty()) {
    paintNotice(painter, sheet, notice);
    return;
  }
  const Axes axes = axesOn(sheet);
  axes.paint(painter, sheet);
  paintLegend(painter, *this, sheet);
  if (headed)
    painter.drawText(QRectF(axes.frame().topRight(), QPointF(axes.frame().left(), 0)).normalized(), Qt::AlignCenter,
                     toQt(plot.title));
  painter.setRenderHint(QPainter::Antialiasing, !plot.scatter || !isOnScreen(painter));
  for (std::size_t i = 0; i < plot.curves.size(); ++i) {
    bars ? paintBars(painter, axes, plot.curves[i], colourOf(i, sheet))
         : paintCurve(painter, axes, *this, i, colourOf(i, sheet));
  }
}

std::string toCsv(const Plot& plot) {
  std::string text = csv_text(plot.x_label);
  for (const Curve& curve : plot.curves) {
    const bool namedTwice = plot.y_label.starts_with(curve.name) && plot.curves.size() == 1;
    const std::string ending = plot.y_label.empty() ? "" : ": " + plot.y_label;
    text += ',' + csv_text(namedTwice ? plot.y_label : curve.name + ending);
  }
  for (std::size_t i = 0; i < plot.x.size(); ++i) {
    text += '\n' + csv_number(plot.x[i]);
    for (const Curve& curve : plot.curves) text += ',' + csv_number(i < curve.y.size() ? curve.y[i] : NAN);
  }
  return text + '\n';
}

}  // namespace fieldscope::ui

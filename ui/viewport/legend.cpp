#include "ui/viewport/legend.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <numbers>

#include "engine/base/text.h"
#include "ui/common/painting.h"
#include "ui/common/strings.h"
#include "ui/common/units.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/box_axes.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/picture.h"

namespace fieldscope::ui {
namespace {

constexpr double gap = 6;
constexpr double longestScaleBar = 130;
constexpr double shortestScaleBar = 50;  // that there must be room for

double lineHeight(const QPainter& painter) { return QFontMetricsF(painter.font()).height(); }

// Each of these paints in the lower left corner of `area`, and returns its plate.

QRectF paintColourBar(QPainter& painter, const ViewTheme& theme, const PictureLayer& layer, const QRectF& area) {
  const double line = lineHeight(painter);
  QString title = titled(layer.field.label, unitOf(layer).name);
  if (layer.field.layered) title += ", " + describeStratum(layer.stratum, layer.strata).toLower();
  // Several may stand side by side, and a scale bar needs its room.
  const bool narrow = layer.drawing || layer.dots || area.width() < 18 * line + longestScaleBar;
  const std::vector<Tick> ticks = ticksOf(layer, narrow ? 5 : 6);
  const QFontMetricsF metrics(painter.font());
  double inset = 20;  // holds half of a label at either end
  for (const Tick& tick : ticks) inset = std::max(inset, metrics.horizontalAdvance(tick.label) / 2 + gap);
  const double width = std::max((narrow ? 12 : 18) * line - 40, metrics.horizontalAdvance(title) + 2) + 2 * inset;
  const QSizeF size(std::min(width, area.width()), 2 * line + 30);
  const QRectF plate({area.left(), area.bottom() - size.height()}, size);
  const QRectF bar(plate.left() + inset, plate.top() + line + 10, plate.width() - 2 * inset, 10);
  paintPlate(painter, plate, 6, theme);

  painter.drawText(QRectF(bar.left(), plate.top() + 6, bar.width(), line), Qt::AlignLeft, title);
  painter.drawImage(bar, layer.colourMap->strip());
  if (&theme == &printTheme) {  // or a light end would vanish
    painter.setPen(QPen(theme.ink, 0.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(bar);
  }
  for (const Tick& tick : ticks) {
    const double x = bar.left() + bar.width() * layer.scaledRange().fraction(layer.scaled(tick.value));
    painter.drawLine(QLineF(x, bar.bottom(), x, bar.bottom() + 3));
    painter.drawText(QRectF(x - 50, bar.bottom() + 4, 100, line), Qt::AlignCenter, tick.label);
  }
  return plate;
}

struct Swatch {
  QColor colour;
  QString label;
};

/// The field's name and some swatches.
QRectF paintKey(QPainter& painter, const ViewTheme& theme, const PictureLayer& layer,
                const std::vector<Swatch>& swatches, const QRectF& area) {
  constexpr double side = 10;
  const auto widthOf = [&](const QString& text) {
    return text.isEmpty() ? 0 : QFontMetricsF(painter.font()).horizontalAdvance(text) + 2 * gap;
  };
  const QString title = toQt(layer.field.label);
  QRectF plate(area.left(), area.bottom() - lineHeight(painter) - 10, 20 + widthOf(title), lineHeight(painter) + 10);
  for (const Swatch& swatch : swatches) plate.setWidth(plate.width() + side + widthOf(swatch.label));
  paintPlate(painter, plate, 6, theme);

  QRectF rest = plate.adjusted(10, 0, 0, 0);
  painter.drawText(rest, Qt::AlignVCenter, title);
  rest.setLeft(rest.left() + widthOf(title));
  for (const Swatch& swatch : swatches) {
    painter.fillRect(QRectF(rest.left(), rest.center().y() - side / 2, side, side), swatch.colour);
    painter.drawText(rest.adjusted(side + 4, 0, 0, 0), Qt::AlignVCenter, swatch.label);
    rest.setLeft(rest.left() + side + widthOf(swatch.label));
  }
  return plate;
}

QRectF paintLegend(QPainter& painter, const ViewTheme& theme, const PictureLayer& layer, const QRectF& area) {
  if (!layer.hasValues())
    return paintNote(painter, toQt(layer.field.label) + ": no values", area, Qt::AlignLeft | Qt::AlignBottom, theme);
  if (layer.has(VolumeLook::isosurface)) {
    return paintKey(painter, theme, layer,
                    {{isosurfaceColour, withUnit(QString::number(layer.level(), 'g', 3), layer.field.unit)}}, area);
  }
  const auto at = [&](double fraction) { return layer.colourMap->at(fraction); };
  switch (layer.field.palette) {
    case Palette::labels:
      return paintKey(painter, theme, layer, {{at(0.62)}, {at(0.24)}, {at(0.85)}, {at(0.47)}, {at(0.09)}}, area);
    case Palette::signs: return paintKey(painter, theme, layer, {{at(0), "−1"}, {at(1), "+1"}}, area);
    default: return paintColourBar(painter, theme, layer, area);
  }
}

/// A legend for each layer that needs one, unless an equal one is there. They fill rows from below. Returns the room
/// beside the last.
QRectF paintLegendsInRows(QPainter& painter, const Picture& picture, const QRectF& area,
                          const std::function<bool(const PictureLayer&)>& needsOne) {
  std::vector<const PictureLayer*> explained;
  QRectF rest = area;
  double rowTop = area.bottom();
  for (const PictureLayer& layer : picture.layers) {
    const auto isAlike = [&](const PictureLayer* other) { return other->isColouredLike(layer); };
    if (!needsOne(layer) || std::ranges::any_of(explained, isAlike)) continue;
    explained.push_back(&layer);
    if (rest.width() < 12 * lineHeight(painter)) rest = QRectF(area.topLeft(), QPointF(area.right(), rowTop - gap));
    const QRectF plate = paintLegend(painter, *picture.theme, layer, rest);
    rest.setLeft(plate.right() + gap);
    rowTop = std::min(rowTop, plate.top());
  }
  return rest;
}

QString describeContours(const PictureLayer& layer) {
  const double step = layer.contourStep();
  const HandyUnit unit = unitOf(layer);
  return toQt(layer.field.label) + ": contours every " +
         (layer.isLogarithmic() ? "factor of " + numberText(std::pow(10.0, step), 3)
                                : withUnit(numberText(step / unit.size, 4), unit.name));
}

QString describeStreamlines(const Scene& scene, const PictureLayer& layer) {
  if (std::holds_alternative<MeshLayer>(scene.layer_of(layer.field.key).content)) return "Streamlines of the currents";
  return QString("Streamlines: %1; %2").arg(toQt(layer.flow[0].label), toQt(layer.flow[1].label));
}

/// What a reader must know to take the picture for what it is: what is moved, what is left out, what lines stand for.
QStringList describeChoices(const Picture& picture) {
  QStringList lines;
  if (const auto& clip = picture.clip) {
    const double coordinate = clip->coordinateIn(*picture.scene);
    const HandyUnit unit = handyUnit(picture.scene->length_unit, {0, coordinate}, 1);
    lines << QString("Clipped to %1 %2 %3")
                 .arg("xyz"[clip->axis])
                 .arg(clip->keepsUpper ? "≥" : "≤", withUnit(numberText(coordinate / unit.size, 4), unit.name));
  }
  if (picture.scene->has_displacements()) {
    const double factor = picture.deformation;
    const QString scale = factor == 1 ? "at true scale" : "× " + numberText(factor, 7);
    lines << (factor == 0 ? "Undeformed" : "Deformation " + scale);
  }
  for (const PictureLayer& layer : picture.layers) {
    if (layer.contourStep() > 0) lines << describeContours(layer);
    if (layer.streamlines && !layer.drawing) lines << describeStreamlines(*picture.scene, layer);
    if (!layer.particles || layer.particles->filter.key.empty()) continue;
    const Field& field = layer.particles->filter;
    lines << toQt(field.label) + " ≥ " + withUnit(numberText(layer.particles->threshold, 6), field.unit);
  }
  return lines;
}

/// In the lower right corner of `area`, if it fits. Degrees are given as a length on the ground.
void paintScaleBar(QPainter& painter, const ViewTheme& theme, const Scene& scene, const Camera& camera,
                   const QRectF& area) {
  const double room = std::min(longestScaleBar, area.width() - 20);
  if (room < shortestScaleBar) return;
  const GroundUnit ground = groundUnitOf(scene);
  const double perPixel = camera.scale() * ground.perUnitOfX;
  const double length = round_down_nicely(room * perPixel);
  HandyUnit unit = handyUnit(ground.name, {0, length}, 1);
  if (unit.name == "m" && length >= 1000) unit = {"km", 1000};
  const QString label = QString("%1 %2").arg(length / unit.size).arg(toQt(unit.name));

  const double bar = length / perPixel;
  const QSizeF size(std::max(bar, QFontMetricsF(painter.font()).horizontalAdvance(label)) + 20,
                    lineHeight(painter) + 14);
  const QRectF plate(area.bottomRight() - QPointF(size.width(), size.height()), size);
  paintPlate(painter, plate, 6, theme);
  painter.drawText(plate.adjusted(0, 3, 0, 0), Qt::AlignHCenter, label);
  painter.fillRect(QRectF(plate.center().x() - bar / 2, plate.bottom() - 9, bar, 2), theme.ink);
}

/// An arrow of a round speed, in the upper right corner of `area`. Returns its plate.
QRectF paintArrowKey(QPainter& painter, const ViewTheme& theme, const Scene& scene, const PictureLayer& layer,
                     const CurrentArrows& arrows, const QRectF& area) {
  const Field& component = scene.field(arrows.components[0]);
  const double speed = arrows.scale.reference();
  const HandyUnit unit = handyUnit(component.unit, {0, speed});
  QString label = withUnit(numberText(speed / unit.size, 3), unit.name);
  if (layer.strata > 0)
    label += ", " + (component.layered ? describeStratum(layer.stratum, layer.strata).toLower() : "depth mean");

  const double length = arrows.scale.lengthOf(speed);
  const double width = length + QFontMetricsF(painter.font()).horizontalAdvance(label) + 28;
  const QRectF plate(area.right() - width, area.top(), width, lineHeight(painter) + 10);
  paintPlate(painter, plate, 6, theme);
  paintArrow(painter, {plate.left() + 10 + length / 2, plate.center().y()}, 0, length);
  painter.drawText(plate.adjusted(0, 0, -10, 0), Qt::AlignRight | Qt::AlignVCenter, label);
  return plate;
}

/// The caption at the left of the area's top, and keys and notes at the right: in a row, or else one below another.
void paintHeading(QPainter& painter, const Picture& picture, QRectF area, bool inRow) {
  const ViewTheme& theme = *picture.theme;
  if (!picture.caption.empty())
    area.setLeft(paintNote(painter, toQt(picture.caption), area, Qt::AlignLeft | Qt::AlignTop, theme).right() + gap);
  for (const PictureLayer& layer : picture.layers) {
    if (!layer.arrows || layer.arrows->currents.empty()) continue;
    const QRectF key = paintArrowKey(painter, theme, *picture.scene, layer, *layer.arrows, area);
    inRow ? area.setRight(key.left() - gap) : area.setTop(key.bottom() + gap);
  }
  if (const QStringList notes = describeChoices(picture); !notes.empty())
    paintNote(painter, notes.join(inRow ? "   ·   " : "\n"), area, Qt::AlignRight | Qt::AlignTop, theme);
}

/// Clears what lies beyond a map's room, and puts its axes there.
void paintSurround(QPainter& painter, const Picture& picture, const Camera& camera) {
  if (const QRectF screen({}, camera.screenSize()); camera.room() != screen) {
    QPainterPath margins;
    margins.addRect(screen.adjusted(-1, -1, 1, 1));
    margins.addRect(camera.room());
    painter.fillPath(margins, picture.theme->background);
  }
  if (camera.framed()) paintMapAxes(painter, *picture.scene, camera, *picture.theme);
}

}  // namespace

HandyUnit unitOf(const PictureLayer& layer) {
  return layer.isLogarithmic() ? HandyUnit{layer.field.unit} : handyUnit(layer.field.unit, layer.range());
}

std::vector<Tick> ticksOf(const PictureLayer& layer, int most) {
  constexpr double pi = std::numbers::pi;
  if (layer.field.palette == Palette::cyclic)
    return {{-pi, "−π"}, {-pi / 2, "−π/2"}, {0, "0"}, {pi / 2, "π/2"}, {pi, "π"}};
  if (const auto [low, high] = layer.scaledRange(); layer.isLogarithmic() && high - low >= 1) {
    std::vector<Tick> decades = decadeTicks({std::floor(low + 1e-9), std::ceil(high - 1e-9)}, most);
    std::erase_if(decades, [&](const Tick& tick) {
      return std::log10(tick.value) < low - 1e-9 || std::log10(tick.value) > high + 1e-9;
    });
    return decades;
  }
  const HandyUnit unit = unitOf(layer);
  const std::vector<Tick> ticks = unit.ticksWithin(layer.range(), most);
  qsizetype longest = 0;
  for (const Tick& tick : ticks) longest = std::max(longest, tick.label.size());
  return longest > 4 ? unit.ticksWithin(layer.range(), std::max(most - (longest > 6 ? 3 : 2), 2)) : ticks;
}

void paintCaptionAndLegend(QPainter& painter, const Picture& picture, const Camera& camera) {
  if (!picture.scene) return;
  painter.setRenderHint(QPainter::Antialiasing);
  if (!picture.rendering) paintSurround(painter, picture, camera);
  const QRectF area = (camera.banded() ? QRectF({}, camera.screenSize()) : camera.room()) - viewMargins;
  paintHeading(painter, picture, area, camera.banded());
  if (picture.rendering) {
    const QRectF rest = paintLegendsInRows(painter, picture, area, [](const PictureLayer& layer) {
      return layer.particles ? !layer.particles->is_scenery() : layer.hasValues();
    });
    if (!picture.scene->depth) paintScaleBar(painter, *picture.theme, *picture.scene, picture.camera, rest);
    return;
  }

  const PictureLayer* subject = picture.subject();
  const bool crowded = camera.banded() && isOnScreen(painter);  // half a view, whose band holds one legend
  const QRectF beside = paintLegendsInRows(painter, picture, area, [&](const PictureLayer& layer) {
    return layer.isOverlay() ? layer.hasValues() && !(crowded && subject) : !subject || subject == &layer;
  });
  if (!camera.perspective()) paintScaleBar(painter, *picture.theme, *picture.scene, camera, beside);
}

}  // namespace fieldscope::ui

#pragma once

#include <QColor>
#include <QRectF>
#include <QString>
#include <array>

class QPainter;

// What is painted over the OpenGL picture, on the screen and in an exported figure alike.
namespace fieldscope::ui {

class View;
struct Picture;

inline constexpr QColor viewBackground(0x1b, 0x22, 0x2c);
inline constexpr QColor viewInk(0xf2, 0xf5, 0xf8);
inline constexpr QColor viewShade(0x12, 0x17, 0x1f, 205);
inline constexpr QColor isosurfaceColour(0xf4, 0xc2, 0x8a);
inline constexpr QMarginsF viewMargins(12, 12, 12, 12);
inline constexpr std::array sectionEnds{"A", "B"};

/// A dark ground for writing. Leaves the pen in ink.
void paintPlate(QPainter& painter, const QRectF& area, double radius);
/// Text on a plate, which is placed within `area` and returned.
QRectF paintNote(QPainter& painter, const QString& text, const QRectF& area, Qt::Alignment corner);

/// The visible line and marker layers, and the box of a scene that `is_rendered`.
void paintSetUp(QPainter& painter, const View& view, const Picture& picture);
/// What changes with the frame, and goes under the set-up: the current arrows and the section's line.
void paintArrowsAndSectionLine(QPainter& painter, const View& view, const Picture& picture);
/// Their names go over the set-up.
void paintSectionEnds(QPainter& painter, const View& view, const Picture& picture);

}  // namespace fieldscope::ui

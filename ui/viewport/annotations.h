#pragma once

#include <QColor>
#include <QRectF>
#include <QString>
#include <array>

#include "ui/viewport/view_theme.h"

class QPainter;

// What is painted over the OpenGL picture, on the screen and in an exported figure alike.
namespace fieldscope::ui {

class View;
struct Picture;

inline constexpr QColor isosurfaceColour(0xf4, 0xc2, 0x8a);
inline constexpr QMarginsF viewMargins(12, 12, 12, 12);
inline constexpr std::array sectionEnds{"A", "B"};

/// A ground for writing. Leaves the pen in ink.
void paintPlate(QPainter& painter, const QRectF& area, double radius, const ViewTheme& theme = darkTheme);
/// Text on a plate, which is placed within `area` and returned.
QRectF paintNote(QPainter& painter, const QString& text, const QRectF& area, Qt::Alignment corner,
                 const ViewTheme& theme = darkTheme);

/// The visible line and marker layers, and the box of a scene that `is_rendered`.
void paintSetUp(QPainter& painter, const View& view, const Picture& picture);
/// What changes with the frame, and goes under the set-up: streamlines, current arrows, and the lines of the section
/// and the profile.
void paintFlowAndLines(QPainter& painter, const View& view, const Picture& picture);
/// The names of their ends, and the pins, go over the set-up.
void paintBadges(QPainter& painter, const View& view, const Picture& picture);
/// All of these, with the caption and the legend.
void paintAnnotations(QPainter& painter, const View& view, const Picture& picture);

}  // namespace fieldscope::ui

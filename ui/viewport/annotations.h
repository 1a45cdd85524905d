#pragma once

#include <QColor>
#include <QSizeF>

class QPainter;

// What is painted over the OpenGL picture, on the screen and in an exported figure alike.
namespace fieldscope::ui {

class View;
struct Picture;

inline constexpr QColor viewBackground(0x1b, 0x22, 0x2c);

/// The visible line and marker layers.
void paintSetUp(QPainter& painter, const View& view);

void paintCaptionAndLegend(QPainter& painter, const Picture& picture, QSizeF screen);

}  // namespace fieldscope::ui

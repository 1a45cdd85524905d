#pragma once

#include <optional>
#include <string>

#include "engine/run/plot.h"
#include "ui/plots/axes.h"

namespace fieldscope::ui {

/// A plot as it is drawn, on the screen or in a figure.
struct PlotDrawing {
  Plot plot;
  bool bars = false;                  ///< which stand side by side, on zero
  bool headed = false;                ///< by the plot's title. A lone curve then needs no legend.
  QString notice;                     ///< stands in for a plot without curves
  std::optional<std::size_t> picked;  ///< the curve that the others fade behind

  void paint(QPainter& painter, const Sheet& sheet) const;
  Axes axesOn(const Sheet& sheet) const;
  /// The places of as many legend entries as fit, in columns at the right.
  QList<QRectF> legendCells(const Sheet& sheet) const;
  QColor colourOf(std::size_t curve, const Sheet& sheet) const;
};

/// A column for x, and one for each curve. Values are in the units of the labels, without a prefix.
std::string toCsv(const Plot& plot);

}  // namespace fieldscope::ui

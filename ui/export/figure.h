#pragma once

#include <QImage>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ui/export/file_writer.h"
#include "ui/viewport/view_theme.h"

namespace fieldscope::ui {

struct FigureOptions {
  static constexpr int shortestSide = 64;
  static constexpr int longestSide = 16'000;

  QSize size{1800, 1200};  ///< in pixels; in a PDF or an SVG, those of the picture under the text
  const ViewTheme* theme = &darkTheme;
  double textScale = 1;
  int dpi = 300;     ///< gives the size on paper
  bool fit = false;  ///< a view shows its whole scene, however it has been panned or zoomed

  /// The size of the screen that the figure is laid out for. It has the figure's shape, and text its usual size.
  QSizeF layout() const { return QSizeF(size) / pixelRatio(); }
  double pixelRatio() const;
  /// The size of text.
  double pointsOnPaper() const;
};

/// Paints the whole of a layout, on any thread. The painter has its font.
using Figure = std::function<void(QPainter&)>;
/// Does the slow part of a figure, on a background thread. Calls may overlap.
using FigureMaker = std::function<Figure(const FigureOptions&)>;

/// Those of the formats, without the dot.
std::vector<std::string> figureExtensions();
/// Throws an InputError unless a figure can be written in the format of the file's extension, with these options.
void checkFigure(const std::filesystem::path& file, const FigureOptions& options);

QImage toImage(const Figure& figure, const FigureOptions& options);
void writeFigure(const std::filesystem::path& file, const Figure& figure, const FigureOptions& options);

FileWriter figureWriter(const FigureMaker& make, const FigureOptions& options);

}  // namespace fieldscope::ui

#pragma once

#include <QImage>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ui/common/background.h"
#include "ui/viewport/view_theme.h"

namespace fieldscope::ui {

struct FigureOptions {
  static constexpr int shortestSide = 64;
  static constexpr int longestSide = 16'000;

  QSize size{1800, 1200};  ///< in pixels; in a PDF or an SVG, those of the picture under the text
  const ViewTheme* theme = &darkTheme;
  double textScale = 1;
  int dpi = 300;  ///< gives the size on paper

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

/// Makes and writes it in the background. The handlers are called unless `owner` is gone by then.
void exportFigure(QObject* owner, const FigureMaker& make, const FigureOptions& options,
                  const std::filesystem::path& file, const Continuation& saved, const FailureHandler& failed);
/// Likewise for text, such as a table.
void exportText(QObject* owner, const std::string& text, const std::filesystem::path& file, const Continuation& saved,
                const FailureHandler& failed);

}  // namespace fieldscope::ui

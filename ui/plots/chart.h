#pragma once

#include <QFont>
#include <QWidget>
#include <string>

#include "ui/export/figure.h"

namespace fieldscope::ui {

/// What a chart is drawn on: its widget, or a figure.
struct Sheet {
  QSizeF size;
  QFont font;
  QColor paper;
  QColor ink;
  double pixelRatio = 1;

  /// From the paper at 0 to the ink at 1.
  QColor shade(double share) const;
  QColor mutedInk() const { return shade(0.75); }
  bool isDark() const { return paper.lightness() < ink.lightness(); }
};

/// A widget whose drawing can be exported, as a figure and as a table.
class Chart : public QWidget {
 public:
  Chart();

  /// Of the chart as it is now.
  FigureMaker figure() const;
  virtual std::string csv() const = 0;
  virtual bool isEmpty() const = 0;
  /// Why it is empty, if it can tell.
  virtual QString notice() const { return {}; }
  /// Whether it is still gathering its data.
  virtual bool isBusy() const { return false; }

 protected:
  /// Keeps a copy of what it paints, for any thread.
  using Drawing = std::function<void(QPainter&, const Sheet&)>;
  virtual Drawing drawing() const = 0;
  Sheet sheet() const;
};

/// Fills a sheet that has nothing else to show.
void paintNotice(QPainter& painter, const Sheet& sheet, const QString& text);

}  // namespace fieldscope::ui

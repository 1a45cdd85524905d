#pragma once

#include <QWidget>
#include <functional>

class QBoxLayout;

namespace fieldscope::ui {

class Chart;

/// A chart, with a column of buttons that begins with those that export it.
class ChartPanel : public QWidget {
  Q_OBJECT

 public:
  explicit ChartPanel(Chart* chart);

  Chart& chart() const { return *chart_; }
  /// The tip is its object name too.
  void addButton(const QString& icon, const QString& tip, const std::function<void()>& perform);

 signals:
  void figureRequested();
  void tableRequested();

 private:
  Chart* chart_;
  QBoxLayout* buttons_;
};

}  // namespace fieldscope::ui

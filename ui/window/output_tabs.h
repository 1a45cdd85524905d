#pragma once

#include <QTabWidget>
#include <map>
#include <vector>

#include "engine/base/log.h"
#include "engine/run/plot.h"
#include "ui/plots/chart.h"

class QPlainTextEdit;

namespace fieldscope::ui {

class ChartPanel;
class PlotWidget;

/// Tabs for the view's instruments, then one for each plot, and then the log.
class OutputTabs : public QTabWidget {
  Q_OBJECT

 public:
  OutputTabs();

  void setPlots(std::vector<Plot> plots);
  /// A hidden child, whose requests for exports the tabs pass on.
  ChartPanel* makePanel(Chart* chart);
  /// Takes one of those out of the tabs, or brings it to the front.
  void showPanel(ChartPanel* panel, const QString& title, bool shown);
  /// By the titles of their tabs.
  std::map<QString, const Chart*> charts() const;
  void log(const LogEntry& entry);

 signals:
  void figureRequested(const QString& title, const fieldscope::ui::Chart& chart);
  void tableRequested(const QString& title, const fieldscope::ui::Chart& chart);

 private:
  QString titleOf(int tab) const { return tabText(tab).replace("&&", "&"); }

  QPlainTextEdit* log_;
  std::vector<PlotWidget*> plots_;
  int warnings_ = 0;
};

}  // namespace fieldscope::ui

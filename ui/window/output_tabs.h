#pragma once

#include <QTabWidget>
#include <vector>

#include "engine/base/log.h"
#include "engine/run/plot.h"

class QPlainTextEdit;

namespace fieldscope::ui {

class PlotWidget;

/// A tab for the section while there is one, one for each plot, and then the log.
class OutputTabs : public QTabWidget {
 public:
  OutputTabs();

  void setPlots(std::vector<Plot> plots);
  /// Takes `section` in or out of the tabs. It stays their child.
  void showSection(QWidget* section, bool shown);
  void log(const LogEntry& entry);

 private:
  QPlainTextEdit* log_;
  std::vector<PlotWidget*> plots_;
  int warnings_ = 0;
};

}  // namespace fieldscope::ui

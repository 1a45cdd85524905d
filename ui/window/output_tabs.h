#pragma once

#include <QTabWidget>
#include <vector>

#include "engine/base/log.h"
#include "engine/run/plot.h"

class QPlainTextEdit;

namespace fieldscope::ui {

/// A tab for each plot, and then the log.
class OutputTabs : public QTabWidget {
 public:
  OutputTabs();

  void setPlots(std::vector<Plot> plots);
  void log(const LogEntry& entry);

 private:
  QPlainTextEdit* log_;
  int warnings_ = 0;
};

}  // namespace fieldscope::ui

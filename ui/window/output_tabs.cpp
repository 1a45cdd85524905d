#include "ui/window/output_tabs.h"

#include <QPlainTextEdit>
#include <QTime>
#include <QToolButton>
#include <utility>

#include "ui/common/strings.h"
#include "ui/plots/plot_widget.h"

namespace fieldscope::ui {

OutputTabs::OutputTabs() : log_(new QPlainTextEdit) {
  log_->setObjectName("log");
  log_->setReadOnly(true);
  log_->setFrameShape(QFrame::NoFrame);
  log_->setMaximumBlockCount(5000);
  log_->setPlaceholderText("Plots and messages appear here during a run.");
  addTab(log_, "Log");
  // With many plots the log's own tab is scrolled out of sight.
  auto* alert = new QToolButton;
  alert->setObjectName("warnings");
  connect(alert, &QToolButton::clicked, this, [this] { setCurrentWidget(log_); });
  setCornerWidget(alert);
  alert->hide();
}

void OutputTabs::setPlots(std::vector<Plot> plots) {
  const int wanted = static_cast<int>(plots.size());
  const bool first = count() == 1 && wanted > 0;
  while (count() - 1 > wanted) delete widget(count() - 2);
  while (count() - 1 < wanted) {
    auto* plot = new PlotWidget;
    plot->setObjectName(QString("plot %1").arg(count()));
    insertTab(count() - 1, plot, {});
  }
  for (int i = 0; i < wanted; ++i) {
    if (const QString title = plainTitle(toQt(plots[i].title)); title != tabText(i)) setTabText(i, title);
    static_cast<PlotWidget*>(widget(i))->setPlot(std::move(plots[i]));
  }
  if (first) setCurrentIndex(0);
}

void OutputTabs::log(const LogEntry& entry) {
  QTextCharFormat format;
  if (entry.severity != Severity::note) {
    format.setForeground(entry.severity == Severity::error ? QColor(0xb4, 0x23, 0x18) : QColor(0x9a, 0x5b, 0x00));
    setTabText(count() - 1, QString("Log (%1)").arg(++warnings_));
    cornerWidget()->setProperty("text", QString("⚠ %1").arg(warnings_));
    cornerWidget()->setToolTip(toQt(entry.text));
    cornerWidget()->show();
  }
  log_->moveCursor(QTextCursor::End);
  log_->setCurrentCharFormat(format);
  log_->appendPlainText(QTime::currentTime().toString() + "  " + toQt(entry.text));
}

}  // namespace fieldscope::ui

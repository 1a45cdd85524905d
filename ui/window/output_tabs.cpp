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
  const bool first = count() == 1 && !plots.empty();
  for (; plots_.size() > plots.size(); plots_.pop_back()) delete plots_.back();
  while (plots_.size() < plots.size()) {
    plots_.push_back(new PlotWidget);
    plots_.back()->setObjectName(QString("plot %1").arg(plots_.size()));
    insertTab(count() - 1, plots_.back(), {});
  }
  for (std::size_t i = 0; i < plots.size(); ++i) {
    const int tab = indexOf(plots_[i]);
    if (const QString title = plainTitle(toQt(plots[i].title)); title != tabText(tab)) setTabText(tab, title);
    plots_[i]->setPlot(std::move(plots[i]));
  }
  if (first) setCurrentIndex(0);
}

void OutputTabs::showSection(QWidget* section, bool shown) {
  if (indexOf(section) < 0) insertTab(0, section, "Section");
  shown ? setCurrentIndex(0) : removeTab(0);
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

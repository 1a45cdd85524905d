#include "ui/window/output_tabs.h"

#include <QPlainTextEdit>
#include <QSyntaxHighlighter>
#include <QTime>
#include <QToolButton>
#include <utility>

#include "ui/common/strings.h"
#include "ui/common/theme.h"
#include "ui/plots/chart_panel.h"
#include "ui/plots/plot_widget.h"

namespace fieldscope::ui {
namespace {

constexpr int colourName = QTextFormat::UserProperty;

/// Gives lines the colour of the theme that their format names.
class LogColours : public QSyntaxHighlighter {
 public:
  explicit LogColours(QPlainTextEdit* log) : QSyntaxHighlighter(log->document()) { log->installEventFilter(this); }

 protected:
  void highlightBlock(const QString& text) override {
    if (text.isEmpty()) return;
    const QString name = currentBlock().begin().fragment().charFormat().stringProperty(colourName);
    if (!name.isEmpty()) setFormat(0, text.size(), themeColour(name));
  }

  bool eventFilter(QObject* /*log*/, QEvent* event) override {
    if (event->type() == QEvent::PaletteChange) rehighlight();
    return false;
  }
};

}  // namespace

OutputTabs::OutputTabs() : log_(new QPlainTextEdit) {
  new LogColours(log_);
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
  for (; plots_.size() > plots.size(); plots_.pop_back()) delete plots_.back()->parentWidget();
  while (plots_.size() < plots.size()) {
    plots_.push_back(new PlotWidget);
    plots_.back()->setObjectName(QString("plot %1").arg(plots_.size()));
    insertTab(count() - 1, makePanel(plots_.back()), {});
  }
  for (std::size_t i = 0; i < plots.size(); ++i) {
    const int tab = indexOf(plots_[i]->parentWidget());
    if (const QString title = plainTitle(toQt(plots[i].title)); title != tabText(tab)) setTabText(tab, title);
    plots_[i]->setPlot(std::move(plots[i]));
  }
  if (first) setCurrentIndex(0);
}

ChartPanel* OutputTabs::makePanel(Chart* chart) {
  auto* panel = new ChartPanel(chart);
  panel->setParent(this);
  panel->hide();
  connect(panel, &ChartPanel::figureRequested, this,
          [=, this] { emit figureRequested(titleOf(indexOf(panel)), *chart); });
  connect(panel, &ChartPanel::tableRequested, this,
          [=, this] { emit tableRequested(titleOf(indexOf(panel)), *chart); });
  return panel;
}

void OutputTabs::showPanel(ChartPanel* panel, const QString& title, bool shown) {
  if (indexOf(panel) < 0) insertTab(0, panel, title);
  shown ? setCurrentWidget(panel) : removeTab(indexOf(panel));
}

std::map<QString, const Chart*> OutputTabs::charts() const {
  std::map<QString, const Chart*> all;
  for (int tab = 0; tab < count(); ++tab) {
    if (const auto* panel = qobject_cast<ChartPanel*>(widget(tab))) all.emplace(titleOf(tab), &panel->chart());
  }
  return all;
}

void OutputTabs::log(const LogEntry& entry) {
  QTextCharFormat format;
  if (entry.severity != Severity::note) {
    format.setProperty(colourName, entry.severity == Severity::error ? "error" : "warning");
    setTabText(count() - 1, QString("Log (%1)").arg(++warnings_));
    cornerWidget()->setProperty("text", QString("⚠ %1").arg(warnings_));
    cornerWidget()->setToolTip(plainTip(toQt(entry.text)));
    cornerWidget()->show();
  }
  log_->moveCursor(QTextCursor::End);
  log_->setCurrentCharFormat(format);
  log_->appendPlainText(QTime::currentTime().toString() + "  " + toQt(entry.text));
}

}  // namespace fieldscope::ui

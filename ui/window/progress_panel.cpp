#include "ui/window/progress_panel.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "engine/base/text.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/window/session.h"

namespace fieldscope::ui {
namespace {

QString stageOf(const RunStatus& status) {
  switch (status.state) {
    case RunState::paused: return "Paused";
    case RunState::saving: return "Saving the results";
    case RunState::finished: return "Finished";
    case RunState::stopped: return "Stopped";
    case RunState::failed: return "Failed";
    default: return status.progress.stage.empty() ? "Preparing" : toQt(status.progress.stage);
  }
}

QString readiness(Session& session) {
  if (!session.showsPreview() && !session.failure().empty()) return "Failed run";
  if (!session.showsPreview()) return session.finished() ? "Stored result" : "Unfinished result";
  const LivePreview& live = session.preview();
  if (!live.stage().empty()) return toQt(live.stage()) + "…";
  if (live.stopped()) return "Stopped until the next edit";
  const std::size_t problems = live.problems().size();
  if (problems > 0) return problems == 1 ? "1 thing to fix" : QString("%1 things to fix").arg(problems);
  return live.pending() ? "Checking the case…" : "Ready to run";
}

}  // namespace

ProgressPanel::ProgressPanel(Session& session)
    : session_(session),
      stage_(paragraph({}, "heading")),
      bar_(new QProgressBar),
      facts_(new QFormLayout),
      notes_(paragraph({}, "muted")) {
  stage_->setObjectName("stage");
  notes_->setParent(this);
  notes_->setContentsMargins(12, 0, 12, 12);
  notes_->setAlignment(Qt::AlignTop);
  bar_->setRange(0, 1000);
  bar_->setTextVisible(false);
  facts_->setVerticalSpacing(4);
  facts_->setHorizontalSpacing(10);
  for (const char* name : {"Position", "Rate", "Elapsed", "Time left", "Memory"}) {
    QLabel* value = paragraph({});
    value->setObjectName(name);
    facts_->addRow(plainLabel(name, "muted"), value);
  }
  QBoxLayout* layout = column(this, 12, 8);
  layout->addWidget(stage_);
  layout->addWidget(bar_);
  layout->addLayout(facts_);
  auto* back = new QPushButton("Back to the result");
  back->setObjectName(back->text());
  layout->addWidget(back);
  back->hide();
  connect(back, &QPushButton::clicked, &session, &Session::showResult);
  connect(&session, &Session::stateChanged, back, [back, &session] { back->setVisible(session.hidesResult()); });
  refresh();
}

QWidget* ProgressPanel::notes() const { return notes_; }

void ProgressPanel::refresh() {
  const std::optional<RunStatus>& status = session_.status();
  bar_->setVisible(status.has_value());
  status ? showRun(*status) : showSetUp();
}

void ProgressPanel::showRun(const RunStatus& status) {
  const bool advancing = status.state == RunState::running;
  stage_->setText(stageOf(status));
  bar_->setValue(qRound(status.progress.fraction * bar_->maximum()));
  showFact(position, status.progress.position);
  showFact(rate,
           advancing && status.rate > 0 ? format_large(status.rate) + " " + status.progress.work_unit + "/s" : "–");
  showFact(elapsed, format_duration(status.seconds_elapsed));
  showFact(timeLeft, !status.ended() && status.seconds_left ? format_duration(*status.seconds_left) : "–");
  showFact(memory, status.device_bytes > 0 ? format_bytes(status.device_bytes) : "");
  showText(notes_, {});
}

void ProgressPanel::showSetUp() {
  stage_->setText(readiness(session_));
  for (const Fact fact : {position, rate, elapsed, timeLeft}) showFact(fact, "");
  const Preview& preview = session_.preview().preview();
  showFact(memory, preview.device_bytes > 0 ? "about " + format_bytes(preview.device_bytes) : "");
  QStringList notes;
  if (!session_.showsPreview() && !session_.failure().empty()) notes << "⚠ " + toQt(session_.failure());
  for (const LogEntry& note : preview.notes)
    notes.append((note.severity == Severity::note ? "" : "⚠ ") + toQt(note.text));
  showText(notes_, notes.join("\n\n"));
}

void ProgressPanel::showFact(Fact fact, const std::string& text) {
  static_cast<QLabel*>(facts_->itemAt(fact, QFormLayout::FieldRole)->widget())->setText(toQt(text));
  facts_->setRowVisible(fact, !text.empty());
}

}  // namespace fieldscope::ui

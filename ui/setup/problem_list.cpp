#include "ui/setup/problem_list.h"

#include <QEvent>
#include <ranges>

#include "engine/case/path.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/setup/feature.h"

namespace fieldscope::ui {
namespace {

constexpr std::size_t mostShown = 5;
constexpr int longestMessage = 110;  // the form has all of it

/// "Gauges › Bridge › Position"
QString trailTo(const Case& content, const std::string& path) try {
  QStringList trail;
  std::vector<PathStep> walked;
  for (const PathStep& step : follow_path(content.schema().root, content.values(), path)) {
    walked.push_back(step);
    trail << toQt(step.record ? nameOf(content, path_text(walked)) : step.parameter->label);
  }
  return trail.join(" › ");
} catch (const InputError&) {
  return toQt(path);
}

QString entryFor(const Case& content, const Problem& problem) {
  QString message = toQt(problem.message).remove(toQt(content.file().parent_path()) + '/');
  if (message.size() > longestMessage) message = message.left(longestMessage) + "…";
  if (problem.key.empty()) return message.toHtmlEscaped();
  return QString(R"(<a href="%1" style="text-decoration: none">%2</a>: %3)")
      .arg(toQt(problem.key).toHtmlEscaped(), trailTo(content, problem.key).toHtmlEscaped(), message.toHtmlEscaped());
}

}  // namespace

ProblemList::ProblemList() {
  setObjectName("things to fix");
  setTextFormat(Qt::RichText);
  setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
  setWordWrap(true);
  setMinimumWidth(1);
  setContentsMargins(12, 0, 12, 4);
  connect(this, &QLabel::linkActivated, this, [this](const QString& path) { emit chosen(path.toStdString()); });
}

void ProblemList::list(const Case& content, const std::vector<Problem>& problems) {
  QStringList entries;
  for (const Problem& problem : problems | std::views::take(mostShown)) entries << entryFor(content, problem);
  if (problems.size() > mostShown) entries << QString("… and %1 more").arg(problems.size() - mostShown);
  for (QString& entry : entries) entry = R"(<p style="margin: 0 0 6px 0">)" + entry + "</p>";
  showText(this, entries.join(""));
}

// Links take their colour when the text is set.
void ProblemList::changeEvent(QEvent* event) {
  QLabel::changeEvent(event);
  if (event->type() != QEvent::PaletteChange) return;
  const QString entries = text();
  clear();
  setText(entries);
}

}  // namespace fieldscope::ui

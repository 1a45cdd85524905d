#include "ui/setup/form_node.h"

#include <QLabel>
#include <algorithm>
#include <utility>

#include "ui/common/strings.h"
#include "ui/common/widgets.h"

namespace fieldscope::ui {

FormNode::FormNode(Document& document, const Parameter& parameter, std::string path)
    : document_(document), parameter_(parameter), path_(std::move(path)), problemLabel_(paragraph({}, "problem")) {
  problemLabel_->setObjectName("problem of " + toQt(path_));
  problemLabel_->setParent(this);
  problemLabel_->hide();
}

void FormNode::showProblems(const std::vector<Problem>& problems) {
  QStringList lines;
  for (const Problem& problem : problems) {
    const bool own = problem.key.empty() || problem.key == path_;
    lines.append(toQt(own ? problem.message : problem.key + ": " + problem.message));
  }
  lines.removeDuplicates();
  showText(problemLabel_, lines.join('\n'));
}

std::vector<Problem> takeProblems(std::vector<Problem>& problems, const std::string& path) {
  const auto taken =
      std::ranges::stable_partition(problems, [&](const Problem& problem) { return !liesIn(problem.key, path); });
  std::vector<Problem> result(taken.begin(), taken.end());
  problems.erase(taken.begin(), taken.end());
  return result;
}

}  // namespace fieldscope::ui

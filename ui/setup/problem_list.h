#pragma once

#include <QLabel>
#include <string>
#include <vector>

#include "engine/case/case.h"

namespace fieldscope::ui {

/// Says what a case still lacks, with a link to each parameter.
class ProblemList : public QLabel {
  Q_OBJECT

 public:
  ProblemList();

  /// The problems may be those of an earlier state of `content`.
  void list(const Case& content, const std::vector<Problem>& problems);

 signals:
  void chosen(const std::string& path);

 protected:
  void changeEvent(QEvent* event) override;
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <vector>

#include "engine/case/case.h"

class QCheckBox;
class QLabel;
class QLineEdit;
class QScrollArea;

namespace fieldscope::ui {

class Document;
class FormNode;

/// The form that a solver's schema describes, with the help for the parameter that has the focus.
class CaseForm : public QWidget {
 public:
  explicit CaseForm(Document& document);

  /// Problems that only reading the data has shown. They are displayed until the next edit.
  void setDataProblems(std::vector<Problem> problems);
  /// Scrolls to a parameter and gives it the focus.
  void reveal(const std::string& path);

 private:
  /// Returns its editor, or null.
  QWidget* scrollTo(const std::string& path);
  void followSelection();
  /// Unfolds the sections around `wanted`.
  void refresh(const std::string& wanted = {});
  void explain(const QWidget* focused);

  Document& document_;
  std::vector<Problem> dataProblems_;
  FormNode* root_;
  QScrollArea* scroller_;
  QCheckBox* advanced_;
  QLineEdit* search_;
  QLabel* help_;
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "engine/case/case.h"
#include "ui/setup/form_filter.h"

class QLabel;

namespace fieldscope::ui {

class Document;

/// The part of a form that edits one parameter: a value, a group or a list.
class FormNode : public QWidget {
 public:
  FormNode(Document& document, const Parameter& parameter, std::string path);

  const Parameter& parameter() const { return parameter_; }
  const std::string& path() const { return path_; }

  /// Brings the node in line with the document. `problems` are those at or below its path.
  virtual void refresh(std::vector<Problem> problems, const FormFilter& filter) = 0;

 protected:
  Document& document() const { return document_; }
  /// Hidden while it is empty. The subclass gives it a place.
  QLabel* problemLabel() const { return problemLabel_; }
  void showProblems(const std::vector<Problem>& problems);

 private:
  Document& document_;
  const Parameter& parameter_;
  std::string path_;
  QLabel* problemLabel_;
};

/// Removes and returns the problems at or below `path`.
std::vector<Problem> takeProblems(std::vector<Problem>& problems, const std::string& path);

}  // namespace fieldscope::ui

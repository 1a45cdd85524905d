#pragma once

#include <functional>

#include "ui/setup/form_node.h"

class QToolButton;

namespace fieldscope::ui {

/// A label, an editor whose object name is the parameter's path, a unit, and what is wrong with the value.
class ValueRow : public FormNode {
 public:
  ValueRow(Document& document, const Parameter& parameter, std::string path);

  void refresh(std::vector<Problem> problems, const FormFilter& filter) override;

 private:
  QWidget* makeEditor();
  QWidget* makeCheckBox();
  QWidget* makeChoiceBox();
  QWidget* makeLineEdit();
  void addDrawButton(QLayout& entry);
  void followSketch();
  void browse();
  std::vector<std::filesystem::path> files() const;
  void countFiles();
  void set(const Value& value);

  std::function<void()> showValue_;
  QWidget* editor_;
  QLabel* note_;  ///< the unit, or the number of files
  QToolButton* draw_ = nullptr;
  bool drawable_ = false;
};

}  // namespace fieldscope::ui

#pragma once

#include <functional>
#include <set>
#include <vector>

#include "ui/setup/form_node.h"

class QBoxLayout;
class QPushButton;

namespace fieldscope::ui {

/// A node with a heading that folds it. What it holds is built only when it is first unfolded, as a list may be long.
class Section : public FormNode {
 public:
  Section(Document& document, const Parameter& parameter, std::string path);

  void setTitle(const QString& title);
  void setFolded(bool folded);
  void setOpensForSearch(bool opens) { opensForSearch_ = opens; }
  /// Adds a button at the right of the heading.
  void addButton(const QString& icon, const QString& tip, const QString& name, const std::function<void()>& perform);

  void refresh(std::vector<Problem> problems, const FormFilter& filter) override;

 protected:
  /// Refreshes what the section holds, which takes its own problems out of `problems`.
  virtual void refreshBody(std::vector<Problem>& problems, const FormFilter& filter) = 0;
  QBoxLayout* body() const;

 private:
  void showFolded(bool folded);

  QPushButton* fold_;
  QBoxLayout* heading_;
  QWidget* body_;
  FormFilter filter_;
  bool folded_ = false;
  bool opensForSearch_ = true;
  std::vector<Problem> problems_;
};

/// The members of a group, of one record of a list, or of the whole case if the path is empty.
class GroupSection : public Section {
 public:
  using Section::Section;

 private:
  void refreshBody(std::vector<Problem>& problems, const FormFilter& filter) override;

  std::vector<FormNode*> members_;
  QLabel* absent_ = nullptr;            ///< what a search found that cannot be shown
  std::set<const FormNode*> revealed_;  ///< advanced members that must stay in sight while they are edited
};

/// The records of a list, with buttons that add and remove them.
class ListSection : public Section {
 public:
  ListSection(Document& document, const Parameter& parameter, std::string path);

  void refresh(std::vector<Problem> problems, const FormFilter& filter) override;

 private:
  void refreshBody(std::vector<Problem>& problems, const FormFilter& filter) override;
  const Value::List& records() const;
  void appendRecord();
  void addRecordSection();

  std::vector<GroupSection*> sections_;
};

}  // namespace fieldscope::ui

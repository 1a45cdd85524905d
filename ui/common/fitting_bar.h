#pragma once

#include <QToolBar>

namespace fieldscope::ui {

/// A tool bar that leaves out as many of its buttons' names as it takes to fit. Actions of high priority keep theirs
/// longest, and those of low priority never show one.
class FittingBar : public QToolBar {
 public:
  FittingBar() { setToolButtonStyle(Qt::ToolButtonTextBesideIcon); }

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void actionEvent(QActionEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  void fitLater();
  void fitWidth();

  bool fitDue_ = false;
};

}  // namespace fieldscope::ui

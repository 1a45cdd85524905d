#pragma once

#include <QToolBar>

class QCheckBox;
class QDoubleSpinBox;

namespace fieldscope::ui {

class View;

/// The controls of a view's camera.
class ViewBar : public QToolBar {
 public:
  explicit ViewBar(View& view);

 private:
  void addProjections();
  void addExaggeration();
  void refresh();

  View& view_;
  QAction* top_ = nullptr;
  QAction* perspective_ = nullptr;
  QAction* projectionsEnd_ = nullptr;
  QAction* smooth_ = nullptr;
  QAction* heightControls_ = nullptr;
  QDoubleSpinBox* exaggeration_;
  QCheckBox* automatic_;
};

}  // namespace fieldscope::ui

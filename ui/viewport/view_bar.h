#pragma once

#include <QToolBar>

class QCheckBox;
class QDoubleSpinBox;

namespace fieldscope::ui {

class Sketch;
class View;

/// The controls of a view's camera.
class ViewBar : public QToolBar {
 public:
  explicit ViewBar(View& view);

  /// Adds the switch for drawing a section. `sketch` must outlive the bar.
  void offerSections(Sketch& sketch);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void addProjections();
  void addExaggeration();
  void refresh();
  /// Leaves out the buttons' names where the controls would not fit.
  void fitWidth();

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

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

  /// Adds the switches for probes, profiles, sections and the histogram. `sketch` must outlive the bar.
  void offerInstruments(Sketch& sketch);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void actionEvent(QActionEvent* event) override;

 private:
  void addProjections();
  void addExaggeration();
  void refresh();
  /// Leaves out as many of the buttons' names as it takes for the controls to fit.
  void fitWidth();

  View& view_;
  QAction* top_ = nullptr;
  QAction* perspective_ = nullptr;
  QAction* projectionsEnd_ = nullptr;
  QAction* smooth_ = nullptr;
  QAction* axes_ = nullptr;
  QAction* heightControls_ = nullptr;
  QDoubleSpinBox* exaggeration_;
  QCheckBox* automatic_;
  bool fitDue_ = false;
};

}  // namespace fieldscope::ui

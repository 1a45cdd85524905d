#pragma once

#include "ui/common/fitting_bar.h"

class QCheckBox;
class QDoubleSpinBox;

namespace fieldscope::ui {

class Sketch;
class View;

/// The controls of a view's camera.
class ViewBar : public FittingBar {
 public:
  explicit ViewBar(View& view);

  /// Adds the switches for probes, profiles, sections and the histogram. `sketch` must outlive the bar.
  void offerInstruments(Sketch& sketch);

 private:
  void addProjections();
  void addExaggeration();
  void refresh();

  View& view_;
  QAction* top_ = nullptr;
  QAction* perspective_ = nullptr;
  QAction* projectionsEnd_ = nullptr;
  QAction* smooth_ = nullptr;
  QAction* axes_ = nullptr;
  QAction* heightControls_ = nullptr;
  QDoubleSpinBox* exaggeration_;
  QCheckBox* automatic_;
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <string>

#include "engine/run/volume/drawing.h"
#include "ui/common/ticks.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;

namespace fieldscope::ui {

class Viewport;
struct LayerStyle;
struct PictureLayer;

/// Chooses the form of a volume or of arrows: the look, the plane, the level, and the arrows' length and density.
class LatticeEditor : public QWidget {
 public:
  LatticeEditor(Viewport& viewport, const Layer& layer);

 private:
  QWidget* makeLook();
  QWidget* makeFactor(const QString& name, double ArrowStyle::* factor);
  QWidget* makePlane();
  QWidget* makePosition();
  QWidget* makeLevel();

  void restyle(const std::function<void(LayerStyle&)>& edit);
  void chooseLevel(std::optional<double> level);
  void followPicture();
  void followLevel(const PictureLayer& shown);

  Viewport& viewport_;
  std::string layer_;
  bool arrows_;
  QComboBox* look_;
  QComboBox* plane_;
  QSlider* position_;
  QLabel* coordinate_;
  QSlider* levelSlider_;
  QLineEdit* level_;
  QCheckBox* automatic_;
  Interval levels_;  ///< at the ends of their slider
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <functional>
#include <span>
#include <string>

#include "engine/run/scene.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace fieldscope::ui {

class Viewport;
struct LayerStyle;

/// Chooses the field, the colour map and the range of one layer.
class ColouringEditor : public QWidget {
 public:
  ColouringEditor(Viewport& viewport, std::string layer, std::span<const Field> fields);

 private:
  void chooseField();
  void chooseColourMap(int index);
  void chooseScale(int index);
  void chooseRange();
  void restyleShownField(const std::function<void(LayerStyle&)>& edit);
  void followPicture();

  Viewport& viewport_;
  std::string layer_;
  QComboBox* field_;
  QComboBox* colourMap_;
  QComboBox* scale_;
  QCheckBox* trimmed_;
  QCheckBox* automatic_;
  QLineEdit* min_;
  QLineEdit* max_;
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "engine/run/scene.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace fieldscope::ui {

class Viewport;

/// Chooses the field, the colour map and the range of one mesh layer.
class ColouringEditor : public QWidget {
 public:
  ColouringEditor(Viewport& viewport, std::string layer, const std::vector<Field>& fields);

 private:
  void chooseField();
  void chooseColourMap(int index);
  void chooseRange();
  void followPicture();

  Viewport& viewport_;
  std::string layer_;
  QComboBox* field_;
  QComboBox* colourMap_;
  QCheckBox* automatic_;
  QLineEdit* min_;
  QLineEdit* max_;
};

}  // namespace fieldscope::ui

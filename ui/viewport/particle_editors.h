#pragma once

#include <QWidget>
#include <string>

#include "engine/run/scene.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace fieldscope::ui {

class View;
class Viewport;

/// Switches a layer's filter on and off, and sets its threshold.
class FilterEditor : public QWidget {
 public:
  FilterEditor(View& view, const std::string& layer, const ParticleLayer::Filter& filter);
};

/// Chooses the multiple of their displacements that all particles of the scene are moved by.
class DeformationEditor : public QWidget {
 public:
  explicit DeformationEditor(Viewport& viewport);

 private:
  void chooseMode(int index);
  void typeFactor(const QString& text);
  void followPicture();

  Viewport& viewport_;
  QComboBox* mode_;
  QLineEdit* factor_;
};

}  // namespace fieldscope::ui

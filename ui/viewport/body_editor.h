#pragma once

#include <QWidget>
#include <string>

#include "engine/run/scene.h"

class QLabel;
class QSlider;

namespace fieldscope::ui {

class Viewport;

/// Chooses the stratum of a mesh layer while it shows a layered field, and switches its current arrows.
class BodyEditor : public QWidget {
 public:
  BodyEditor(Viewport& viewport, std::string layer, const MeshLayer& content);

 private:
  void followPicture();

  Viewport& viewport_;
  std::string layer_;
  QLabel* name_;
  QSlider* stratum_;
};

}  // namespace fieldscope::ui

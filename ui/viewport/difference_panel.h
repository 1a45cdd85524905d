#pragma once

#include <QWidget>
#include <vector>

#include "engine/run/scene.h"

namespace fieldscope::ui {

class Viewport;

/// Chooses the colours and the range of each difference that a viewport shows. It hides while there is none.
class DifferencePanel : public QWidget {
 public:
  explicit DifferencePanel(Viewport& viewport);

 private:
  void followPicture();

  Viewport& viewport_;
  QWidget* editors_;
  std::vector<Field> listed_;  ///< that `editors_` was built for
};

}  // namespace fieldscope::ui

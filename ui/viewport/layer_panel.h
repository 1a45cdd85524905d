#pragma once

#include <QWidget>

namespace fieldscope::ui {

class Viewport;

/// Lists the layers of a viewport's scene from the top down, with the controls of each.
class LayerPanel : public QWidget {
 public:
  explicit LayerPanel(Viewport& viewport);

 private:
  void rebuild();

  Viewport& viewport_;
  QWidget* list_;
  QStringList listed_;  ///< the layers and fields that `list_` was built for
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>

namespace fieldscope::ui {

class View;

/// Chooses the plane that cuts away a part of the view's scene, which `is_rendered`.
class ClipEditor : public QWidget {
 public:
  explicit ClipEditor(View& view);
};

}  // namespace fieldscope::ui

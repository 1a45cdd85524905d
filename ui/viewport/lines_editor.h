#pragma once

#include <QWidget>
#include <string>

class QCheckBox;
class QLineEdit;

namespace fieldscope::ui {

class Viewport;

/// Switches the contours and the streamlines of a layer, where it can have them.
class LinesEditor : public QWidget {
 public:
  LinesEditor(Viewport& viewport, std::string layer);

 private:
  void typeStep(const QString& text);
  void followPicture();

  Viewport& viewport_;
  std::string layer_;
  QCheckBox* contours_;
  QLineEdit* step_;
  QCheckBox* streamlines_;
};

}  // namespace fieldscope::ui

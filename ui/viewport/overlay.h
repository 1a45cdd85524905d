#pragma once

#include <QPixmap>
#include <QWidget>

namespace fieldscope::ui {

class View;
struct Picture;

/// A clear sheet over the canvas, which carries the annotations.
class Overlay : public QWidget {
 public:
  Overlay(const View& view, const Picture& picture, QWidget* parent);

  /// Puts another sheet over the set-up, but under the caption and the legends.
  void addSheet(QWidget* sheet);
  void setPlaceholder(const QString& text);
  void followPicture();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  const View& view_;
  const Picture& picture_;
  QWidget* legends_;
  QString placeholder_;
  QPixmap setUp_;  ///< kept from frame to frame, as there may be many lines and labels
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <optional>
#include <vector>

#include "ui/setup/feature.h"

class QKeyEvent;
class QMouseEvent;

namespace fieldscope::ui {

class Document;
class Handles;
class View;

/// A clear sheet that shows the features of a case from above, and lets the mouse select, move and reshape them.
/// Anywhere else the mouse still moves the camera.
class HandlePad : public QWidget {
 public:
  HandlePad(Document& document, View& view, QWidget* canvas);

 protected:
  bool eventFilter(QObject* canvas, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  /// What of a feature lies under the pointer.
  struct Grip {
    enum class Part { handle, side, inside };
    std::size_t feature;
    Part part;
    std::size_t index = 0;  ///< of the handle, or of the corner at which the side begins
    bool operator==(const Grip&) const = default;
  };

  struct Drag {
    Grip grip;
    QPointF from;
    bool moved = false;  ///< further than a click may slip
    Feature feature;     ///< as it would be if it were dropped now
  };

  bool active() const;
  void placeFeatures();
  std::optional<Grip> gripAt(QPointF pixel) const;
  std::optional<Point> placeUnder(QPointF pixel) const;
  void hover(std::optional<Grip> grip);

  /// These return whether the canvas must not get the event.
  bool takePress(const QMouseEvent& event);
  bool takeMove(const QMouseEvent& event);
  bool takeRelease();
  bool takeDoubleClick(QPointF pixel);
  bool takeKey(const QKeyEvent& event);
  void dragTo(Drag& drag, QPointF pixel) const;
  void toggleCorner(const Grip& grip, QPointF pixel);
  void showMenu(const Grip& grip, QPointF pixel);

  Document& document_;
  Handles& handles_;
  View& view_;
  QWidget* canvas_;
  QCursor usualCursor_;
  std::vector<Feature> placed_;  ///< the document's, in the coordinates of the scene
  std::optional<Grip> hovered_;
  std::optional<Drag> drag_;
};

}  // namespace fieldscope::ui

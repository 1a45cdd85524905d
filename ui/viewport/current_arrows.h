#pragma once

#include <QPointF>
#include <array>
#include <string>
#include <vector>

#include "engine/run/sampler.h"
#include "ui/common/ticks.h"

class QPainter;

namespace fieldscope::ui {

class Camera;

/// Turns speeds into lengths on the screen. It changes seldom, so that an arrow's length changes with its speed.
class ArrowScale {
 public:
  /// Takes in the currents of a picture.
  void follow(const std::vector<Current>& currents);
  /// Lets the fastest currents so far count for less, as a frame passes.
  void age();
  /// Lets them count for nothing.
  void forget() { peak_ = 0; }

  /// In pixels.
  double lengthOf(double speed) const;
  /// A round speed, for the key.
  double reference() const;

 private:
  double peak_ = 0;
  double fullSpeed_ = 0;  ///< of an arrow that almost reaches its neighbour
};

/// The arrows over one layer.
struct CurrentArrows {
  std::array<std::string, 2> components;
  ArrowScale scale;
  std::vector<Current> currents;
};

/// Through staggered rows of pixels, which move along when the scene is panned.
std::vector<Sightline> arrowSightlines(const Camera& camera, const Box& bounds, Interval heights);

/// Light with a dark edge, to be seen on any colour. `angle` is in degrees anticlockwise from the right.
void paintArrow(QPainter& painter, QPointF centre, double angle, double length);
void paintArrows(QPainter& painter, const CurrentArrows& arrows, const Camera& camera);

}  // namespace fieldscope::ui

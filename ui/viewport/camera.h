#pragma once

#include <QPointF>
#include <QRectF>
#include <QSizeF>
#include <optional>

#include "engine/run/volume/drawing.h"
#include "ui/common/ticks.h"

namespace fieldscope::ui {

/// Where a camera stands, whatever the size of its screen.
struct Viewpoint {
  bool inDepth = false;  ///< it is of a scene with a depth
  bool perspective = false;
  bool fitted = true;  ///< so that the focus and the height do not count
  Point3 focus;
  double height = 1;  ///< of what is seen at the focus
  double azimuth = 0;
  double elevation = 0;
  std::optional<double> exaggeration;

  bool operator==(const Viewpoint&) const = default;
};

/// Looks at a scene straight down, or in perspective. Pixels are Qt's logical ones, counted from the top left.
/// Places are in the scene's own coordinates, and lengths in its units of x. In perspective it turns about z, or
/// about y if the scene has a depth.
class Camera {
 public:
  static constexpr double viewAngle = 30;  ///< degrees from bottom to top, in perspective

  bool operator==(const Camera&) const = default;

  void setScreenSize(QSizeF size);
  void setScene(const Scene& scene);
  /// Those of a scene without a depth.
  void setHeights(Interval heights);
  void setPerspective(bool perspective);
  /// Without a factor, one is chosen that makes the relief plain to see.
  void setExaggeration(std::optional<double> factor);

  /// Whether a map has axes. From above they take room along two sides.
  void setFramed(bool framed);
  /// Whether a map leaves bands free above and below, as it does in a figure.
  void setBanded(bool banded);

  Viewpoint viewpoint() const;
  /// Returns false and stays if the viewpoint is of another kind of scene, or far from this one.
  bool take(const Viewpoint& viewpoint);
  /// The same view in a figure, with as much of the scene from bottom to top. A map leaves bands free above and below.
  Camera inFigure(QSizeF size) const;

  /// Shows the whole scene, and keeps doing so until the next pan or zoom.
  void fit();
  /// Moves the ground under one pixel to another.
  void pan(QPointF from, QPointF to);
  /// Magnifies, keeping the ground under `pixel` in place.
  void zoom(double factor, QPointF pixel);
  void orbit(double degreesAround, double degreesUp);

  QSizeF screenSize() const { return size_; }
  bool framed() const { return framed_; }
  /// Whether the caption and the legends have bands of their own.
  bool banded() const { return banded_ && showsFlatMap(); }
  /// The screen, less the bands and what a map's axes take.
  QRectF room() const;
  Interval heights() const { return heights_; }
  double yScale() const { return yScale_; }
  bool perspective() const { return perspective_; }
  bool exaggeratesAutomatically() const { return !exaggeration_; }
  double exaggeration() const;
  double automaticExaggeration() const;
  /// The factor that makes a difference in height of `relief` plain to see.
  double exaggerationFor(double relief) const;
  /// The length of a pixel at the focus.
  double scale() const { return scale_; }
  /// How many decimals of a coordinate tell neighbouring pixels apart.
  int decimals() const;
  /// No part of the scene lies further from the focus.
  double reach() const;
  /// In a space where y is already scaled, and heights exaggerated.
  Pose pose() const;

  /// Nothing for a point behind the camera.
  std::optional<QPointF> project(Point3 point) const;
  /// Where the line of sight through a pixel is at `height`.
  Point groundUnder(QPointF pixel, double height) const;
  /// The line of sight through a pixel, from the greater of two heights down to the lesser.
  Sightline sightline(QPointF pixel, Interval heights) const;
  /// The part of the scene in view, with `density` samples along a pixel. From above they lie on the screen's own.
  PixelGrid visibleGrid(double density) const;

 private:
  double middleHeight() const { return (heights_.min + heights_.max) / 2; }
  bool showsFlatMap() const { return !perspective_ && !rendered_; }
  double extent() const;
  /// These work in the space of the pose, as the members do.
  std::optional<QPointF> projectScaled(Point3 point) const;
  /// Its height is not exaggerated.
  Point3 scaledUnder(QPointF pixel, double height) const;
  /// What a pan or a zoom holds on to: the ground, or in a scene with a depth the plane of the focus.
  Point3 heldUnder(QPointF pixel) const;
  PixelGrid scaledGrid(double density) const;

  void keepFitted();

  QSizeF size_{640, 480};
  Box bounds_{{0, 0}, {1, 1}};
  double yScale_ = 1;
  Interval heights_{0, 0};
  std::optional<double> exaggeration_;
  Point3 focus_;  ///< its z counts from the middle height
  double scale_ = 1;
  double azimuth_ = -20;  ///< degrees anticlockwise from looking north, or from looking down z
  double elevation_ = 44;
  bool hasDepth_ = false;
  bool hasHeights_ = false;
  bool rendered_ = false;  ///< by casting rays, and within axes
  bool perspective_ = false;
  bool framed_ = false;
  bool banded_ = false;
  bool fitted_ = true;
};

}  // namespace fieldscope::ui

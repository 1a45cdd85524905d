#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/case/case.h"

// A feature is a parameter of kind point, line or shape, or else a place: a list of two or three numbers in metres.
// Places named min and max make a rectangle, and one beside a radius makes a circle.
namespace fieldscope::ui {

/// Something in a case that has a position, as seen from above and in the case's coordinates.
struct Feature {
  enum class Form { point, line, polygon, rectangle, circle };

  std::string path;  ///< of its first parameter
  Form form = Form::point;
  std::vector<Point> corners;  ///< all four of a rectangle, and the centre of a circle
  double radius = 0;

  bool operator==(const Feature&) const = default;
  bool closed() const { return form != Form::point && form != Form::line; }
  /// Whether corners can be added and removed.
  bool freeForm() const { return form == Form::line || form == Form::polygon; }
  /// Whether it has an extent in each direction in which it needs one.
  bool sound() const;

  void moveBy(Point shift);
  /// A rectangle stays one.
  void moveCorner(std::size_t corner, Point place);
};

/// How many clicks it takes to draw one.
std::size_t fewestClicks(Feature::Form form);
std::vector<Point> rectangleBetween(Point first, Point second);

/// Whether it is of a kind that has a form.
bool mayBeDrawn(const Parameter& parameter);
/// The form in which a parameter that applies is usually drawn, or none if it cannot be drawn from above.
std::optional<Feature::Form> formOf(const Case& content, const std::string& path);

/// Those that are written out in the case, and not in a file, and that belong to what its `view` shows.
std::vector<Feature> featuresOf(const Case& content);
/// That of the record which holds a parameter, such as "Bridge" or "Mask 2", or else the parameter's own.
std::string nameOf(const Case& content, const std::string& path);

/// A place keeps its z. A point or a centre that has none gets `z`.
void place(Case& content, const Feature& feature, std::optional<double> z = {});
/// Takes its record along, if that is nothing without it.
void erase(Case& content, const Feature& feature);

/// The keys that a record shares with the case's `view`, such as a camera's number, say which picture it belongs to.
/// These make the view show a record's picture, and put a record into the picture that is shown.
void turnViewTo(Case& content, const std::string& path);
void putInView(Case& content, const std::string& path);

}  // namespace fieldscope::ui

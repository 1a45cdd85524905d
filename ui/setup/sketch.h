#pragma once

#include <QObject>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ui/setup/feature.h"

namespace fieldscope::ui {

class Document;

/// A feature that is being drawn for a parameter. It enters the case only when it is finished.
class Sketch : public QObject {
  Q_OBJECT

 public:
  /// Adds a record to a case, and returns the path of the parameter in it that is to be drawn.
  using Addition = std::function<std::string(Case&)>;

  explicit Sketch(Document& document) : document_(document) {}

  Document& document() const { return document_; }

  /// Whether there is a view whose places can be written into the case.
  bool possible() const { return possible_; }
  /// Whether the view can take the clicks of the present drawing. Any can, of one that is not for the case.
  bool takesClicks() const { return possible_ || !forCase_; }
  /// `z` is for new places in a scene with a depth.
  void setPossible(bool possible, std::optional<double> z = {});

  /// The parameter that is being drawn, or null.
  const Parameter* parameter() const { return parameter_; }
  bool isFor(const std::string& path) const { return parameter_ && path == drawn_.path; }
  Feature::Form form() const { return drawn_.form; }
  /// The clicks so far.
  const std::vector<Point>& corners() const { return drawn_.corners; }
  /// How many more it takes to finish.
  std::size_t missing() const;

  /// Whether the record can be drawn in the present view, or in the one that beginning it would bring up.
  bool canBegin(const Addition& addition) const;
  void begin(const std::string& path);
  /// For a new record, which is added in the same edit.
  void begin(const Addition& addition, Feature::Form form);
  /// For something that is not in the case: `take` gets the corners. `parameter` must outlive the drawing.
  void begin(const Parameter& parameter, std::function<void(std::vector<Point>)> take);
  /// A point and a rectangle are finished by their last corner.
  void add(Point corner);
  /// Finishes a circle that has its centre.
  void addRadius(double radius);
  void removeLast();
  /// Does nothing while corners are missing.
  void finish();
  void cancel();

 signals:
  void changed();

 private:
  void start(const Parameter& parameter, Feature blank, std::function<void(Feature)> take);
  void enter(const Addition& addition, Feature feature);
  void turnViewLike(const Case& turned);

  Document& document_;
  const Parameter* parameter_ = nullptr;
  Feature drawn_;
  std::function<void(Feature)> take_;
  std::optional<double> z_;
  bool possible_ = false;
  bool forCase_ = true;
};

}  // namespace fieldscope::ui

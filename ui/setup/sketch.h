#pragma once

#include <QObject>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/case/parameter.h"

namespace fieldscope::ui {

class Document;

/// A point, a line or a polygon that is being drawn for a parameter. It enters the case only when it is finished.
class Sketch : public QObject {
  Q_OBJECT

 public:
  explicit Sketch(Document& document) : document_(document) {}

  static bool canDraw(ParameterKind kind);

  /// Whether there is a view whose places can be written into the case.
  bool possible() const { return possible_; }
  void setPossible(bool possible);

  /// The parameter that is being drawn, or null.
  const Parameter* parameter() const { return parameter_; }
  bool isFor(const std::string& path) const { return parameter_ && !take_ && path == path_; }
  const std::vector<Point>& corners() const { return corners_; }
  /// How many more corners it takes to finish.
  std::size_t missing() const;

  void begin(const std::string& path);
  /// For something that is not in the case: `take` gets the corners. `parameter` must outlive the drawing.
  void begin(const Parameter& parameter, std::function<void(std::vector<Point>)> take);
  /// A point is finished by its one corner.
  void add(Point corner);
  void removeLast();
  /// Does nothing while corners are missing.
  void finish();
  void cancel();

 signals:
  void changed();

 private:
  Document& document_;
  const Parameter* parameter_ = nullptr;
  std::string path_;
  std::function<void(std::vector<Point>)> take_;
  std::vector<Point> corners_;
  bool possible_ = false;
};

}  // namespace fieldscope::ui

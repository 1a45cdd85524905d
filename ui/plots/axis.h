#pragma once

#include <QString>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/common/units.h"

namespace fieldscope::ui {

/// One axis of a plot, linear or logarithmic.
class Axis {
 public:
  /// Spans those of `series` that it can show. A unit that ends the label in brackets may get a prefix.
  /// A linear axis may be given its `range` instead.
  Axis(const std::string& label, bool logarithmic, const std::vector<std::span<const double>>& series,
       std::optional<Interval> range = {});

  QString title() const;
  /// 0 at its start and 1 at its end. Not finite for a value that it cannot show.
  double fraction(double value) const { return range_.fraction(placeOf(value)); }
  /// The inverse of `fraction`.
  double valueAt(double fraction) const;
  /// At most `limit` of them have labels.
  std::vector<Tick> ticks(int limit) const;
  /// "12.5 µs"
  QString describe(double value, int digits) const;

 private:
  double placeOf(double value) const;

  std::string name_;
  bool logarithmic_;
  Interval range_;  ///< of the logarithms, if it is logarithmic
  HandyUnit unit_;
};

}  // namespace fieldscope::ui

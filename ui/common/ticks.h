#pragma once

#include <QString>
#include <vector>

namespace fieldscope::ui {

/// The values that an axis or a colour map spans.
struct Interval {
  double min = 0;
  double max = 1;

  bool operator==(const Interval&) const = default;
  double span() const { return max - min; }
  /// 0 at `min`, 1 at `max`.
  double fraction(double value) const { return (value - min) / span(); }
};

/// Widens an interval a little, to round ends. The result has a positive span, even if `values` is empty or one value.
Interval roundedOutwards(Interval values);

struct Tick {
  double value;
  QString label;
};

/// Round values within an interval, at most `limit` steps apart from first to last.
std::vector<Tick> ticksWithin(Interval interval, int limit);
/// For a logarithmic axis between two whole powers of ten: at most `limit` labelled ones, and bare ones between.
std::vector<Tick> decadeTicks(Interval exponents, int limit);

/// "0.25" or "2.5×10⁻⁷", with at most `digits` digits.
QString numberText(double value, int digits);

}  // namespace fieldscope::ui

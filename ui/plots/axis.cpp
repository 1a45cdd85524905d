#include "ui/plots/axis.h"

#include <algorithm>
#include <cmath>

#include "ui/common/strings.h"

namespace fieldscope::ui {

Axis::Axis(const std::string& label, bool logarithmic, const std::vector<std::span<const double>>& series,
           std::optional<Interval> range)
    : name_(label), logarithmic_(logarithmic), range_{INFINITY, -INFINITY} {
  if (const std::size_t bracket = label.rfind(" ("); bracket != std::string::npos && label.ends_with(')')) {
    name_ = label.substr(0, bracket);
    unit_.name = label.substr(bracket + 2, label.size() - bracket - 3);
  }
  for (const std::span values : series) {
    for (const double value : values) {
      const double place = placeOf(value);
      if (std::isfinite(place)) range_ = {std::min(range_.min, place), std::max(range_.max, place)};
    }
  }
  if (!logarithmic) {
    range_ = range.value_or(roundedOutwards(range_));
    unit_ = handyUnit(unit_.name, range_);
  } else if (range_.span() >= 0) {
    range_ = {std::floor(range_.min), std::max(std::ceil(range_.max), std::floor(range_.min) + 1)};
  } else {
    range_ = {};
  }
}

QString Axis::title() const { return titled(name_, unit_.name); }

std::vector<Tick> Axis::ticks(int limit) const {
  return logarithmic_ ? decadeTicks(range_, limit) : unit_.ticksWithin(range_, limit);
}

double Axis::valueAt(double fraction) const {
  const double place = std::lerp(range_.min, range_.max, fraction);
  return logarithmic_ ? std::pow(10.0, place) : place;
}

QString Axis::describe(double value, int digits) const {
  return withUnit(numberText(value / unit_.size, digits), unit_.name);
}

double Axis::placeOf(double value) const { return logarithmic_ ? std::log10(value) : value; }

}  // namespace fieldscope::ui

#include "ui/common/ticks.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"

namespace fieldscope::ui {
namespace {

constexpr double slack = 1e-4;  // of a step: round-off must not add or drop a tick

QString tickLabel(double value, double step, double largest) {
  const int lastDigit = static_cast<int>(std::floor(std::log10(step) + slack));
  if (largest < 1e7 && largest >= 1e-3) return QString::number(value, 'f', std::max(0, -lastDigit));
  return QString::number(value, 'g', static_cast<int>(std::floor(std::log10(largest))) - lastDigit + 1);
}

}  // namespace

Interval roundedOutwards(Interval values) {
  if (!std::isfinite(values.span()) || values.span() < 0) return {};
  const double size = std::max(std::abs(values.min), std::abs(values.max));
  if (size < 1e-30) return {};
  if (values.span() <= 1e-6 * size) values = {values.min - 0.1 * size, values.max + 0.1 * size};
  const double step = round_down_nicely(values.span() / 5);
  return {std::floor(values.min / step + slack) * step, std::ceil(values.max / step - slack) * step};
}

std::vector<Tick> ticksWithin(Interval interval, int limit) {
  const double least = interval.span() / std::max(limit, 1);
  double step = round_down_nicely(least);
  if (step < least * (1 - slack)) step = round_down_nicely(2.6 * step);  // the next of 1, 2, 5, 10

  const double first = std::ceil(interval.min / step - slack);
  const double largest = std::max(std::abs(interval.min), std::abs(interval.max));
  std::vector<Tick> ticks;
  for (int i = 0; i <= limit; ++i) {
    const double value = (first + i) * step;
    if (value <= interval.max + slack * step) ticks.push_back({value, tickLabel(value, step, largest)});
  }
  return ticks;
}

}  // namespace fieldscope::ui

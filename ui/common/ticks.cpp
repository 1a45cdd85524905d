#include "ui/common/ticks.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"

namespace fieldscope::ui {
namespace {

constexpr double slack = 1e-4;  // of a step: round-off must not add or drop a tick

QString powerOfTen(int exponent) {
  const QString raised = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  QString text = exponent < 0 ? "10⁻" : "10";
  for (const QChar digit : QString::number(std::abs(exponent))) text += raised[digit.digitValue()];
  return text;
}

/// Rewrites "2.5e-07" as "2.5×10⁻⁷".
QString typeset(const QString& number) {
  const qsizetype e = number.indexOf('e');
  return e < 0 ? number : number.left(e) + "×" + powerOfTen(number.mid(e + 1).toInt());
}

QString tickLabel(double value, double step, double largest) {
  const int lastDigit = static_cast<int>(std::floor(std::log10(step) + slack));
  if (largest < 1e7 && largest >= 1e-3) return QString::number(value, 'f', std::max(0, -lastDigit));
  if (value == 0) return "0";
  // All ticks share the power of the largest.
  const int exponent = static_cast<int>(std::floor(std::log10(largest) + slack));
  return QString::number(value / std::pow(10.0, exponent), 'g', exponent - lastDigit + 1) + "×" + powerOfTen(exponent);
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

std::vector<Tick> decadeTicks(Interval exponents, int limit) {
  const int decades = qRound(exponents.span());
  const int stride = (decades + limit - 1) / limit;
  const bool plain = exponents.min >= -3 && exponents.max <= 4;
  std::vector<Tick> ticks;
  for (int exponent = qRound(exponents.min); exponent <= exponents.max; ++exponent) {
    const double power = std::pow(10.0, exponent);
    if (exponent % stride == 0) ticks.push_back({power, plain ? QString::number(power) : powerOfTen(exponent)});
    for (int digit = 2; digit < 10 && exponent < exponents.max && 2 * decades <= limit; ++digit) {
      const bool labelled = (digit == 2 || digit == 5) && 3 * decades <= limit && decades <= 2;
      const QString label =
          plain ? QString::number(digit * power) : QString::number(digit) + "×" + powerOfTen(exponent);
      ticks.push_back({digit * power, labelled ? label : QString()});
    }
  }
  return ticks;
}

QString numberText(double value, int digits) { return typeset(QString::number(value, 'g', digits)); }

}  // namespace fieldscope::ui

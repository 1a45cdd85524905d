#include "engine/run/plot.h"

#include <algorithm>
#include <cmath>

#include "engine/base/geometry.h"

namespace fieldscope {
namespace {

constexpr std::size_t most_points = 4096;

/// Places on an axis that is one long. NaN for those that cannot be drawn.
std::vector<double> as_drawn(std::vector<double> values, bool logarithmic) {
  double low = INFINITY;
  double high = -INFINITY;
  for (double& value : values) {
    if (logarithmic) value = std::log(value);
    if (!std::isfinite(value)) value = NAN;
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  for (double& value : values) value = (value - low) / (high > low ? high - low : 1);
  return values;
}

/// How much a curve changes if it skips `point`: its distance from the short cut, times the length of the way. A little
/// of the length alone spreads the points of a straight line evenly.
double loss_without(Point before, Point point, Point after) {
  const auto is_gap = [](Point place) { return std::isnan(place.x + place.y); };
  if (is_gap(point)) return is_gap(before) ? 0 : INFINITY;
  if (is_gap(before) || is_gap(after)) return INFINITY;
  const Point cut = after - before;
  const double share = cut == Point{} ? 0 : std::clamp(dot(point - before, cut) / dot(cut, cut), 0.0, 1.0);
  const double way = length(point - before) + length(after - point);
  return way * (length(point - before - cut * share) + 0.01 * way);
}

/// Of every other point, the half that the curves miss least. The ends stay.
std::vector<bool> dispensable_points(const Plot& plot) {
  const std::vector x = as_drawn(plot.x, plot.logarithmic_x);
  std::vector<std::pair<double, std::size_t>> losses;
  for (std::size_t i = 1; i + 1 < x.size(); i += 2) losses.emplace_back(0, i);
  for (const Curve& curve : plot.curves) {
    const std::vector y = as_drawn(curve.y, plot.logarithmic_y);
    for (auto& [loss, i] : losses)
      loss = std::max(loss, loss_without({x[i - 1], y[i - 1]}, {x[i], y[i]}, {x[i + 1], y[i + 1]}));
  }
  std::ranges::sort(losses);
  std::vector<bool> dispensable(x.size());
  for (std::size_t i = 0; i < losses.size() / 2; ++i) dispensable[losses[i].second] = true;
  return dispensable;
}

void drop(std::vector<double>& values, const std::vector<bool>& dropped) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!dropped[i]) values[kept++] = values[i];
  }
  values.resize(kept);
}

}  // namespace

void Plot::append(double at, std::span<const double> values) {
  if (x.size() >= most_points) {
    const std::vector<bool> dropped = dispensable_points(*this);
    drop(x, dropped);
    for (Curve& curve : curves) drop(curve.y, dropped);
  }
  x.push_back(at);
  for (std::size_t i = 0; i < curves.size(); ++i) curves[i].y.push_back(values[i]);
}

void Plot::continue_from(std::span<const Plot> stored) {
  for (const Plot& plot : stored) {
    if (plot.title == title && plot.curves.size() == curves.size()) *this = plot;
  }
}

}  // namespace fieldscope

#include "engine/run/plot.h"

namespace fieldscope {
namespace {

constexpr std::size_t most_points = 4096;

void halve(std::vector<double>& values) {
  for (std::size_t i = 0; 2 * i < values.size(); ++i) values[i] = values[2 * i];
  values.resize((values.size() + 1) / 2);
}

}  // namespace

void Plot::append(double at, std::span<const double> values) {
  // Once thinned, the plot takes points no closer than those it has.
  const bool thinned = x.size() >= most_points / 2;
  if (thinned && at - x.back() < 0.75 * (x.back() - x.front()) / static_cast<double>(x.size())) return;
  if (x.size() == most_points) {
    halve(x);
    for (Curve& curve : curves) halve(curve.y);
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

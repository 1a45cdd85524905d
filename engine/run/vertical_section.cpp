#include "engine/run/vertical_section.h"

#include <cmath>

namespace fieldscope {

double VerticalSection::distance_of(std::size_t column) const {
  return length() * (static_cast<double>(column) + 0.5) / static_cast<double>(places.size());
}

float VerticalSection::value_at(std::size_t column, double height, bool smooth) const {
  const bool inside = height >= bottom[column] && height <= top[column];
  if (!inside) return NAN;
  double within = (height - bottom[column]) / (top[column] - bottom[column]);
  std::size_t stratum = 0;
  while (stratum + 1 < shares.size() && within > shares[stratum]) within -= shares[stratum++];

  const auto in = [&](std::size_t index) { return values[index * places.size() + column]; };
  const double above_centre = within - shares[stratum] / 2;
  if (!smooth || (above_centre > 0 ? stratum + 1 == shares.size() : stratum == 0)) return in(stratum);
  const std::size_t other = above_centre > 0 ? stratum + 1 : stratum - 1;
  const double weight = 2 * std::abs(above_centre) / (shares[stratum] + shares[other]);
  return std::lerp(in(stratum), in(other), static_cast<float>(weight));
}

}  // namespace fieldscope

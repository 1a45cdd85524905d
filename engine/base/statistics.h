#pragma once

#include <algorithm>
#include <vector>

namespace fieldscope {

/// The value that has `share` of the others below it, or zero if there are none.
template <class T>
T quantile(std::vector<T> values, double share) {
  if (values.empty()) return {};
  const auto place = values.begin() + std::min(static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size())),
                                               std::ssize(values) - 1);
  std::ranges::nth_element(values, place);
  return *place;
}

template <class T>
T median(std::vector<T> values) {
  return quantile(std::move(values), 0.5);
}

}  // namespace fieldscope

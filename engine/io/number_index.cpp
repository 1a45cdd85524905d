#include "engine/io/number_index.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace fieldscope {

void NumberIndex::add(std::int64_t number, std::size_t index, const TextScanner& in) {
  if (others_.empty() && number == in_order_ + 1 && std::cmp_equal(index, in_order_)) {
    ++in_order_;
  } else if ((number >= 1 && number <= in_order_) || !others_.emplace(number, index).second) {
    in.fail(fmt::format("{} {} is defined twice", noun_, number));
  }
}

std::int32_t NumberIndex::find(std::int64_t number) const {
  if (number >= 1 && number <= in_order_) return static_cast<std::int32_t>(number - 1);
  const auto found = others_.find(number);
  return found == others_.end() ? missing : found->second;
}

std::vector<std::int32_t> NumberIndex::find_range(std::int64_t first, std::int64_t last, std::int64_t step) const {
  const bool mostly_gaps = (last - first) / step > in_order_ + std::ssize(others_);
  std::vector<std::int32_t> found;
  for (std::int64_t number = first; number <= (mostly_gaps ? std::min(last, in_order_) : last); number += step) {
    if (const std::int32_t index = find(number); index != missing) found.push_back(index);
  }
  if (!mostly_gaps) return found;
  for (const auto& [number, index] : others_) {
    if (number >= first && number <= last && (number - first) % step == 0) found.push_back(index);
  }
  return found;
}

std::int32_t NumberIndex::index_of(std::int64_t number, const TextScanner& in) const {
  const std::int32_t index = find(number);
  if (index == missing) in.fail(fmt::format("there is no {} {}", noun_, number));
  return index;
}

}  // namespace fieldscope

#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/io/text_scanner.h"

namespace fieldscope {

/// Finds nodes or elements by the numbers that a file gave them. Errors name the scanner's line.
class NumberIndex {
 public:
  static constexpr std::int32_t missing = -1;

  /// `noun` must outlive the index.
  explicit NumberIndex(std::string_view noun) : noun_(noun) {}

  void add(std::int64_t number, std::size_t index, const TextScanner& in);
  /// The index, or `missing`.
  std::int32_t find(std::int64_t number) const;
  std::int32_t index_of(std::int64_t number, const TextScanner& in) const;
  /// The indices of those of `first`, `first + step` and so on up to `last` that exist, in any order.
  std::vector<std::int32_t> find_range(std::int64_t first, std::int64_t last, std::int64_t step) const;

 private:
  std::string_view noun_;
  std::int64_t in_order_ = 0;  ///< numbers 1 to this came first and in order, and need no table
  std::unordered_map<std::int64_t, std::int32_t> others_;
};

}  // namespace fieldscope

#pragma once

#include <random>
#include <string>

namespace fieldscope::test {

/// Damages the bytes of a file at random, and in the same way for the same seed.
class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  /// With one to three changes: cuts, lost, repeated and swapped lines, extreme numbers, and stray bytes.
  std::string damaged(std::string bytes);

  std::size_t below(std::size_t count) { return count == 0 ? 0 : random_() % count; }
  template <class Items>
  auto one_of(const Items& items) {
    return items[below(items.size())];
  }

 private:
  void change(std::string& bytes);

  std::mt19937 random_;
};

}  // namespace fieldscope::test

#include "tests/faults/mutator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace fieldscope::test {
namespace {

constexpr std::array extremes{"0",     "-1",         "1",          "2",           "3",          "7",
                              "1000",  "2147483647", "2147483648", "-2147483649", "4294967297", "999999999999999",
                              "1e300", "-1e300",     "1e-320",     "nan",         "inf",        "0.5",
                              ""};
constexpr std::array<std::uint32_t, 8> extreme_words{0,          1,          0xffffffff, 0x7fffffff,
                                                     0x80000000, 0x7fc00000, 0x7ff00000, 0x10000};
constexpr std::string_view punctuation = "\"',;\t\n\r []{}()*#=.-+e$/\\:%<&";

struct Span {
  std::size_t first;
  std::size_t length;
};

Span line_around(const std::string& text, std::size_t place) {
  const std::size_t first = place == 0 ? 0 : text.rfind('\n', place - 1) + 1;
  return {first, std::min(text.find('\n', place), text.size() - 1) + 1 - first};
}

Span number_after(const std::string& text, std::size_t place) {
  const std::size_t first = std::min(text.find_first_of("0123456789", place), text.size());
  return {first, std::min(text.find_first_not_of("0123456789.", first), text.size()) - first};
}

}  // namespace

std::string Mutator::damaged(std::string bytes) {
  for (std::size_t changes = 1 + below(3); changes > 0 && !bytes.empty(); --changes) change(bytes);
  return bytes;
}

void Mutator::change(std::string& bytes) {
  // Headers, which decide most, are at the start.
  const std::size_t place = below(below(3) == 0 ? std::min<std::size_t>(bytes.size(), 300) : bytes.size());
  const Span line = line_around(bytes, place);
  const Span other = line_around(bytes, below(bytes.size()));
  const Span number = number_after(bytes, place);
  switch (below(12)) {
    case 0: bytes.resize(place); break;
    case 1: bytes.erase(line.first, line.length); break;
    case 2: bytes.insert(line.first, bytes.substr(other.first, other.length)); break;
    case 3: bytes.replace(line.first, line.length, bytes.substr(other.first, other.length)); break;
    case 4: bytes.erase(place, 1 + below(8)); break;
    case 5: bytes[place] = static_cast<char>(below(256)); break;
    case 6: bytes.insert(place, 1, one_of(punctuation)); break;
    case 7:
      bytes.insert(place, below(10) == 0 ? 100'000 : 3, below(2) == 0 ? bytes[place] : one_of(punctuation));
      break;
    case 8: {
      const std::uint32_t word = below(2) == 0 ? one_of(extreme_words) : std::byteswap(one_of(extreme_words));
      std::memcpy(&bytes[place / 4 * 4], &word, std::min(sizeof word, bytes.size() - place / 4 * 4));
      break;
    }
    default: bytes.replace(number.first, number.length, one_of(extremes));
  }
}

}  // namespace fieldscope::test

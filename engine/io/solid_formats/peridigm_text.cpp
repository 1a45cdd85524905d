#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/solid_formats/readers.h"
#include "engine/io/text_scanner.h"

namespace fieldscope {
namespace {

constexpr std::string_view separators = " \t,";

/// Skips Peridigm's comments, and rows of separators.
bool next_row(TextScanner& in) {
  while (in.next_line()) {
    const std::string_view line = in.rest_of_line();
    const std::size_t start = line.find_first_not_of(separators);
    if (start != std::string_view::npos && line[start] != '#' && line[start] != '/' && line[start] != '*') return true;
  }
  return false;
}

bool holds_a_number(TextScanner in) {
  for (std::string_view word = in.word(); !word.empty(); word = in.word()) {
    if (parse_number(word)) return true;
  }
  return false;
}

/// Calls `read()` for each row below any headings.
template <class Read>
void for_each_row(TextScanner& in, const std::filesystem::path& file, const Read& read) {
  do {
    if (!next_row(in)) throw InputError(file.string() + " has no rows of numbers");
  } while (!holds_a_number(in));
  do {
    read();
  } while (next_row(in));
}

bool ends_row(std::string_view word) { return word.empty() || word.starts_with('#'); }

SolidMesh particles_in(const std::filesystem::path& file, std::string_view text) {
  TextScanner in(file, text, separators);
  SolidMesh solid;
  const std::size_t lines = std::ranges::count(text, '\n') + 1;
  solid.centroids.reserve(lines);
  solid.sizes.reserve(lines);
  std::map<std::int64_t, std::vector<std::int32_t>> blocks;
  for_each_row(in, file, [&] {
    solid.centroids.push_back({in.number("x"), in.number("y"), in.number("z")});
    blocks[in.integer("a block number")].push_back(static_cast<std::int32_t>(solid.sizes.size()));
    solid.sizes.push_back(in.number("a volume"));
    if (!ends_row(in.word())) in.fail("expected only x, y, z, block and volume, with decimal points");
    if (solid.sizes.back() <= 0) in.fail("the volume must be positive");
  });
  solid.nodes = solid.sizes.size();
  for (auto& [number, elements] : blocks) solid.sets.push_back({fmt::format("block_{}", number), std::move(elements)});
  return solid;
}

}  // namespace

SolidMesh read_peridigm_text(const std::filesystem::path& file) { return particles_in(file, read_text(file)); }

bool begins_like_peridigm_text(const std::filesystem::path& file) {
  constexpr std::size_t sample_bytes = 1 << 14;
  const std::string start = read_text(file, sample_bytes);
  const std::size_t whole_lines = file_size(file) > sample_bytes ? start.find_last_of("\r\n") : start.size();
  return particles_in(file, start.substr(0, whole_lines)).nodes > 0;
}

std::vector<std::int32_t> read_element_numbers(const std::filesystem::path& file, std::size_t elements) {
  const std::string text = read_text(file);
  TextScanner in(file, text, separators);
  std::vector<std::int32_t> indices;
  for_each_row(in, file, [&] {
    for (std::string_view word = in.word(); !ends_row(word); word = in.word()) {
      const std::int64_t number = in.as_integer(word, "the number of a point");
      if (number < 1 || std::cmp_greater(number, elements))
        in.fail(fmt::format("there is no point {}; those of the mesh run from 1 to {}", number, elements));
      indices.push_back(static_cast<std::int32_t>(number - 1));
    }
  });
  return rising_once_each(std::move(indices));
}

}  // namespace fieldscope

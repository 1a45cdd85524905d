#include "engine/io/text_scanner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/decimal_mark.h"

namespace fieldscope {

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

TextScanner::TextScanner(std::filesystem::path file, std::string_view text, std::string_view separators)
    : file_(std::move(file)), text_(text), separators_(separators) {}

bool TextScanner::next_line() {
  line_ = {};
  while (line_.empty() && !text_.empty()) {
    line_ = trimmed(take_line(text_));
    ++line_number_;
  }
  return !line_.empty();
}

void TextScanner::expect_line(std::string_view what) {
  if (!next_line()) fail(fmt::format("the file ends where {} should follow", what));
}

std::string_view TextScanner::rest_of_line() const { return trimmed(line_); }

std::string_view TextScanner::word() {
  const auto separates = [&](char c) { return std::ranges::find(separators_, c) != separators_.end(); };
  const auto* const first = std::ranges::find_if_not(line_, separates);
  const auto* const last = std::find_if(first, line_.end(), separates);
  line_ = {last, line_.end()};
  return {first, last};
}

char TextScanner::next_proven_mark() const {
  TextScanner ahead = *this;
  do {
    for (std::string_view next = ahead.word(); !next.empty(); next = ahead.word()) {
      if (next.contains(',') && proven_decimal_mark(next) != 0) return proven_decimal_mark(next);
    }
  } while (ahead.next_line());
  return 0;
}

double TextScanner::as_number(std::string_view found, std::string_view what) const {
  const std::string_view number = found.substr(0, found.find('!'));  // a comment may follow directly
  std::optional<double> value = parse_number(number);
  if (!value && is_number(number)) {
    if (mark_ == 0) mark_ = proven_decimal_mark(number);
    if (mark_ == 0) mark_ = next_proven_mark();
    if (mark_ == 0) fail(doubt_about_mark(number));
    value = parse_with_mark(number, mark_);
  }
  if (!value)
    fail(fmt::format("expected {}, but found {}", what, found.empty() ? "nothing" : fmt::format("'{:.40}'", found)));
  return *value;
}

std::int64_t TextScanner::as_integer(std::string_view found, std::string_view what) const {
  const double value = as_number(found, what);
  if (value != std::trunc(value) || std::abs(value) > 1e15) fail(fmt::format("expected {}, but found {}", what, value));
  return static_cast<std::int64_t>(value);
}

std::size_t TextScanner::count(std::string_view what) {
  const std::int64_t value = integer(what);
  if (value < 0 || std::cmp_greater(value, (line_.size() + text_.size() + 1) / 2)) {
    fail(fmt::format("{} is {}, which a file of this size cannot hold", what, value));
  }
  return static_cast<std::size_t>(value);
}

void TextScanner::fail(std::string_view message) const {
  throw InputError(fmt::format("{}:{}: {}", file_.string(), line_number_, message));
}

}  // namespace fieldscope

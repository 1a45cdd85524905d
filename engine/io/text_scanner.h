#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace fieldscope {

/// Removes the first line from `text`, and returns it without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Reads a text format line by line and word by word. Errors name the file and the line.
class TextScanner {
 public:
  /// Words end at any of `separators`. `text` must outlive the scanner.
  TextScanner(std::filesystem::path file, std::string_view text, std::string_view separators = " \t");

  /// Moves to the next line that is not blank. False at the end of the file.
  bool next_line();
  /// The same, but the end of the file is an error, which says that `what` was expected.
  void expect_line(std::string_view what);

  /// What is left of this line, and of the file after it.
  std::string_view rest_of_line() const;
  std::string_view& rest_of_file() { return text_; }

  /// The next word of this line, or empty.
  std::string_view word();
  double number(std::string_view what) { return as_number(word(), what); }
  std::int64_t integer(std::string_view what) { return as_integer(word(), what); }
  /// The same for a part of this line that the caller has cut out.
  double as_number(std::string_view found, std::string_view what) const;
  std::int64_t as_integer(std::string_view found, std::string_view what) const;
  /// An integer that the rest of the file is long enough to be counting.
  std::size_t count(std::string_view what);

  std::size_t line_number() const { return line_number_; }
  [[noreturn]] void fail(std::string_view message) const;

 private:
  char next_proven_mark() const;

  std::filesystem::path file_;
  std::string_view text_;
  std::string_view separators_;
  std::string_view line_;
  std::size_t line_number_ = 0;
  mutable char mark_ = 0;  ///< the decimal mark of numbers that hold a comma, once one has proved it
};

}  // namespace fieldscope

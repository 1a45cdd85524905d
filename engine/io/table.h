#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/io/table_rows.h"

namespace fieldscope {

/// A text table as people save it: separated by tabs, semicolons, commas or spaces, with decimal points or commas,
/// and with or without a title, a header, comments and blank rows. Errors name the file and the line.
class Table {
 public:
  explicit Table(const std::filesystem::path& file);

  std::size_t rows() const { return rows_.size(); }
  std::size_t columns() const { return columns_; }
  bool has_header() const { return !headings_.empty(); }

  /// The column with the first of these lower-case names that the header has. A unit, as in `x (m)` or `x_m`, is
  /// no part of a name.
  std::optional<std::size_t> find(std::initializer_list<std::string_view> names) const;

  /// In lower case, and without a unit in brackets.
  const std::string& name(std::size_t column) const { return headings_.at(column).name; }
  /// As the header spells it, or empty.
  std::string_view unit(std::size_t column) const {
    return has_header() ? headings_.at(column).unit : std::string_view();
  }
  /// What takes the column's numbers to `si_unit`.
  double unit_size(std::size_t column, std::string_view si_unit) const;
  std::string_view text(std::size_t row, std::size_t column) const { return rows_.cell(row, column); }
  double number(std::size_t row, std::size_t column) const;
  /// Whether the header gives a unit of the same kind as `si_unit`.
  bool is_in(std::size_t column, std::string_view si_unit) const;
  /// Converted to `si_unit`, if that is given, from the unit in the header.
  std::vector<double> numbers(std::size_t column, std::string_view si_unit = {}) const;

  /// In parallel. If rows throw, the error is that of the first.
  void for_each_row(const std::function<void(std::size_t)>& visit) const;

  [[noreturn]] void fail(const std::string& message, std::optional<std::size_t> row = {}) const;

 private:
  struct Heading {
    std::string name;
    std::string unit;
    bool may_be_a_word = false;  ///< the unit, as in `flow_in`
  };

  static Heading parse_heading(std::string_view text);
  std::string proven_marks() const;

  std::filesystem::path file_;
  std::vector<Heading> headings_;
  TableRows rows_;
  std::size_t columns_ = 0;
  std::string decimal_marks_;  ///< those of "." and "," that some number proves to be in use
};

struct NamedPoint {
  std::string name;  ///< its number from 1, if the table has no names
  Point position;
};

/// Columns x and y, or y and z, or longitude and latitude, and perhaps a name.
std::vector<NamedPoint> read_points(const std::filesystem::path& file);

}  // namespace fieldscope

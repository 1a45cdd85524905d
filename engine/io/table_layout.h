#pragma once

// How the text of a table is cut into cells, and how a cell is read as a number.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/table.h"

namespace fieldscope {

struct TableLayout {
  std::vector<std::string> header;  ///< empty if there is none
  std::vector<Table::Row> rows;     ///< at least one
  bool keeps_empty_cells = true;    ///< false where blanks separate, so that a short row is a shifted row
};

/// The last row shows the separator, and which columns hold numbers. Whatever stands above the header is a title.
TableLayout split_table(const std::filesystem::path& file);

/// Reads a number with the decimal `mark`, in which the other of "." and "," may group thousands.
std::optional<double> parse_with_mark(std::string_view cell, char mark);

/// A table that has this column holds positions.
std::optional<std::size_t> y_column(const Table& table);

/// With either decimal mark.
bool is_number(std::string_view cell);

/// The only decimal mark with which the cell is a number, or 0.
char proven_decimal_mark(std::string_view cell);

}  // namespace fieldscope

#pragma once

// How the text of a table is cut into cells.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/decimal_mark.h"
#include "engine/io/table.h"

namespace fieldscope {

struct TableLayout {
  std::vector<std::string> header;  ///< empty if there is none
  TableRows rows;                   ///< at least one
  bool keeps_empty_cells = true;    ///< false where blanks separate, so that a short row is a shifted row
};

/// The last row shows the separator, and which columns hold numbers. Whatever stands above the header is a title.
TableLayout split_table(const std::filesystem::path& file);

/// A table that has this column holds positions.
std::optional<std::size_t> y_column(const Table& table);

}  // namespace fieldscope

#include "engine/io/table_rows.h"

namespace fieldscope {

void TableRows::fill(std::size_t row, std::size_t line, std::span<const std::string> cells) {
  Block& block = blocks_[row / rows_in_a_block];
  for (const std::string& cell : cells) block.cell_starts.push_back(block.text.append(cell).size());
  block.row_starts.push_back(block.cell_starts.size() - 1);
  block.lines.push_back(line);
}

std::size_t TableRows::cells_in(std::size_t row) const {
  const std::vector<std::size_t>& starts = blocks_[row / rows_in_a_block].row_starts;
  return starts[row % rows_in_a_block + 1] - starts[row % rows_in_a_block];
}

std::string_view TableRows::cell(std::size_t row, std::size_t column) const {
  if (column >= cells_in(row)) return "";
  const Block& block = blocks_[row / rows_in_a_block];
  const std::size_t index = block.row_starts[row % rows_in_a_block] + column;
  return {block.text.data() + block.cell_starts[index], block.text.data() + block.cell_starts[index + 1]};
}

}  // namespace fieldscope

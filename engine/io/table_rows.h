#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

/// The cells of a table, packed in blocks of rows. Each block may be filled by a thread of its own.
class TableRows {
 public:
  static constexpr std::size_t rows_in_a_block = 4096;

  explicit TableRows(std::size_t count = 0) : count_(count), blocks_(count / rows_in_a_block + 1) {}

  /// The rows of a block must come in their order.
  void fill(std::size_t row, std::size_t line, std::span<const std::string> cells);

  std::size_t size() const { return count_; }
  std::size_t blocks() const { return blocks_.size(); }
  std::size_t line_of(std::size_t row) const { return blocks_[row / rows_in_a_block].lines[row % rows_in_a_block]; }
  std::size_t cells_in(std::size_t row) const;
  /// Empty beyond the end of the row.
  std::string_view cell(std::size_t row, std::size_t column) const;

 private:
  struct Block {
    std::string text;
    std::vector<std::size_t> cell_starts{0};  ///< in `text`, and its end
    std::vector<std::size_t> row_starts{0};   ///< in `cell_starts`, likewise
    std::vector<std::size_t> lines;
  };

  std::size_t count_;
  std::vector<Block> blocks_;
};

}  // namespace fieldscope

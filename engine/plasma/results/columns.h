#pragma once

#include <string>
#include <utility>
#include <vector>

namespace fieldscope::plasma {

/// A table of numbers that is filled row by row. The first row names the columns.
class Columns {
 public:
  void add(const std::string& name, double value);
  void add(const std::string& name, const std::string& text);
  void end_row();

  bool empty() const { return rows_.empty(); }
  const std::string& rows() const { return rows_; }
  std::string text() const { return header_ + rows_; }

 private:
  void add_cell(const std::string& name, const std::string& cell);

  std::string header_;
  std::string rows_;
  bool named_ = false;
};

}  // namespace fieldscope::plasma

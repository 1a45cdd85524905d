#include "engine/plasma/results/columns.h"

#include "engine/io/csv.h"

namespace fieldscope::plasma {

void Columns::add(const std::string& name, double value) { add_cell(name, csv_number(value)); }

void Columns::add(const std::string& name, const std::string& text) { add_cell(name, csv_text(text)); }

void Columns::add_cell(const std::string& name, const std::string& cell) {
  if (!named_) header_ += csv_text(name) + ',';
  rows_ += cell + ',';
}

void Columns::end_row() {
  header_.back() = rows_.back() = '\n';
  named_ = true;
}

}  // namespace fieldscope::plasma

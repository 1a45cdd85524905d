#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace fieldscope {

/// A tree of plain data, as in a TOML or JSON file. A table keeps its keys in order.
class Value {
 public:
  using List = std::vector<Value>;
  using Table = std::vector<std::pair<std::string, Value>>;

  Value() = default;
  Value(bool flag) : data_(flag) {}
  Value(double number) : data_(number) {}
  template <std::integral Integer>
  Value(Integer number) : data_(static_cast<double>(number)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(const char* text) : data_(std::string(text)) {}
  Value(List list) : data_(std::move(list)) {}
  Value(Table table) : data_(std::move(table)) {}

  bool is_null() const { return std::holds_alternative<std::monostate>(data_); }
  bool is_flag() const { return std::holds_alternative<bool>(data_); }
  bool is_number() const { return std::holds_alternative<double>(data_); }
  bool is_integer() const;
  bool is_text() const { return std::holds_alternative<std::string>(data_); }
  bool is_list() const { return std::holds_alternative<List>(data_); }
  bool is_table() const { return std::holds_alternative<Table>(data_); }

  /// These throw an InputError if the value is of another type. Null counts as an empty list or table.
  bool flag() const;
  double number() const;
  const std::string& text() const;
  const List& list() const;
  const Table& table() const;
  List& edit_list();

  /// The member of a table, or null.
  const Value& operator[](std::string_view key) const;
  /// The member of a table, added if it is missing.
  Value& edit(std::string_view key);
  void erase(std::string_view key);

  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, double, std::string, List, Table> data_;
};

}  // namespace fieldscope

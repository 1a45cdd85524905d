#include "engine/base/value.h"

#include <algorithm>
#include <cmath>

#include "engine/base/errors.h"

namespace fieldscope {
namespace {

template <class T, class Variant>
auto& expect(Variant& data, const char* what) {
  auto* held = std::get_if<T>(&data);
  if (held == nullptr) throw InputError(std::string("expected ") + what);
  return *held;
}

}  // namespace

bool Value::is_integer() const { return is_number() && std::abs(number()) < 1e15 && number() == std::trunc(number()); }

bool Value::flag() const { return expect<bool>(data_, "true or false"); }
double Value::number() const { return expect<double>(data_, "a number"); }
const std::string& Value::text() const { return expect<std::string>(data_, "text"); }

const Value::List& Value::list() const {
  static const List empty;
  return is_null() ? empty : expect<List>(data_, "a list");
}

const Value::Table& Value::table() const {
  static const Table empty;
  return is_null() ? empty : expect<Table>(data_, "a table");
}

Value::List& Value::edit_list() {
  if (!is_list()) data_ = List{};
  return std::get<List>(data_);
}

const Value& Value::operator[](std::string_view key) const {
  static const Value null;
  if (!is_table()) return null;
  const auto member = std::ranges::find(table(), key, &Table::value_type::first);
  return member == table().end() ? null : member->second;
}

Value& Value::edit(std::string_view key) {
  if (!is_table()) data_ = Table{};
  auto& members = std::get<Table>(data_);
  const auto member = std::ranges::find(members, key, &Table::value_type::first);
  return member == members.end() ? members.emplace_back(key, Value{}).second : member->second;
}

void Value::erase(std::string_view key) {
  if (is_table()) std::erase_if(std::get<Table>(data_), [&](const auto& member) { return member.first == key; });
}

bool Value::operator==(const Value& other) const { return data_ == other.data_; }

}  // namespace fieldscope

#include "engine/io/json.h"

#include <cmath>
#include <cstdint>

#include <nlohmann/json.hpp>

#include "engine/base/errors.h"
#include "engine/io/nesting.h"

namespace fieldscope {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Value& value) {
  if (value.is_null()) return nullptr;
  if (value.is_flag()) return value.flag();
  if (value.is_text()) return value.text();
  if (value.is_integer()) return static_cast<std::int64_t>(value.number());
  if (value.is_number()) return value.number();
  if (value.is_list()) {
    Json list = Json::array();
    for (const Value& item : value.list()) list.push_back(json_of(item));
    return list;
  }
  Json table = Json::object();
  for (const auto& [key, member] : value.table()) table[key] = json_of(member);
  return table;
}

Value value_of(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  Value value;
  if (json.is_array()) {
    for (const Json& item : json) value.edit_list().push_back(value_of(item));
  } else if (json.is_object()) {
    for (const auto& [key, member] : json.items()) value.edit(key) = value_of(member);
  }
  return value;
}

}  // namespace

std::string to_json(const Value& value) {
  return json_of(value).dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Value from_json(std::string_view text) {
  if (is_nested_too_deeply(text)) throw InputError("brackets are nested too deeply");
  try {
    return value_of(Json::parse(text));
  } catch (const Json::exception& error) {
    throw InputError(error.what());
  }
}

}  // namespace fieldscope

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/base/value.h"

namespace fieldscope {

/// Named arrays and a tree of attributes, in one file with a checksum. Frames and checkpoints are archives.
class Archive {
 public:
  Value attributes;

  template <class T>
    requires std::is_trivially_copyable_v<T>
  void put(const std::string& name, std::vector<T> values) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
    arrays_[name] = {owner, {reinterpret_cast<const char*>(owner->data()), owner->size() * sizeof(T)}};
  }

  /// Throws an InputError if the array is missing, or does not hold `expected` elements where that is given.
  template <class T>
    requires std::is_trivially_copyable_v<T>
  std::vector<T> get(const std::string& name, std::size_t expected = any_size) const {
    const std::string_view bytes = find(name, sizeof(T), expected);
    std::vector<T> values(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(values.data()), bytes.size());
    return values;
  }

  bool has(const std::string& name) const { return arrays_.contains(name); }

  /// Writes atomically.
  void write(const std::filesystem::path& file) const;
  /// Throws an InputError if the file is damaged or of a newer format.
  static Archive read(const std::filesystem::path& file);

 private:
  static constexpr std::size_t any_size = std::string::npos;

  struct Array {
    std::shared_ptr<const void> owner;
    std::string_view bytes;
  };

  std::string_view find(const std::string& name, std::size_t element_bytes, std::size_t expected) const;

  std::map<std::string, Array> arrays_;
};

}  // namespace fieldscope

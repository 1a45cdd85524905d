#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace fieldscope {

/// The user's case, data or command is wrong. The message says where, and what to do.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message, std::string key = {})
      : std::runtime_error(message), key_(std::move(key)) {}

  /// The path of the parameter at fault, or empty.
  const std::string& key() const { return key_; }

 private:
  std::string key_;
};

/// Valid input could not be run to its end: an instability, a full disk, a device fault.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls `work`, and lays any input error that names no parameter at the door of `key`.
template <class Work>
decltype(auto) blaming(const std::string& key, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const InputError& error) {
    if (!error.key().empty()) throw;
    throw InputError(error.what(), key);
  }
}

}  // namespace fieldscope

#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

namespace fieldscope {

/// Keeps other threads and processes from a file or folder, and ends with its last copy or with the process.
class FileLock {
 public:
  /// Nothing if another holds it for `seconds`. A missing file is created. Throws an InputError if it cannot be opened.
  static std::optional<FileLock> take(const std::filesystem::path& file, double seconds = 0);
  /// Asking holds it for a moment, so whoever takes a lock that is asked about should allow a wait.
  static bool is_held(const std::filesystem::path& file);

 private:
  std::shared_ptr<std::FILE> file_;
};

}  // namespace fieldscope

#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace fieldscope {

/// Which file has a name, and when it last changed. Unlike the time of modification, no program can set that back.
struct FileState {
  explicit FileState(const std::filesystem::path& file);
  auto operator<=>(const FileState&) const = default;

  bool exists() const { return inode != 0; }

  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::chrono::system_clock::time_point changed;
};

}  // namespace fieldscope

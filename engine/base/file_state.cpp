#include "engine/base/file_state.h"

#include <sys/stat.h>

namespace fieldscope {

FileState::FileState(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return;
  inode = status.st_ino;
  size = status.st_size;
  changed += std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
}

}  // namespace fieldscope

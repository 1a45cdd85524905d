#include "engine/io/file_lock.h"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include <sys/file.h>

#include "engine/base/errors.h"
#include "engine/base/stopwatch.h"

namespace fieldscope {
namespace {

std::shared_ptr<std::FILE> open_to_lock(const std::filesystem::path& file, const char* mode) {
  std::FILE* opened = std::fopen(file.c_str(), mode);
  if (opened == nullptr) return nullptr;
  return {opened, [](std::FILE* open) { std::fclose(open); }};
}

/// A file system without locks stops nobody.
bool is_refused(std::FILE* file, int kind) { return flock(fileno(file), kind | LOCK_NB) != 0 && errno == EWOULDBLOCK; }

}  // namespace

std::optional<FileLock> FileLock::take(const std::filesystem::path& file, double seconds) {
  FileLock lock;
  lock.file_ = open_to_lock(file, is_directory(file) ? "re" : "ae");
  if (!lock.file_) throw InputError("cannot open " + file.string() + ": " + std::generic_category().message(errno));
  for (const Stopwatch waiting; is_refused(lock.file_.get(), LOCK_EX);) {
    if (waiting.seconds() >= seconds) return {};
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return lock;
}

bool FileLock::is_held(const std::filesystem::path& file) {
  const std::shared_ptr<std::FILE> opened = open_to_lock(file, "re");
  return opened && is_refused(opened.get(), LOCK_SH);
}

}  // namespace fieldscope

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace fieldscope {

/// Throws an InputError unless `file` is a regular file that can be read.
void require_readable(const std::filesystem::path& file);

/// Throws an InputError if the file is shorter than its header says.
void require_length(const std::filesystem::path& file, double needed);

/// The bytes of a file, or the first of them. Throws an InputError if it cannot be read.
std::string read_file(const std::filesystem::path& file, std::size_t most_bytes = std::string::npos);

/// The text of a UTF-8 file, or the start of it, without a byte-order mark.
std::string read_text(const std::filesystem::path& file, std::size_t most_bytes = std::string::npos);

/// Extends the CRC-32 of earlier bytes.
std::uint32_t checksum(std::string_view bytes, std::uint32_t earlier = 0);

/// The size and CRC-32 of a file, as text.
std::string file_fingerprint(const std::filesystem::path& file);

/// Has `write` fill a temporary file, syncs it, and renames it to `file`, which is thus never seen half written.
void write_atomically(const std::filesystem::path& file,
                      const std::function<void(const std::filesystem::path&)>& write);

/// Writes atomically. Throws a RunError on failure.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Adds to the end of a file. Throws a RunError on failure.
void append_file(const std::filesystem::path& file, std::string_view bytes);

/// Writes the parts one after another, with a mode of `fopen`. Throws a RunError on failure.
void write_parts(const std::filesystem::path& file, const char* mode, std::span<const std::string_view> parts);

/// Gives a file a second name, or copies it where the file system has no hard links. Throws a RunError on failure.
void share_file(const std::filesystem::path& file, const std::filesystem::path& second_name);

/// Returns when what was written to a file or folder is on the disk.
void sync_to_disk(const std::filesystem::path& file);

/// A new folder in the system's temporary directory, which is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace fieldscope

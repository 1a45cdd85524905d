#include "engine/io/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <libdeflate.h>
#include <unistd.h>
#include <zlib.h>

#include "engine/base/errors.h"
#include "engine/base/host_array.h"
#include "engine/base/input_trail.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, Close>;

std::string system_message() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_write(const path& file) {
  throw RunError(fmt::format("cannot write {}: {}", file.string(), system_message()));
}

OpenFile open_to_read(const path& file) {
  std::error_code ignored;
  if (exists(file, ignored) && !is_regular_file(file, ignored)) throw InputError(file.string() + " is not a file");
  OpenFile opened(std::fopen(file.c_str(), "rb"));
  if (!opened) throw InputError(fmt::format("cannot read {}: {}", file.string(), system_message()));
  InputTrail::note(file);
  return opened;
}

}  // namespace

void require_readable(const path& file) { open_to_read(file); }

void require_length(const path& file, double needed) {
  std::error_code ignored;
  if (const auto bytes = static_cast<double>(file_size(file, ignored)); bytes < needed) {
    throw InputError(
        fmt::format("{} is cut short: it has {:.0f} bytes, and its header calls for {:.0f}; copy or download it again",
                    file.string(), bytes, needed));
  }
}

std::string read_file(const path& file, std::size_t most_bytes) {
  const OpenFile opened = open_to_read(file);
  const auto size = std::min<std::size_t>(file_size(file), most_bytes);
  require_main_memory(static_cast<double>(size), file.string());
  std::string bytes(size, '\0');
  if (std::fread(bytes.data(), 1, bytes.size(), opened.get()) != bytes.size()) {
    throw InputError(fmt::format("cannot read {}: {}", file.string(), system_message()));
  }
  return bytes;
}

std::string read_text(const path& file, std::size_t most_bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string text = read_file(file, most_bytes);
  if (text.contains('\0')) throw InputError(file.string() + " is not UTF-8 text; save it as UTF-8");
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

std::uint32_t checksum(std::string_view bytes, std::uint32_t earlier) {
  return bytes.empty() ? earlier : libdeflate_crc32(earlier, bytes.data(), bytes.size());
}

std::string file_fingerprint(const path& file) {
  constexpr std::size_t block_bytes = std::size_t{1} << 20;
  const OpenFile opened = open_to_read(file);
  const std::size_t size = file_size(file);
  const auto length_of = [&](std::size_t block) { return std::min(block_bytes, size - block * block_bytes); };
  std::vector<std::uint32_t> sums((size + block_bytes - 1) / block_bytes);
  const auto add_up = [&](std::size_t block) {
    HostArray<char> bytes(length_of(block));
    if (pread(fileno(opened.get()), bytes.data(), bytes.size(), static_cast<off_t>(block * block_bytes)) !=
        std::ssize(bytes))
      throw InputError("cannot read " + file.string());
    sums[block] = checksum({bytes.data(), bytes.size()});
  };
  parallel_for(sums.size(), add_up, 1);
  uLong sum = 0;
  for (std::size_t block = 0; block < sums.size(); ++block)
    sum = crc32_combine(sum, sums[block], static_cast<z_off_t>(length_of(block)));
  return fmt::format("{} bytes, CRC {:08x}", size, sum);
}

void write_atomically(const path& file, const std::function<void(const path&)>& write) {
  const path partial = file.string() + ".partial";
  std::remove(partial.c_str());  // it might be a link to some other file
  try {
    write(partial);
    sync_to_disk(partial);
    if (std::rename(partial.c_str(), file.c_str()) != 0) fail_to_write(file);
  } catch (...) {
    std::remove(partial.c_str());
    throw;
  }
  sync_to_disk(absolute(file).parent_path());
}

void write_file(const path& file, std::string_view bytes) {
  write_atomically(file, [&](const path& partial) { write_parts(partial, "wb", {&bytes, 1}); });
}

void append_file(const path& file, std::string_view bytes) { write_parts(file, "ab", {&bytes, 1}); }

void write_parts(const path& file, const char* mode, std::span<const std::string_view> parts) {
  const OpenFile opened(std::fopen(file.c_str(), mode));
  if (!opened) fail_to_write(file);
  for (const std::string_view part : parts) {
    if (!part.empty() && std::fwrite(part.data(), 1, part.size(), opened.get()) != part.size()) fail_to_write(file);
  }
  if (std::fflush(opened.get()) != 0) fail_to_write(file);
}

void share_file(const path& file, const path& second_name) {
  std::error_code error;
  create_hard_link(file, second_name, error);
  if (error) copy_file(file, second_name, error);
  if (error)
    throw RunError(fmt::format("cannot copy {} to {}: {}", file.string(), second_name.string(), error.message()));
}

void sync_to_disk(const path& file) {
  const OpenFile opened(std::fopen(file.c_str(), "rb"));
  if (!opened || (fsync(fileno(opened.get())) != 0 && errno != EINVAL)) fail_to_write(file);
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "fieldscope-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) fail_to_write(pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace fieldscope

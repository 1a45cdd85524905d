#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

struct ZippedFile {
  std::string name;
  std::string bytes;
};

/// The files in a zip archive that have this lower-case extension, by name. Throws an InputError if one is damaged or
/// larger than `most_bytes`.
std::vector<ZippedFile> read_zip(const std::filesystem::path& archive, std::string_view extension,
                                 std::size_t most_bytes);

}  // namespace fieldscope

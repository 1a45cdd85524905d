#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fieldscope {

/// The names of the files that `pattern` matches, with 9 before 10. A relative pattern starts from `folder`, and so do
/// the names.
///
/// Any part of the path may have the wildcards `*`, `?` and `[]`, but a part that exists as it is written is taken
/// so. Without wildcards the name is returned, whether or not it exists; with them, no match is an InputError.
std::vector<std::string> matching_files(const std::filesystem::path& folder, const std::string& pattern);

}  // namespace fieldscope

#include "engine/case/file_pattern.h"

#include <algorithm>

#include <fnmatch.h>

#include "engine/base/errors.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

bool has_wildcards(const std::string& name) { return name.find_first_of("*?[") != std::string::npos; }

/// What `part` stands for in a folder. One that cannot be listed has no matches.
std::vector<fs::path> entries_for(const fs::path& folder, const fs::path& part) {
  std::error_code error;
  if (!has_wildcards(part) || exists(folder / part, error)) return {part};
  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    fs::path name = entry->path().filename();
    if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD | FNM_NOESCAPE) == 0) entries.push_back(std::move(name));
  }
  std::ranges::sort(entries);
  return entries;
}

}  // namespace

std::vector<std::string> matching_files(const fs::path& folder, const std::string& pattern) {
  if (!has_wildcards(pattern)) return {pattern};
  std::error_code ignored;
  const auto located = [&](const fs::path& name) { return weakly_canonical(folder / name, ignored); };
  std::vector<std::string> names{""};
  for (const fs::path& part : fs::path(pattern)) {
    std::vector<std::string> longer;
    for (const fs::path name : names) {
      for (const fs::path& entry : entries_for(located(name), part)) longer.push_back(name / entry);
    }
    names = std::move(longer);
  }
  std::erase_if(names, [&](const std::string& name) { return !is_regular_file(located(name), ignored); });
  if (names.empty()) throw InputError("no file matches " + (folder / pattern).lexically_normal().string());
  return names;
}

}  // namespace fieldscope

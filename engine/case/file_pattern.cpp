#include "engine/case/file_pattern.h"

#include <algorithm>
#include <ranges>

#include <fnmatch.h>

#include "engine/base/errors.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

bool has_wildcards(const std::string& name) { return name.find_first_of("*?[") != std::string::npos; }

/// Sorts by the values of numbers, so that 9 comes before 10.
std::string natural_key(const std::string& name) {
  constexpr std::size_t width = 20;
  std::string key;
  for (std::size_t i = 0; i < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", i), name.size()) - i;
    if (digits > 0) key.append(width - std::min(digits, width), '0');
    key.append(name, i, std::max<std::size_t>(digits, 1));
    i += std::max<std::size_t>(digits, 1);
  }
  return key;
}

/// What `part` stands for in a folder. One that cannot be listed has no matches.
std::vector<fs::path> entries_for(const fs::path& folder, const fs::path& part) {
  std::error_code error;
  if (!has_wildcards(part) || exists(folder / part, error)) return {part};
  std::vector<std::pair<std::string, fs::path>> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD | FNM_NOESCAPE) == 0)
      entries.emplace_back(natural_key(name), name);
  }
  std::ranges::sort(entries);
  return {std::views::values(entries).begin(), std::views::values(entries).end()};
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

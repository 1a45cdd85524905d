#include "engine/case/named_files.h"

#include <algorithm>

#include "engine/io/extension.h"
#include "engine/io/raster_file.h"

namespace fieldscope {
namespace {

/// Only a VRT stands for files of the kinds that are exported.
std::vector<std::filesystem::path> sources_of(const std::filesystem::path& file) try {
  return extension_of(file) == "vrt" ? RasterFile(file).parts : std::vector<std::filesystem::path>{};
} catch (const InputError&) {
  return {};
}

}  // namespace

std::set<std::filesystem::path> files_named_by(const Case& the_case) {
  std::set<std::filesystem::path> files;
  the_case.for_each([&](const std::string& /*path*/, const Parameter& parameter, const Value& value) {
    try {
      files.insert_range(the_case.files(parameter, value));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a pattern that matches nothing
    }
  });
  return files;
}

void require_no_input(const std::filesystem::path& file, const Case& the_case) {
  std::error_code ignored;
  if (!exists(file, ignored)) return;
  std::set inputs = files_named_by(the_case);
  for (const std::filesystem::path& named : files_named_by(the_case)) inputs.insert_range(sources_of(named));
  inputs.insert(the_case.file());
  if (std::ranges::any_of(inputs, [&](const auto& input) { return equivalent(input, file, ignored); }))
    throw InputError(file.string() + " is an input of this case; choose another name");
}

}  // namespace fieldscope

#include "engine/io/zip.h"

#include <memory>

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/gdal_support.h"

namespace fieldscope {

std::vector<ZippedFile> read_zip(const std::filesystem::path& archive, std::string_view extension,
                                 std::size_t most_bytes) {
  const GdalScope gdal;
  const std::string folder = fmt::format("/vsizip/{{{}}}/", absolute(archive).string());
  CPLStringList names(VSIReadDirRecursive(folder.c_str()));
  if (names.empty()) throw InputError(archive.string() + " is no zip archive, or an empty one");
  std::vector<ZippedFile> files;
  for (const std::string name : names.Sort()) {
    if (!lower_case(name).ends_with(extension) || name.starts_with("__MACOSX")) continue;
    GByte* bytes = nullptr;
    vsi_l_offset size = 0;
    const bool whole = VSIIngestFile(nullptr, (folder + name).c_str(), &bytes, &size, static_cast<GIntBig>(most_bytes));
    const std::unique_ptr<GByte, void (*)(void*)> owner(bytes, VSIFree);
    if (!whole) {
      throw InputError(
          fmt::format("{} in {} is damaged, or larger than {}", name, archive.string(), format_bytes(most_bytes)));
    }
    files.push_back({name, {reinterpret_cast<const char*>(bytes), size}});
  }
  return files;
}

}  // namespace fieldscope

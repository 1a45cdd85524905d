#include "engine/io/solid_mesh.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/gmsh_file.h"
#include "engine/io/solid_formats/readers.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

struct SolidFormat {
  std::vector<std::string> extensions;
  SolidMesh (*read)(const path&);
  bool (*holds_solid)(const path&);  ///< null if the extension is proof enough
};

const std::vector<SolidFormat> formats{
    {{"msh"}, read_gmsh_solid, gmsh_file_has_volumes},
    {{"inp"}, read_abaqus, nullptr},
    {{"g", "e", "exo", "gen"}, read_exodus, nullptr},
    {{"txt"}, read_peridigm_text, begins_like_peridigm_text},
};

const SolidFormat* format_of(const path& file) {
  const std::string extension = lower_case(file.extension().string()).erase(0, 1);
  const auto found = std::ranges::find_if(
      formats, [&](const SolidFormat& format) { return std::ranges::count(format.extensions, extension) > 0; });
  return found == formats.end() ? nullptr : &*found;
}

}  // namespace

SolidMesh read_solid_mesh(const path& file) {
  const SolidFormat* format = format_of(file);
  if (format == nullptr) {
    throw InputError(fmt::format("{}: the name of a solid mesh must end in .{}", file.string(),
                                 joined(solid_mesh_extensions(), ", .")));
  }
  return format->read(file);
}

std::vector<std::string> solid_mesh_extensions() {
  std::vector<std::string> all;
  for (const SolidFormat& format : formats) all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  return all;
}

bool is_solid_mesh(const path& file) {
  try {
    const SolidFormat* format = format_of(file);
    return format != nullptr && (format->holds_solid == nullptr || format->holds_solid(file));
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace fieldscope

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/io/mesh.h"

namespace fieldscope {

struct MeshFormat {
  std::string name;
  std::vector<std::string> extensions;
  bool holds_depths;  ///< the format's third coordinate is positive downwards
  /// Returns coordinates and heights as the file has them, and cells in the file's order. Call `tidy_mesh` next.
  Mesh (*read)(const std::filesystem::path&);
};

const std::vector<MeshFormat>& mesh_formats();

/// The format that the file's name stands for, or null.
const MeshFormat* mesh_format_of(const std::filesystem::path& file);

}  // namespace fieldscope

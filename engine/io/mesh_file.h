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
  Mesh (*reader)(const std::filesystem::path&, const SizeCheck&);
  std::string (*text)(const Mesh&) = nullptr;  ///< null if the format is only read

  /// Returns coordinates and heights as the file has them, and cells in the file's order. Call `tidy_mesh` next.
  /// `approve` comes before the nodes and cells are read if a header counts the cells, or else after.
  Mesh read(const std::filesystem::path& file, const SizeCheck& approve = [](std::size_t) {}) const {
    return reader(file, approve);
  }
};

const std::vector<MeshFormat>& mesh_formats();

/// The format that the file's name stands for, or null.
const MeshFormat* mesh_format_of(const std::filesystem::path& file);

/// The usual one of each format that can be written.
std::vector<std::string> writable_mesh_extensions();
/// In the format that the file's name stands for. The mesh is tidy and holds elevations. Its boundaries are the open
/// ones, and run with the cells on their left.
void write_mesh(const std::filesystem::path& file, const Mesh& mesh);

}  // namespace fieldscope

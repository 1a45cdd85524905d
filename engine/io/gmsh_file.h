#pragma once

// Gmsh's versions 2.2 and 4.1, as text or binary.

#include <compare>
#include <filesystem>
#include <map>

#include "engine/io/element_mesh.h"

namespace fieldscope {

struct PhysicalGroup {
  int dimension;
  int tag;
  auto operator<=>(const PhysicalGroup&) const = default;
};

struct GmshFile {
  ElementMesh mesh;                              ///< without groups
  std::map<PhysicalGroup, ElementGroup> groups;  ///< those without a name go by their tag
};

/// Refuses elements of more than `most_dimensions`.
GmshFile read_gmsh_file(const std::filesystem::path& file, int most_dimensions);

/// Skips the nodes, and stops at the first element of three dimensions.
bool gmsh_file_has_volumes(const std::filesystem::path& file);

}  // namespace fieldscope

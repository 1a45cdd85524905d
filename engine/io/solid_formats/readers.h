#pragma once

#include <filesystem>

#include "engine/io/element_mesh.h"
#include "engine/io/solid_mesh.h"

namespace fieldscope {

SolidMesh read_gmsh_solid(const std::filesystem::path& file);
SolidMesh read_abaqus(const std::filesystem::path& file);
SolidMesh read_exodus(const std::filesystem::path& file);
SolidMesh read_peridigm_text(const std::filesystem::path& file);
bool begins_like_peridigm_text(const std::filesystem::path& file);

/// Measures the elements of the highest dimension, and finds their sets and outer sides. Errors name `file`.
/// A group that touches no element is dropped, and so is one whose name an earlier set has.
SolidMesh solid_from(ElementMesh mesh, const std::filesystem::path& file);

std::vector<std::int32_t> rising_once_each(std::vector<std::int32_t> indices);

}  // namespace fieldscope

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/space.h"

namespace fieldscope {

using Triangle = std::array<Point3, 3>;

/// A side of an element that no other element shares.
struct Facet {
  std::int32_t element = 0;
  Point3 centre;
  Point3 area;  ///< along the outward normal. In two dimensions its length is that of the edge.
};

/// A block, an element set or a physical group. A set of nodes, edges or faces stands for the elements that touch it.
struct ElementSet {
  std::string name;
  std::vector<std::int32_t> elements;               ///< rising, and each once
  std::optional<std::vector<std::int32_t>> facets;  ///< those that a set of nodes or faces covers
};

/// The elements of a solid in the file's order and units. Those of a plane mesh lie in z = 0.
struct SolidMesh {
  int dimension = 3;
  std::size_t nodes = 0;
  std::vector<Point3> centroids;
  std::vector<double> sizes;        ///< volumes, or areas in two dimensions; all positive
  std::vector<std::int32_t> parts;  ///< from 0, and equal for elements that hang together by nodes; none for points
  std::vector<ElementSet> sets;
  std::vector<Facet> facets;   ///< none if the file has points only
  std::vector<Triangle> skin;  ///< the facets. In two dimensions each edge is a wall from z = -1 to 1.
};

/// By the extension: Gmsh, Abaqus, Exodus II or Peridigm text. Throws an InputError.
SolidMesh read_solid_mesh(const std::filesystem::path& file);
/// Without the dot.
std::vector<std::string> solid_mesh_extensions();
/// Abaqus, Exodus II, Gmsh with elements of three dimensions, or text that begins like Peridigm's. Never throws.
bool is_solid_mesh(const std::filesystem::path& file);

/// A Peridigm node set: numbers from 1 to `elements`, which are returned from 0, rising and each once.
std::vector<std::int32_t> read_element_numbers(const std::filesystem::path& file, std::size_t elements);

/// A text or binary STL file. Throws an InputError unless its surface is closed.
std::vector<Triangle> read_stl(const std::filesystem::path& file);

}  // namespace fieldscope

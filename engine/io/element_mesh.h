#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/base/space.h"

namespace fieldscope {

/// A sphere is a point that has a volume.
enum class ElementShape : std::uint8_t {
  point,
  line,
  triangle,
  quadrilateral,
  tetrahedron,
  pyramid,
  wedge,
  hexahedron,
  sphere
};

/// The corners of an edge or a face, in order round it. Unused places hold `no_corner`.
using SideCorners = std::array<std::int32_t, 4>;
constexpr std::int32_t no_corner = -1;

/// Gmsh, Abaqus and Exodus number the corners alike, and put them first among an element's nodes.
struct ShapeTopology {
  int dimension;
  std::size_t corners;
  /// In Exodus's order, and anticlockwise from outside if the element is wound as those formats ask.
  std::vector<SideCorners> sides;
};

const ShapeTopology& topology_of(ElementShape shape);

struct ElementGroup {
  std::string name;
  std::vector<std::int32_t> elements;  ///< of any dimension
  std::vector<std::int32_t> nodes;
  std::vector<std::int32_t> side_nodes;  ///< if it names certain sides of its elements
};

/// Nodes, elements of every dimension and groups, as a finite element file lists them.
struct ElementMesh {
  struct Element {
    std::int64_t number;  ///< the file's
    std::size_t first;    ///< into `connectivity`
    std::uint32_t nodes;
    ElementShape shape;
  };

  std::vector<Point3> nodes;
  std::vector<Element> elements;
  std::vector<std::int32_t> connectivity;
  std::vector<double> sphere_volumes;  ///< by element, as far as the last sphere
  std::vector<ElementGroup> groups;

  /// Returns its index.
  std::int32_t add_element(std::int64_t number, ElementShape shape, std::span<const std::int32_t> its_nodes);

  /// Appends the corners of a side, if the element has it.
  void list_side(std::size_t element, std::size_t side, std::vector<std::int32_t>& corners) const;

  const ShapeTopology& topology(std::size_t element) const { return topology_of(elements[element].shape); }
  std::span<const std::int32_t> nodes_of(std::size_t element) const {
    return std::span(connectivity).subspan(elements[element].first, elements[element].nodes);
  }
  std::span<const std::int32_t> corners_of(std::size_t element) const {
    return nodes_of(element).first(topology(element).corners);
  }
};

}  // namespace fieldscope

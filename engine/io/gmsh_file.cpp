#include "engine/io/gmsh_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/io/number_index.h"

namespace fieldscope {
namespace {

using enum ElementShape;

struct ElementType {
  int code;
  ElementShape shape;
  int nodes;

  int dimension() const { return topology_of(shape).dimension; }
};

constexpr auto element_types = std::to_array<ElementType>({
    {15, point, 1},        {1, line, 2},           {8, line, 3},           {2, triangle, 3},     {9, triangle, 6},
    {3, quadrilateral, 4}, {16, quadrilateral, 8}, {10, quadrilateral, 9}, {4, tetrahedron, 4},  {11, tetrahedron, 10},
    {7, pyramid, 5},       {19, pyramid, 13},      {14, pyramid, 14},      {6, wedge, 6},        {18, wedge, 15},
    {13, wedge, 18},       {5, hexahedron, 8},     {17, hexahedron, 20},   {12, hexahedron, 27},
});

/// In a binary file the types of the values matter: `int` and `size_t` are as in Gmsh's manual.
class GmshReader {
 public:
  GmshReader(const std::filesystem::path& file, int most_dimensions)
      : contents_(read_file(file)), in_(file, contents_), most_dimensions_(most_dimensions) {
    in_.expect_line("$MeshFormat");
    if (!in_.word().ends_with("$MeshFormat"))
      in_.fail("this is not a Gmsh mesh of version 2.2 or 4.1, which begins with $MeshFormat");
    read_format();
  }

  GmshFile read() {
    while (in_.next_line()) {
      const std::string_view section = in_.word();
      if (section == "$PhysicalNames") read_names();
      if (section == "$Entities") read_entities();
      if (section == "$Nodes") version_4_ ? read_node_blocks() : read_node_list();
      if (section != "$Elements") continue;
      visit_elements([&](std::int64_t number, const ElementType& type, const std::vector<int>& groups) {
        read_element(number, type, groups);
        return true;
      });
      expect_end("$EndElements");
    }
    for (auto& [physical, group] : groups_) {
      if (group.name.empty()) group.name = std::to_string(physical.tag);
    }
    return {std::move(mesh_), std::move(groups_)};
  }

  bool has_volumes() {
    std::string_view& rest = in_.rest_of_file();
    rest.remove_prefix(std::min(rest.find("$Elements"), rest.size()));
    in_.expect_line("$Elements");
    in_.word();
    return !visit_elements([&](std::int64_t, const ElementType& type, const std::vector<int>&) {
      for (int k = 0; k < type.nodes; ++k) tag("a node tag");
      return type.dimension() < 3;
    });
  }

 private:
  template <class T>
  T value(std::string_view what) {
    if (!binary_) {
      if (in_.rest_of_line().empty()) in_.expect_line(what);
      const double number = std::is_floating_point_v<T> ? in_.number(what) : static_cast<double>(in_.integer(what));
      if (std::abs(number) > static_cast<double>(std::numeric_limits<T>::max()))
        in_.fail(fmt::format("{} is out of range for {}", number, what));
      return static_cast<T>(number);
    }
    std::string_view& rest = in_.rest_of_file();
    T found{};
    if (rest.copy(reinterpret_cast<char*>(&found), sizeof found) < sizeof found || !std::isfinite(found)) {
      in_.fail(fmt::format("the file is cut short or damaged at {}", what));
    }
    rest.remove_prefix(sizeof found);
    return found;
  }
  int small(std::string_view what) { return value<std::int32_t>(what); }
  std::int64_t large(std::string_view what) { return value<std::int64_t>(what); }
  std::int64_t tag(std::string_view what) { return version_4_ ? large(what) : small(what); }

  void skip_reals(int count) {
    for (int i = 0; i < count; ++i) value<double>("a coordinate");
  }

  std::size_t count_on_next_line(std::string_view what) {
    in_.expect_line(what);
    return in_.count(what);
  }

  void expect_end(std::string_view marker) {
    if (!in_.rest_of_line().empty() || !in_.next_line() || in_.word() != marker) {
      in_.fail(fmt::format("expected {}; the section's count does not match its contents", marker));
    }
  }

  void read_format() {
    in_.expect_line("the version");
    const double version = in_.number("the version");
    version_4_ = version == 4.1;
    if (!version_4_ && std::floor(version) != 2)
      in_.fail(fmt::format("version {} is not read; save as 4.1 or 2.2", version));
    binary_ = in_.integer("the file type") == 1;
    if (binary_ && (in_.integer("the data size") != 8 || small("the byte order") != 1)) {
      in_.fail("this binary file is from another kind of processor; save it as text");
    }
  }

  void read_names() {
    for (std::size_t left = count_on_next_line("the number of names"); left > 0; --left) {
      in_.expect_line("a physical name");
      const std::int64_t dimension = in_.integer("a dimension");
      const auto group = static_cast<int>(in_.integer("a physical tag"));
      std::string name(in_.rest_of_line());
      std::erase(name, '"');
      groups_[{static_cast<int>(dimension), group}].name = name;
    }
  }

  std::vector<int> tag_list() {
    std::vector<int> tags;
    for (std::int64_t left = large("a number of tags"); left > 0; --left)
      tags.push_back(static_cast<int>(std::abs(std::int64_t{small("a tag")})));
    return tags;
  }

  void read_entities() {
    std::array<std::int64_t, 4> counts{};
    for (std::int64_t& count : counts) count = large("a number of entities");
    for (int dimension = 0; dimension < 4; ++dimension) {
      for (std::int64_t i = 0; i < counts[dimension]; ++i) {
        const int entity = small("an entity tag");
        skip_reals(dimension == 0 ? 3 : 6);
        groups_of_entity_[{dimension, entity}] = tag_list();
        if (dimension > 0) tag_list();
      }
    }
  }

  void read_node(std::int64_t number) {
    mesh_.nodes.push_back({value<double>("x"), value<double>("y"), value<double>("z")});
    numbers_.add(number, mesh_.nodes.size() - 1, in_);
  }

  /// A section of version 4 begins with its number of blocks, and three figures about their contents.
  std::int64_t block_count() {
    const std::int64_t blocks = large("the number of blocks");
    for (int i = 0; i < 3; ++i) large("a count");
    return blocks;
  }

  void read_node_blocks() {
    for (std::int64_t blocks = block_count(); blocks > 0; --blocks) {
      const int dimension = small("a dimension");
      small("an entity tag");
      const bool parametric = small("the parametric flag") != 0;
      std::vector<std::int64_t> numbers;
      for (std::int64_t left = large("a number of nodes"); left > 0; --left) numbers.push_back(large("a node tag"));
      for (const std::int64_t number : numbers) {
        read_node(number);
        if (parametric) skip_reals(dimension);
      }
    }
    expect_end("$EndNodes");
  }

  void read_node_list() {
    for (std::size_t left = count_on_next_line("the number of nodes"); left > 0; --left) read_node(small("a node tag"));
    expect_end("$EndNodes");
  }

  const ElementType& element_type() {
    const int code = small("an element type");
    const auto* type = std::ranges::find(element_types, code, &ElementType::code);
    if (type != element_types.end() && type->dimension() <= most_dimensions_) return *type;
    in_.fail(fmt::format("element type {} is not {}", code,
                         most_dimensions_ == 2 ? "a triangle or quadrilateral of first or second order; mesh in 2D"
                                               : "of first or second order; set Mesh.ElementOrder to 1"));
  }

  void read_element(std::int64_t number, const ElementType& type, const std::vector<int>& groups) {
    nodes_.resize(type.nodes);
    for (std::int32_t& node : nodes_) node = numbers_.index_of(tag("a node tag"), in_);
    // Version 2 repeats an element for each physical group that it is in.
    auto index = static_cast<std::int32_t>(mesh_.elements.size()) - 1;
    if (index < 0 || mesh_.elements[index].shape != type.shape || !std::ranges::equal(mesh_.nodes_of(index), nodes_))
      index = mesh_.add_element(number, type.shape, nodes_);
    for (const int group : groups) groups_[{type.dimension(), group}].elements.push_back(index);
  }

  /// Takes an element's number, type and groups, reads its nodes, and says whether to go on.
  using Visitor = std::function<bool(std::int64_t, const ElementType&, const std::vector<int>&)>;

  /// False if the visitor stopped it.
  bool visit_elements(const Visitor& visit) {
    return version_4_ ? visit_element_blocks(visit) : visit_element_list(visit);
  }

  bool visit_element_blocks(const Visitor& visit) {
    for (std::int64_t blocks = block_count(); blocks > 0; --blocks) {
      small("a dimension");
      const int entity = small("an entity tag");
      const ElementType& type = element_type();
      const std::vector<int>& groups = groups_of_entity_[{type.dimension(), entity}];
      for (std::int64_t left = large("a number of elements"); left > 0; --left) {
        if (!visit(large("an element tag"), type, groups)) return false;
      }
    }
    return true;
  }

  /// The first of an element's tags in version 2 is its physical group, or zero.
  std::vector<int> groups_among(int tags) {
    std::vector<int> groups;
    for (int i = 0; i < tags; ++i) {
      if (const int found = small("a tag"); i == 0 && found != 0) groups.push_back(found);
    }
    return groups;
  }

  bool visit_element_list(const Visitor& visit) {
    for (auto left = static_cast<std::int64_t>(count_on_next_line("the number of elements")); left > 0;) {
      int number = binary_ ? 0 : small("an element tag");
      const ElementType& type = element_type();
      const int run = binary_ ? std::max(1, small("a number of elements")) : 1;
      const int tags = small("a number of tags");
      for (int i = 0; i < run; ++i, --left) {
        if (binary_) number = small("an element tag");
        if (!visit(number, type, groups_among(tags))) return false;
      }
    }
    return true;
  }

  std::string contents_;
  TextScanner in_;
  int most_dimensions_;
  ElementMesh mesh_;
  NumberIndex numbers_{"node"};
  std::vector<std::int32_t> nodes_;  ///< of the element in hand
  bool version_4_ = false;
  bool binary_ = false;
  std::map<PhysicalGroup, ElementGroup> groups_;
  std::map<std::pair<int, int>, std::vector<int>> groups_of_entity_;  ///< by dimension and tag
};

}  // namespace

GmshFile read_gmsh_file(const std::filesystem::path& file, int most_dimensions) {
  return GmshReader(file, most_dimensions).read();
}

bool gmsh_file_has_volumes(const std::filesystem::path& file) { return GmshReader(file, 3).has_volumes(); }

}  // namespace fieldscope

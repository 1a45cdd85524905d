#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/io/mesh_formats/readers.h"

namespace fieldscope {
namespace {

struct ElementType {
  int code;
  int dimension;
  int corners;  ///< they come first among the nodes
  int nodes;
};

constexpr std::array element_types{
    ElementType{15, 0, 1, 1}, ElementType{1, 1, 2, 2}, ElementType{8, 1, 2, 3},  ElementType{2, 2, 3, 3},
    ElementType{9, 2, 3, 6},  ElementType{3, 2, 4, 4}, ElementType{16, 2, 4, 8}, ElementType{10, 2, 4, 9},
};

/// In a binary file the types of the values matter: `int` and `size_t` are as in Gmsh's manual.
class GmshReader {
 public:
  explicit GmshReader(const std::filesystem::path& file) : contents_(read_file(file)), in_(file, contents_) {}

  Mesh read() {
    in_.expect_line("$MeshFormat");
    if (!in_.word().ends_with("$MeshFormat")) in_.fail("this is not a Gmsh mesh of version 2.2 or 4.1");
    read_format();
    while (in_.next_line()) {
      const std::string_view section = in_.word();
      if (section == "$PhysicalNames") read_names();
      if (section == "$Entities") read_entities();
      if (section == "$Nodes") version_4_ ? read_node_blocks() : read_node_list();
      if (section == "$Elements") version_4_ ? read_element_blocks() : read_element_list();
    }
    for (auto& [tag, group] : groups_) {
      if (group.name.empty()) group.name = std::to_string(tag);
      mesh_.boundaries.push_back(std::move(group));
    }
    return std::move(mesh_);
  }

 private:
  template <class T>
  T value(std::string_view what) {
    if (!binary_) {
      if (in_.rest_of_line().empty()) in_.expect_line(what);
      return static_cast<T>(std::is_floating_point_v<T> ? in_.number(what) : static_cast<double>(in_.integer(what)));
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
      if (dimension == 1) groups_[group].name = name;
    }
  }

  std::vector<int> tag_list() {
    std::vector<int> tags;
    for (std::int64_t left = large("a number of tags"); left > 0; --left) tags.push_back(std::abs(small("a tag")));
    return tags;
  }

  void read_entities() {
    std::array<std::int64_t, 4> counts{};
    for (std::int64_t& count : counts) count = large("a number of entities");
    for (int dimension = 0; dimension < 4; ++dimension) {
      for (std::int64_t i = 0; i < counts[dimension]; ++i) {
        const int entity = small("an entity tag");
        skip_reals(dimension == 0 ? 3 : 6);
        std::vector<int> groups = tag_list();
        if (dimension == 1) groups_of_curve_[entity] = std::move(groups);
        if (dimension > 0) tag_list();
      }
    }
  }

  void read_node(std::int64_t number) {
    const Point position{value<double>("x"), value<double>("y")};
    numbers_.add(number, position, value<double>("z"));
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
    if (type == element_types.end()) {
      in_.fail(
          fmt::format("element type {} is not a triangle or quadrilateral of first or second order; mesh in 2D", code));
    }
    return *type;
  }

  void read_element(const ElementType& type, const std::vector<int>& groups) {
    Cell cell;
    for (int k = 0; k < type.nodes; ++k) {
      const std::int32_t node = numbers_.index_of(tag("a node tag"));
      if (k < type.corners) cell.nodes[k] = node;
    }
    // Version 2 repeats an element for each physical group that it is in.
    if (type.dimension == 2 && (mesh_.cells.empty() || mesh_.cells.back() != cell)) mesh_.cells.push_back(cell);
    if (type.dimension != 1) return;
    for (const int group : groups) groups_[group].edges.push_back({cell.nodes[0], cell.nodes[1]});
  }

  void read_element_blocks() {
    for (std::int64_t blocks = block_count(); blocks > 0; --blocks) {
      small("a dimension");
      const std::vector<int>& groups = groups_of_curve_[small("an entity tag")];
      const ElementType& type = element_type();
      for (std::int64_t left = large("a number of elements"); left > 0; --left) {
        large("an element tag");
        read_element(type, groups);
      }
    }
    expect_end("$EndElements");
  }

  /// The first of an element's tags in version 2 is its physical group, or zero.
  std::vector<int> groups_among(int tags) {
    std::vector<int> groups;
    for (int i = 0; i < tags; ++i) {
      if (const int found = small("a tag"); i == 0 && found != 0) groups.push_back(found);
    }
    return groups;
  }

  void read_element_list() {
    for (auto left = static_cast<std::int64_t>(count_on_next_line("the number of elements")); left > 0;) {
      if (!binary_) small("an element tag");
      const ElementType& type = element_type();
      const int run = binary_ ? std::max(1, small("a number of elements")) : 1;
      const int tags = small("a number of tags");
      for (int i = 0; i < run; ++i, --left) {
        if (binary_) small("an element tag");
        read_element(type, groups_among(tags));
      }
    }
    expect_end("$EndElements");
  }

  std::string contents_;
  TextScanner in_;
  Mesh mesh_;
  NodeNumbers numbers_{mesh_, in_};
  bool version_4_ = false;
  bool binary_ = false;
  std::map<int, MeshBoundary> groups_;
  std::map<int, std::vector<int>> groups_of_curve_;
};

}  // namespace

Mesh read_gmsh(const std::filesystem::path& file) { return GmshReader(file).read(); }

}  // namespace fieldscope

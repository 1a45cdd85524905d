#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/netcdf_reader.h"
#include "engine/io/solid_formats/readers.h"

namespace fieldscope {
namespace {

using enum ElementShape;

/// Three letters tell an element's type. Of those with the same letters, the first that has enough nodes counts.
constexpr auto element_types = std::to_array<std::pair<std::string_view, ElementShape>>({
    {"hex", hexahedron},
    {"tet", tetrahedron},
    {"wed", wedge},
    {"pyr", pyramid},
    {"qua", quadrilateral},
    {"tri", triangle},
    {"she", quadrilateral},
    {"she", triangle},
    {"she", line},
    {"bar", line},
    {"bea", line},
    {"tru", line},
    {"edg", line},
    {"sph", sphere},
    {"cir", point},
});

class ExodusReader {
 public:
  explicit ExodusReader(const std::filesystem::path& file) : file_(file), in_(file) {}

  ElementMesh read() {
    read_nodes();
    numbers_ = in_.integers("elem_num_map");
    read_groups("eb", "block", [&](std::size_t k) { return ElementGroup{.elements = read_block(k)}; });
    read_groups("ns", "nodelist", [&](std::size_t k) {
      return ElementGroup{.nodes = indices(fmt::format("node_ns{}", k), mesh_.nodes.size(), "node")};
    });
    read_groups("ss", "surface", [&](std::size_t k) {
      ElementGroup group{.elements = indices(fmt::format("elem_ss{}", k), mesh_.elements.size(), "element")};
      const std::vector sides = in_.integers(fmt::format("side_ss{}", k));
      for (std::size_t n = 0; n < std::min(sides.size(), group.elements.size()); ++n)
        mesh_.list_side(group.elements[n], sides[n] - 1, group.side_nodes);
      return group;
    });
    return std::move(mesh_);
  }

 private:
  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(fmt::format("{}: {}", file_.string(), message));
  }

  void read_nodes() {
    const std::size_t count = in_.length("num_nodes");
    const std::size_t axes = in_.length("num_dim");
    std::vector<double> coordinates = in_.reals("coord");  // the older layout has all axes in one variable
    if (coordinates.empty()) {
      for (const char* name : {"coordx", "coordy", "coordz"})
        std::ranges::copy(in_.reals(name), std::back_inserter(coordinates));
    }
    if (count == 0 || axes == 0 || axes > 3 || coordinates.size() < axes * count)
      fail("this is not an Exodus II mesh, for it lacks the coordinates of nodes");
    mesh_.nodes.resize(count);
    for (std::size_t i = 0; i < axes * count; ++i) {
      if (!std::isfinite(coordinates[i])) fail(fmt::format("a coordinate of node {} is not a number", i % count + 1));
      mesh_.nodes[i % count][static_cast<int>(i / count)] = coordinates[i];
    }
  }

  /// The file counts from 1.
  std::vector<std::int32_t> indices(const std::string& variable, std::size_t count, std::string_view noun) const {
    std::vector<std::int32_t> found;
    for (const std::int64_t number : in_.integers(variable)) {
      if (number < 1 || std::cmp_greater(number, count))
        fail(fmt::format("there is no {} {}, which {} lists", noun, number, variable));
      found.push_back(static_cast<std::int32_t>(number - 1));
    }
    return found;
  }

  /// `read(k)` gives the k-th group from 1, which goes by its name and by its ID.
  template <class Read>
  void read_groups(const std::string& kind, std::string_view prefix, const Read& read) {
    const std::vector<std::int64_t> ids = in_.integers(kind + "_prop1");
    const std::vector<std::string> names = in_.texts(kind + "_names");
    for (std::size_t k = 0; k < ids.size(); ++k) {
      ElementGroup group = read(k + 1);
      if (k < names.size() && !names[k].empty())
        mesh_.groups.push_back({names[k], group.elements, group.nodes, group.side_nodes});
      group.name = fmt::format("{}_{}", prefix, ids[k]);
      mesh_.groups.push_back(std::move(group));
    }
  }

  ElementShape shape_of(const std::string& type, std::size_t nodes) const {
    for (const auto& [letters, shape] : element_types) {
      if (lower_case(type).starts_with(letters) && nodes >= topology_of(shape).corners) return shape;
    }
    fail(fmt::format("elements of type '{}' with {} nodes are not read", type, nodes));
  }

  /// The attribute that is named "volume", or else the second, after the radius. False if there is neither.
  bool read_sphere_volumes(std::size_t block, std::size_t count) {
    const std::vector<double> attributes = in_.reals(fmt::format("attrib{}", block));
    const std::vector<std::string> names = in_.texts(fmt::format("attrib_name{}", block));
    const auto named = std::ranges::find(names, "volume", lower_case);
    const std::size_t column = named == names.end() ? 1 : named - names.begin();
    const std::size_t columns = attributes.size() / count;
    if (column >= columns) return false;
    mesh_.sphere_volumes.resize(mesh_.elements.size());
    for (std::size_t i = 0; i < count; ++i) mesh_.sphere_volumes.push_back(attributes[i * columns + column]);
    return true;
  }

  std::vector<std::int32_t> read_block(std::size_t block) {
    const std::size_t count = in_.length(fmt::format("num_el_in_blk{}", block));
    if (count == 0) return {};
    const std::string variable = fmt::format("connect{}", block);
    const std::vector<std::int32_t> nodes = indices(variable, mesh_.nodes.size(), "node");
    const std::size_t width = nodes.size() / count;
    ElementShape shape = shape_of(in_.attribute(variable, "elem_type"), width);
    if (shape == sphere && !read_sphere_volumes(block, count)) shape = point;
    std::vector<std::int32_t> elements(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index = mesh_.elements.size();
      const std::int64_t number = index < numbers_.size() ? numbers_[index] : std::ssize(mesh_.elements) + 1;
      elements[i] = mesh_.add_element(number, shape, std::span(nodes).subspan(i * width, width));
    }
    return elements;
  }

  std::filesystem::path file_;
  NetcdfReader in_;
  ElementMesh mesh_;
  std::vector<std::int64_t> numbers_;  ///< of the elements, if the file has its own
};

}  // namespace

SolidMesh read_exodus(const std::filesystem::path& file) { return solid_from(ExodusReader(file).read(), file); }

}  // namespace fieldscope

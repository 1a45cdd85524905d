#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/mesh_formats/readers.h"

namespace fieldscope {
namespace {

struct ElementCard {
  std::string_view name;
  int corners;
  bool midside_nodes;
};

constexpr std::array element_cards{ElementCard{"e3t", 3, false}, ElementCard{"e4q", 4, false},
                                   ElementCard{"e6t", 3, true}, ElementCard{"e8q", 4, true},
                                   ElementCard{"e9q", 4, true}};

Cell read_element(TextScanner& in, const NodeNumbers& numbers, const ElementCard& card) {
  in.integer("an element number");
  Cell cell;
  for (int k = 0; k < card.corners; ++k) {
    cell.nodes[k] = numbers.index_of(in.integer("a node number"));
    if (card.midside_nodes) in.integer("a node number");
  }
  return cell;
}

/// A node string may span several NS cards. Its last node is negative, and a number and a name may follow.
void continue_node_string(TextScanner& in, const NodeNumbers& numbers, std::int32_t& previous, Mesh& mesh) {
  if (previous == Cell::no_node) mesh.boundaries.push_back({fmt::format("string-{}", mesh.boundaries.size() + 1)});
  MeshBoundary& boundary = mesh.boundaries.back();
  while (!in.rest_of_line().empty()) {
    const std::int64_t number = in.integer("a node number");
    const std::int32_t node = numbers.index_of(std::abs(number));
    if (previous != Cell::no_node) boundary.edges.push_back({previous, node});
    previous = node;
    if (number > 0) continue;
    previous = Cell::no_node;
    std::string name(in.rest_of_line());
    if (parse_number(in.word())) name = in.rest_of_line();
    std::erase(name, '"');
    if (!name.empty()) boundary.name = name;
    return;
  }
}

}  // namespace

Mesh read_2dm(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  const TextScanner start(file, text);
  TextScanner in = start;
  Mesh mesh;
  NodeNumbers numbers(mesh, in);
  while (in.next_line()) {
    if (lower_case(in.word()) != "nd") continue;
    const std::int64_t number = in.integer("a node number");
    const Point position{in.number("x"), in.number("y")};
    numbers.add(number, position, in.number("an elevation"));
  }

  in = start;  // elements usually come before their nodes
  std::int32_t string_end = Cell::no_node;
  while (in.next_line()) {
    const std::string name = lower_case(in.word());
    const auto* card = std::ranges::find(element_cards, name, &ElementCard::name);
    if (card != element_cards.end()) mesh.cells.push_back(read_element(in, numbers, *card));
    if (name == "ns") continue_node_string(in, numbers, string_end, mesh);
  }
  return mesh;
}

}  // namespace fieldscope

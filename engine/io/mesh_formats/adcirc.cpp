#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/mesh_formats/readers.h"

namespace fieldscope {
namespace {

MeshBoundary read_boundary(TextScanner& in, const NodeNumbers& numbers, std::size_t nodes, std::string name,
                           bool open) {
  MeshBoundary boundary{.name = std::move(name), .open = open};
  std::int32_t previous = Cell::no_node;
  for (std::size_t i = 0; i < nodes; ++i) {
    in.expect_line("a boundary node");
    const std::int32_t node = numbers.index_of(in.integer("a node number"));
    if (previous != Cell::no_node) boundary.edges.push_back({previous, node});
    previous = node;
  }
  return boundary;
}

/// The open boundaries, or the land boundaries, which follow them. A file may end before either.
void read_boundaries(TextScanner& in, const NodeNumbers& numbers, Mesh& mesh, bool open) {
  if (!in.next_line()) return;
  const std::size_t boundaries = in.count("the number of boundaries");
  if (parse_number(in.word()) && parse_number(in.word()))
    in.fail(fmt::format("this looks like a cell; are there really {} cells?", mesh.cells.size()));
  if (!in.next_line() && boundaries > 0) in.fail("the file ends where the number of boundary nodes should follow");
  for (std::size_t number = 1; number <= boundaries; ++number) {
    in.expect_line("a boundary");
    const std::size_t nodes = in.count("the number of nodes of a boundary");
    mesh.boundaries.push_back(
        read_boundary(in, numbers, nodes, fmt::format("{}-{}", open ? "open" : "land", number), open));
  }
}

}  // namespace

Mesh read_adcirc(const std::filesystem::path& file, const SizeCheck& approve) {
  const std::string text = read_text(file);
  TextScanner in(file, text, " \t,");
  if (text.find_first_of("\r\n") > text.find_first_not_of(" \t")) in.next_line();  // the title, which may be blank
  in.expect_line("the numbers of cells and nodes");
  const std::size_t cells = in.count("the number of cells");
  const std::size_t nodes = in.count("the number of nodes");
  approve(cells);

  Mesh mesh;
  NodeNumbers numbers(mesh, in);
  for (std::size_t i = 0; i < nodes; ++i) {
    in.expect_line("a node");
    const std::int64_t number = in.integer("a node number");
    const Point position{in.number("x"), in.number("y")};
    numbers.add(number, position, in.number("a depth"));
    if (parse_number(in.word()))
      in.fail(fmt::format("a node has four values, with decimal points; are there really {} nodes?", nodes));
  }
  for (std::size_t i = 0; i < cells; ++i) {
    in.expect_line("a cell");
    in.integer("a cell number");
    const std::int64_t corners = in.integer("3 or 4 corners");
    if (corners != 3 && corners != 4) in.fail(fmt::format("a cell has 3 or 4 corners, not {}", corners));
    Cell& cell = mesh.cells.emplace_back();
    for (int k = 0; k < corners; ++k) cell.nodes[k] = numbers.index_of(in.integer("a node number"));
  }
  read_boundaries(in, numbers, mesh, true);
  read_boundaries(in, numbers, mesh, false);
  return mesh;
}

}  // namespace fieldscope

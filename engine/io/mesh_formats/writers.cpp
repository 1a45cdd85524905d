#include "engine/io/mesh_formats/writers.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/io/mesh_topology.h"
#include "engine/io/region.h"

namespace fieldscope {
namespace {

using Edge = std::array<std::int32_t, 2>;

/// Nodes in a row, numbered from 1. A closed chain ends with its first node.
struct Chain {
  std::string name;
  std::vector<std::int32_t> nodes;

  bool closed() const { return nodes.front() == nodes.back(); }
};

template <class... Values>
void add_line(std::string& text, fmt::format_string<Values...> format, Values&&... values) {
  fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
  text += '\n';
}

std::vector<std::int32_t> numbers_of(const Cell& cell) {
  std::vector<std::int32_t> numbers(cell.nodes.begin(), cell.nodes.begin() + cell.sides());
  for (std::int32_t& number : numbers) ++number;
  return numbers;
}

/// None of the formats can escape these.
std::string plain(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == '"' || c == '\n' || c == '\r'; }, '_');
  return name;
}

void add_chains(std::vector<Chain>& chains, const MeshBoundary& boundary) {
  std::multimap<std::int32_t, std::int32_t> next;
  std::set<std::int32_t> ends;
  std::vector<std::int32_t> starts;
  for (const auto [from, to] : boundary.edges) {
    next.emplace(from, to);
    starts.push_back(from);
    ends.insert(to);
  }
  std::ranges::stable_partition(starts, [&](std::int32_t node) { return !ends.contains(node); });
  for (int count = 0; std::int32_t node : starts) {
    if (!next.contains(node)) continue;
    Chain chain{plain(boundary.name) + (++count == 1 ? "" : fmt::format("-{}", count)), {node + 1}};
    for (auto step = next.find(node); step != next.end(); step = next.find(node)) {
      node = step->second;
      chain.nodes.push_back(node + 1);
      next.erase(step);
    }
    chains.push_back(std::move(chain));
  }
}

std::vector<Chain> chains_of(const std::vector<MeshBoundary>& boundaries) {
  std::vector<Chain> chains;
  for (const MeshBoundary& boundary : boundaries) add_chains(chains, boundary);
  return chains;
}

/// The outer edges that are in no boundary.
MeshBoundary land_of(const Mesh& mesh) {
  std::set<Edge> marked;
  for (const MeshBoundary& boundary : mesh.boundaries) marked.insert(boundary.edges.begin(), boundary.edges.end());
  MeshBoundary land{"land"};
  for (const auto [cell, side] : outer_sides(mesh, find_neighbours(mesh))) {
    if (const Edge edge = mesh.cells[cell].side(side); !marked.contains(edge)) land.edges.push_back(edge);
  }
  return land;
}

bool is_island(const Mesh& mesh, const Chain& chain) {
  Ring ring;
  for (const std::int32_t number : chain.nodes) ring.push_back(mesh.nodes[number - 1]);
  return chain.closed() && area_of(ring) < 0;
}

void add_boundary_table(std::string& text, const Mesh& mesh, const std::vector<Chain>& chains, bool open,
                        bool closes_islands) {
  std::string table;
  std::size_t total = 0;
  for (const Chain& chain : chains) {
    const bool island = !open && is_island(mesh, chain);
    const std::span nodes(chain.nodes.data(), chain.nodes.size() - (island && !closes_islands ? 1 : 0));
    add_line(table, "{} {} ! {}\n{}", nodes.size(), island ? 1 : 0, chain.name, fmt::join(nodes, "\n"));
    total += nodes.size();
  }
  add_line(text, "{0} ! {2} boundaries\n{1} ! {2} boundary nodes", chains.size(), total, open ? "open" : "land");
  text += table;
}

std::string grid_text(const Mesh& mesh, bool closes_islands) {
  std::string text = fmt::format("Fieldscope mesh\n{} {}\n", mesh.cells.size(), mesh.nodes.size());
  for (std::size_t i = 0; i < mesh.nodes.size(); ++i)
    add_line(text, "{} {} {} {}", i + 1, mesh.nodes[i].x, mesh.nodes[i].y, 0 - mesh.heights[i]);
  for (std::size_t i = 0; i < mesh.cells.size(); ++i)
    add_line(text, "{} {} {}", i + 1, mesh.cells[i].sides(), fmt::join(numbers_of(mesh.cells[i]), " "));
  add_boundary_table(text, mesh, chains_of(mesh.boundaries), true, closes_islands);
  std::vector land = chains_of({land_of(mesh)});
  std::ranges::stable_partition(land, [&](const Chain& chain) { return !is_island(mesh, chain); });
  add_boundary_table(text, mesh, land, false, closes_islands);
  return text;
}

}  // namespace

std::string adcirc_text(const Mesh& mesh) {
  if (mesh.most_sides() > 3) throw InputError("ADCIRC takes no quadrilaterals; choose .gr3, .2dm or .msh");
  return grid_text(mesh, true);
}

std::string schism_text(const Mesh& mesh) { return grid_text(mesh, false); }

std::string sms_text(const Mesh& mesh) {
  constexpr std::size_t nodes_in_a_card = 10;
  std::string text = "MESH2D\nNUM_MATERIALS_PER_ELEM 1\n";
  for (std::size_t i = 0; i < mesh.cells.size(); ++i) {
    const Cell& cell = mesh.cells[i];
    add_line(text, "{} {} {} 1", cell.sides() == 3 ? "E3T" : "E4Q", i + 1, fmt::join(numbers_of(cell), " "));
  }
  for (std::size_t i = 0; i < mesh.nodes.size(); ++i)
    add_line(text, "ND {} {} {} {}", i + 1, mesh.nodes[i].x, mesh.nodes[i].y, mesh.heights[i]);
  for (int number = 0; Chain& chain : chains_of(mesh.boundaries)) {
    chain.nodes.back() *= -1;
    std::span rest(chain.nodes);
    for (; rest.size() > nodes_in_a_card; rest = rest.subspan(nodes_in_a_card))
      add_line(text, "NS {}", fmt::join(rest.first(nodes_in_a_card), " "));
    add_line(text, "NS {} {} \"{}\"", fmt::join(rest, " "), ++number, chain.name);
  }
  return text;
}

std::string gmsh_text(const Mesh& mesh) {
  std::vector<MeshBoundary> curves = mesh.boundaries;
  if (MeshBoundary land = land_of(mesh); !land.edges.empty()) curves.push_back(std::move(land));
  const std::size_t surface = curves.size() + 1;
  std::string text = fmt::format("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n{}\n", surface);
  std::size_t elements = mesh.cells.size();
  for (std::size_t i = 0; i < curves.size(); ++i) {
    add_line(text, "1 {} \"{}\"", i + 1, plain(curves[i].name));
    elements += curves[i].edges.size();
  }
  add_line(text, "2 {} \"water\"\n$EndPhysicalNames\n$Nodes\n{}", surface, mesh.nodes.size());
  for (std::size_t i = 0; i < mesh.nodes.size(); ++i)
    add_line(text, "{} {} {} {}", i + 1, mesh.nodes[i].x, mesh.nodes[i].y, mesh.heights[i]);
  add_line(text, "$EndNodes\n$Elements\n{}", elements);
  std::size_t number = 0;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    for (const auto [from, to] : curves[i].edges)
      add_line(text, "{0} 1 2 {1} {1} {2} {3}", ++number, i + 1, from + 1, to + 1);
  }
  for (const Cell& cell : mesh.cells)
    add_line(text, "{} {} 2 {} 1 {}", ++number, cell.sides() - 1, surface, fmt::join(numbers_of(cell), " "));
  return text + "$EndElements\n";
}

}  // namespace fieldscope

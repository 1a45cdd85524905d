#include "engine/hydro/meshing/gmsh.h"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/hydro/meshing/pieces.h"
#include "engine/hydro/meshing/seams.h"
#include "engine/hydro/meshing/side_by_side.h"
#include "engine/hydro/meshing/smoothing.h"
#include "engine/io/files.h"
#include "engine/io/mesh_formats/readers.h"
#include "engine/io/program.h"
#include "engine/io/text_scanner.h"

namespace fieldscope::hydro::meshing {
namespace {

/// One thread and the frontal method give the same mesh each time.
constexpr const char* options = R"(General.NumThreads = 1;
General.AbortOnError = 3;
Geometry.AutoCoherence = 0;
Mesh.Algorithm = 6;
Mesh.MeshSizeExtendFromBoundary = 0;
Mesh.MeshSizeFromPoints = 0;
Mesh.LcIntegrationPrecision = 1e-2;
Mesh.MshFileVersion = 4.1;
Mesh.Binary = 1;
)";

std::string script_for(const Region& region, const SizeField& sizes, Point origin) {
  std::string text = options;
  const auto out = std::back_inserter(text);
  std::size_t first = 1;
  std::size_t surface = 0;
  for (const Polygon& polygon : region) {
    std::vector<std::size_t> loops;
    for (const Ring& ring : polygon) {
      for (std::size_t i = 0; i < ring.size(); ++i)
        fmt::format_to(out, "Point({}) = {{{}, {}, 0}};\n", first + i, ring[i].x - origin.x, ring[i].y - origin.y);
      for (std::size_t i = 0; i < ring.size(); ++i)
        fmt::format_to(out, "Line({0}) = {{{0}, {1}}};\n", first + i, first + (i + 1) % ring.size());
      fmt::format_to(out, "Curve Loop({0}) = {{{0}:{1}}};\n", first, first + ring.size() - 1);
      loops.push_back(std::exchange(first, first + ring.size()));
    }
    fmt::format_to(out, "Plane Surface({}) = {{{}}};\n", ++surface, fmt::join(loops, ", "));
  }
  fmt::format_to(out, "Transfinite Curve{{1:{}}} = 2;\nPhysical Surface(1) = {{1:{}}};\nMesh.MeshSizeMax = {};\n",
                 first - 1, surface, sizes.largest());
  return sizes.is_uniform() ? text : text + "Merge \"sizes.pos\";\nBackground Mesh View[0];\n";
}

template <class T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A binary view of two triangles for each square, with the size at their corners.
void write_sizes(const std::filesystem::path& file, const SizeField& field, std::span<const Square> squares,
                 Point origin, const StopCheck& check) {
  constexpr std::array<Point, 4> offsets{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
  constexpr std::size_t batch = 1 << 14;
  std::array<std::size_t, 28> counts{};  // of each kind of element and text
  counts[6] = 2 * squares.size();
  const std::string header =
      fmt::format("$PostFormat\n1.3 1 8\n$EndPostFormat\n$View\nsizes 1 {}\n", fmt::join(counts, " "));
  const std::vector byte_order{1};
  const std::vector times{0.0};
  write_parts(file, "wb", std::array<std::string_view, 3>{header, bytes_of(byte_order), bytes_of(times)});
  for (std::span rest = squares; !rest.empty(); rest = rest.subspan(std::min(batch, rest.size()))) {
    check();
    std::vector<Point> corners;
    for (const Square& square : rest.first(std::min(batch, rest.size()))) {
      for (const Point offset : offsets) corners.push_back(square.centre + offset * square.width);
    }
    const std::vector sizes = field.at(corners);
    std::vector<double> values;
    for (std::size_t i = 0; i < corners.size(); i += 2) {
      const std::array<std::size_t, 3> k{i, i + 1, i ^ 2};
      const std::array p{corners[k[0]] - origin, corners[k[1]] - origin, corners[k[2]] - origin};
      values.insert(values.end(),
                    {p[0].x, p[1].x, p[2].x, p[0].y, p[1].y, p[2].y, 0, 0, 0, sizes[k[0]], sizes[k[1]], sizes[k[2]]});
    }
    append_file(file, bytes_of(values));
  }
  append_file(file, "\n$EndView\n");
}

std::vector<Square> squares_over(const Region& piece, const std::vector<Square>& squares) {
  const RegionIndex index(piece);
  std::vector<Square> over;
  std::ranges::copy_if(squares, std::back_inserter(over), [&](const Square& square) {
    return distance_to_box(square.centre, index.bounds()) < square.reach() &&
           (index.contains(square.centre) || square.reaches(index.edges()));
  });
  return over;
}

std::string first_error(std::string_view output) {
  std::string_view last;
  while (!output.empty() && !last.starts_with("Error")) last = take_line(output);
  return std::string(last);
}

/// Runs Gmsh in a folder that holds its input.
Mesh mesh_in(const std::filesystem::path& folder, const StopCheck& check) {
  const ProgramEnd end = run_program(find_gmsh(), {"region.geo", "-2", "-v", "2", "-o", "mesh.msh"}, folder, check);
  if (!end.succeeded || !exists(folder / "mesh.msh"))
    throw RunError(fmt::format("Gmsh failed with {}. {}", end.how, first_error(end.output)));
  Mesh mesh = read_gmsh(folder / "mesh.msh");
  for (Cell& cell : mesh.cells) {
    if (mesh.area(cell) < 0) std::swap(cell.nodes[1], cell.nodes[2]);
  }
  return mesh;
}

}  // namespace

std::filesystem::path find_gmsh() {
  if (const auto program = find_program("gmsh")) return *program;
  throw InputError(
      "a generated mesh needs the program gmsh, which was not found; start Fieldscope once with ./run, or "
      "install Gmsh 4 and put it on PATH",
      "mesh.kind");
}

Mesh triangulate_with_gmsh(const Region& region, const Sizing& sizing, const StageHandler& stage) {
  const Point origin = bounds_of(region).centre();  // Gmsh's tolerances go by the size of the coordinates
  const std::vector pieces = split_into_pieces(region, sizing, stage);
  const ScratchFolder scratch;
  std::vector<Mesh> meshes(pieces.size());
  const auto mesh_piece = [&](std::size_t i, const StopCheck& check) {
    const std::filesystem::path folder = scratch / std::to_string(i);
    create_directory(folder);
    append_file(folder / "region.geo", script_for(pieces[i], sizing.field, origin));
    if (!sizing.field.is_uniform()) {
      write_sizes(folder / "sizes.pos", sizing.field,
                  pieces.size() > 1 ? squares_over(pieces[i], sizing.squares) : sizing.squares, origin, check);
    }
    meshes[i] = mesh_in(folder, check);
    remove_all(folder);
  };
  run_side_by_side(pieces.size(), mesh_piece, [&] { stage("Meshing"); });
  Mesh mesh = pieces.size() > 1 ? joined_at_seams(std::move(meshes)) : std::move(meshes.front());
  for (Point& node : mesh.nodes) node = node + origin;
  if (pieces.size() > 1) smooth(mesh, sizing.field);
  return mesh;
}

}  // namespace fieldscope::hydro::meshing

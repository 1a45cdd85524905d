#include "tests/faults/readers.h"

#include <bit>

#include "engine/hydro/tides/constants.h"
#include "engine/io/image.h"
#include "engine/io/mesh_file.h"
#include "engine/io/mesh_topology.h"
#include "engine/io/rail_profile.h"
#include "engine/io/series_table.h"
#include "engine/io/solid_mesh.h"
#include "engine/io/soundings.h"
#include "engine/piv/calibration/camera_file.h"
#include "engine/piv/calibration/openptv.h"
#include "engine/plasma/gases/lxcat.h"
#include "engine/plasma/setup/magnetic_map.h"
#include "engine/unwrap/input/gamma.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using File = const std::filesystem::path&;
using Numbers = std::vector<double>;

/// Of items that consist of doubles.
template <class Item>
Numbers doubles_of(const std::vector<Item>& items) {
  Numbers numbers;
  for (const Item& item : items) numbers.append_range(std::bit_cast<std::array<double, sizeof(Item) / 8>>(item));
  return numbers;
}

Numbers points(File file) {
  Numbers numbers;
  for (const auto& [name, position] : read_points(file))
    numbers.append_range(Numbers{static_cast<double>(name.size()), position.x, position.y});
  return numbers;
}

Numbers series(File file) { return doubles_of(read_series(file, "m", "level", read_date("2024-03-12"))); }

Numbers soundings(File file) {
  const Soundings found = read_soundings(file, [](double) { return false; });
  Numbers numbers = doubles_of(found.positions);
  numbers.append_range(found.heights);
  numbers.push_back(static_cast<int>(found.sense));
  return numbers;
}

Numbers constituents(File file) {
  Numbers numbers;
  for (const auto& [constituent, amplitude] : hydro::read_tide_table(file).constants)
    numbers.append_range(Numbers{constituent.speed, amplitude.real(), amplitude.imag()});
  return numbers;
}

Numbers marks(File file) {
  const auto found = piv::read_calibration_table(file, 0, "mm");
  return found.index() == 1 ? doubles_of(std::get<1>(found)) : Numbers{};
}

Numbers field_map(File file) { return doubles_of(std::vector{plasma::MagneticMap(file).at({0.001, 0.002})}); }

Numbers surface_mesh(File file) {
  Mesh mesh = mesh_format_of(file)->read(file);
  blaming("mesh", [&] {
    tidy_mesh(mesh);
    find_neighbours(mesh);
  });
  Numbers numbers = doubles_of(mesh.nodes);
  numbers.append_range(mesh.heights);
  for (const Cell& cell : mesh.cells) numbers.append_range(cell.nodes);
  for (const MeshBoundary& boundary : mesh.boundaries) numbers.push_back(static_cast<double>(boundary.edges.size()));
  return numbers;
}

Numbers solid_mesh(File file) {
  const SolidMesh solid = read_solid_mesh(file);
  Numbers numbers = doubles_of(solid.centroids);
  numbers.append_range(solid.sizes);
  numbers.push_back(static_cast<double>(solid.sets.size()));
  return numbers;
}

Numbers cross_sections(File file) {
  Numbers numbers;
  for (const plasma::CrossSection& section : plasma::read_lxcat(file)) {
    numbers.append_range(doubles_of(section.table));
    numbers.append_range(Numbers{section.threshold, section.target_mass});
  }
  return numbers;
}

Numbers gamma_map(File file) {
  const Grid grid = unwrap::GammaParameters(file).map().value_or(Grid{});
  return doubles_of(std::vector{grid.corner, grid.centre(grid.columns, grid.rows)});
}

Numbers pixel_in(const piv::Camera& camera) { return doubles_of(std::vector{camera({1, 2, 3})}); }

/// Any of its three files may be the one that is read from elsewhere.
Numbers openptv(File file) {
  const ScratchFolder folder;
  for (const char* name : {"camera.ori", "camera.addpar", "ptv.par"})
    copy_file(file.filename() == name ? file : source_folder() / "tests/faults/specimens" / name, folder / name);
  return pixel_in(piv::read_openptv(folder / "camera.ori", folder / "ptv.par", {64, 48}));
}

Numbers picture(File file) { return {std::from_range, read_image(file).values}; }

}  // namespace

const std::vector<Specimen>& specimens() {
  using enum Specimen::Kind;
  const std::filesystem::path own = source_folder() / "tests/faults/specimens";
  const std::filesystem::path surfaces = source_folder() / "tests/data/gmsh";
  const std::filesystem::path data = source_folder() / "tests/engine/io/data";
  static const std::vector<Specimen> all{
      {own / "gauges.csv", table, points},
      {own / "outline.csv", table, points},
      {own / "series.csv", table, series},
      {own / "dated.csv", table, series},
      {own / "soundings.csv", table, soundings},
      {own / "constituents.csv", table, constituents},
      {own / "marks.csv", table, marks},
      {own / "field.csv", table, field_map},
      {own / "square.14", text, surface_mesh},
      {own / "square.2dm", text, surface_mesh},
      {own / "square.msh", text, surface_mesh},
      {own / "brick.inp", text, solid_mesh},
      {own / "points.txt", text, solid_mesh},
      {own / "corner.stl", text, [](File file) { return doubles_of(read_stl(file)); }},
      {own / "head.prr", text, [](File file) { return doubles_of(read_rail_profile(file)); }},
      {own / "gas.txt", text, cross_sections},
      {own / "scene.par", text, gamma_map},
      {own / "camera.ori", text, openptv},
      {own / "ptv.par", text, openptv},
      {own / "station.json", other, constituents},
      {own / "camera.json", other, [](File file) { return pixel_in(piv::read_camera(file, {{64, 48}, "mm"})); }},
      {own / "square.slf", other, surface_mesh},
      {own / "binary.stl", other, [](File file) { return doubles_of(read_stl(file)); }},
      {own / "brick.exo", other, solid_mesh},
      {surfaces / "binary-2.2.msh", other, surface_mesh},
      {surfaces / "binary-4.1.msh", other, surface_mesh},
      {data / "bar-text-4.1.msh", other, solid_mesh},
      {data / "bar-binary-4.1-second-order.msh", other, solid_mesh},
      {data / "lvpyio-words.im7", other, picture},
      {data / "lvpyio-floats.im7", other, picture},
  };
  return all;
}

}  // namespace fieldscope::test

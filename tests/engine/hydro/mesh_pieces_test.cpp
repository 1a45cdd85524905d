#include <atomic>
#include <numbers>
#include <random>
#include <set>
#include <thread>

#include "engine/hydro/meshing/boundary.h"
#include "engine/hydro/meshing/pieces.h"
#include "engine/hydro/meshing/side_by_side.h"
#include "tests/support/generated_meshes.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro::meshing;

/// Ragged islands that overlap each other and the edge of the beach's raster.
std::vector<Polygon> archipelago(int islands, unsigned seed) {
  std::mt19937 engine(seed);
  const auto random = [&] { return static_cast<double>(engine()) / 0x1p32; };
  std::vector<Polygon> land;
  while (std::ssize(land) < islands) {
    const Point centre{200 * random(), 100 * random()};
    const double radius = 1 + 4 * random();
    Ring& ring = land.emplace_back().emplace_back();
    for (int i = 0; i < 14; ++i)
      ring.push_back(centre + Point{std::cos(i * 0.44), std::sin(i * 0.44)} * (radius * (0.3 + random())));
  }
  return land;
}

class MeshPiecesTest : public QObject {
  Q_OBJECT

 private slots:
  void pieces_tile_the_region_side_to_side_data() {
    QTest::addColumn<int>("islands");
    for (const int islands : {0, 5, 40, 100, 200}) QTest::addRow("%d islands", islands) << islands;
  }

  void pieces_tile_the_region_side_to_side() {
    QFETCH(int, islands);
    const SizeField field(0.35, 0.2);
    const Region region =
        fitted_to_cells(difference({{rectangle({0, 0}, {200, 100})}}, merged(archipelago(islands, islands))), field);
    const auto sizes_at = [&](const std::vector<Point>& points) { return field.at(points); };
    const Sizing sizing{field, cover_with_squares(RegionIndex(region), sizes_at, 4, [](std::size_t) {})};

    std::set<std::array<double, 4>> unpaired;
    const auto pair_up = [&](Point from, Point to) {
      if (unpaired.erase({to.x, to.y, from.x, from.y}) == 0) unpaired.insert({from.x, from.y, to.x, to.y});
    };
    for (const auto [from, to] : segments_of(region)) pair_up(to, from);
    double area = 0;
    for (const Region& piece : split_into_pieces(region, sizing, [](const std::string&) {})) {
      for (const auto [from, to] : segments_of(piece)) pair_up(from, to);
      FS_COMPARE_NEAR(area_of(intersection(piece, region)), area_of(piece), 1e-6);
      QCOMPARE_LT(area_of(piece), area_of(region) / 8);
      area += area_of(piece);
    }
    QVERIFY(unpaired.empty());
    FS_COMPARE_NEAR(area, area_of(region), 1e-6);
  }

  void a_joined_mesh_shows_no_seams() {
    const Site site;
    site.write(
        "water.geojson",
        geojson({{rectangle({0, 0}, {200, 100}), rectangle({90, 40}, {110, 60}), rectangle({40, 20}, {60, 30})}}));
    const Generated made(site, R"(mesh.size = 0.8
mesh.outline_file = 'water.geojson'
mesh.refinements = [{ size = 0.3, region = { centre = [140, 50], radius = 20 } }])");
    const Mesh& mesh = made.mesh;
    QCOMPARE_GT(mesh.cells.size(), 90'000U);
    FS_COMPARE_NEAR(made.area, 20'000 - 400 - 200, 1e-6);
    const std::vector outer = outer_sides(mesh, *made.terrain.neighbours);
    double coast = 0;
    for (const auto [cell, side] : outer) {
      const auto [from, to] = mesh.cells[cell].side(side);
      coast += length(mesh.nodes[to] - mesh.nodes[from]);
    }
    FS_COMPARE_NEAR(coast, 600 + 80 + 60, 1e-6);
    QCOMPARE(mesh.cells.size() + outer.size(), 2 * mesh.nodes.size() + 2);  // Euler's formula, with two holes
    QCOMPARE_GT(made.worst_quality, 0.7);
    const auto [mean, worst] =
        size_ratios(mesh, [](Point p) { return 0.3 + 0.2 * std::max(0.0, length(p - Point{140, 50}) - 20); }, 0.8);
    FS_COMPARE_NEAR(mean, 1, 0.02);
    QCOMPARE_LT(worst, 1.7);
  }

  void the_failure_of_one_task_ends_the_others() {
    std::atomic<int> running = 0;
    const auto task = [&](std::size_t index, const StopCheck& check) {
      if (index == 0) throw InputError("the first has failed");
      ++running;
      const std::shared_ptr<void> leave(nullptr, [&](void*) { --running; });
      for (;; std::this_thread::yield()) check();
    };
    FS_VERIFY_CONTAINS(error_of([&] { run_side_by_side(9, task, [] {}); }), "the first has failed");
    QCOMPARE(running.load(), 0);
  }
};

FS_SUITE(MeshPiecesTest);

}  // namespace
}  // namespace fieldscope::test

#include "mesh_pieces_test.moc"

#include "engine/io/delaunay.h"

#include <cmath>
#include <numbers>
#include <random>

#include "engine/io/mesh_topology.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// Their hull is the square from 0 to 1000.
std::vector<Point> survey_of_kind(const QString& kind, unsigned seed) {
  std::mt19937 engine(seed);
  const auto random = [&] { return (static_cast<double>(engine()) + 0.5) / 0x1p32; };
  std::vector<Point> points{{0, 0}, {1000, 0}, {0, 1000}, {1000, 1000}};
  if (kind == "grid") points = grid_mesh({{0, 0}, {1000, 1000}}, 400, 320, false).nodes;
  if (kind == "straight tracks") points = grid_mesh({{0, 0}, {1000, 1000}}, 2000, 5, false).nodes;
  while (kind != "straight tracks" && points.size() < 120'000) {
    const Point anywhere = Point{random(), random()} * 1000;
    points.push_back(kind == "tracks" ? Point{anywhere.x, 25 + 50 * std::floor(anywhere.y / 50) + random()} : anywhere);
    if (kind == "harbour" && points.size() % 8 != 0) points.back() = Point{100, 200} + anywhere * 0.1;
  }
  std::erase_if(points, [](Point point) { return length(point - Point{600, 500}) < 100; });  // an island
  return points;
}

class DelaunayTest : public QObject {
  Q_OBJECT

 private slots:
  void many_points_are_joined_by_delaunays_rule_data() {
    QTest::addColumn<QString>("kind");
    for (const char* kind : {"scattered", "grid", "tracks", "straight tracks", "harbour"}) QTest::newRow(kind) << kind;
  }

  void many_points_are_joined_by_delaunays_rule() {
    QFETCH(QString, kind);
    Mesh mesh{.nodes = survey_of_kind(kind, 5)};
    mesh.cells = delaunay_triangles(mesh.nodes);
    const Neighbours neighbours = find_neighbours(mesh);
    QCOMPARE(mesh.cells.size() + outer_sides(mesh, neighbours).size() + 2, 2 * mesh.nodes.size());  // Euler's formula

    // The two angles that face an edge add up to 180° at most.
    const auto angle_facing = [&](const Cell& cell, std::ptrdiff_t side) {
      const auto corner = [&](int k) { return mesh.nodes[cell.nodes[(side + k) % 3]]; };
      return std::atan2(2 * mesh.area(cell), dot(corner(0) - corner(2), corner(1) - corner(2)));
    };
    double area = 0;
    double widest = 0;
    for (std::int32_t cell = 0; cell < std::ssize(mesh.cells); ++cell) {
      area += mesh.area(mesh.cells[cell]);
      for (int side = 0; side < 3; ++side) {
        const std::int32_t other = neighbours[cell][side];
        if (other == no_cell) continue;
        const auto other_side = std::ranges::find(neighbours[other], cell) - neighbours[other].begin();
        widest = std::max(widest, angle_facing(mesh.cells[cell], side) + angle_facing(mesh.cells[other], other_side));
      }
    }
    FS_COMPARE_NEAR(area, 1e6, 1e-4);
    QCOMPARE_LT(widest, std::numbers::pi + 1e-6);
  }
};

FS_SUITE(DelaunayTest);

}  // namespace
}  // namespace fieldscope::test

#include "delaunay_test.moc"

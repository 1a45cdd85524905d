#include <numbers>

#include "engine/solvers.h"
#include "tests/support/generated_meshes.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

double beach(Point p) { return p.x / 40 - 3; }

/// A line of text for each of many scattered points between (0, 0) and (200, 100).
std::string scattered(const std::function<std::string(Point)>& line) {
  std::string text;
  for (int i = 0; i < 600; ++i)
    text += line({std::fmod(i * 0.7548777, 1) * 200, std::fmod(i * 0.5698403, 1) * 100}) + "\n";
  return text;
}

class MeshBedTest : public QObject {
  Q_OBJECT

 private slots:
  void a_slope_is_kept_up_to_the_edge_of_coarse_cells() {
    const Generated made(Site(),
                         "mesh.size = 30\nmesh.outline = { min = [0, 0], max = [200, 100] }\ninput.datum_offset = -2");
    QCOMPARE_LT(made.worst_error([](Point p) { return beach(p) - 2; }), 1e-5);
  }

  void ripples_finer_than_the_cells_are_averaged_away() {
    const Site site;
    write_bed(site / "fine.tif", {800, 400, {0, 0}, {0.25, 0}, {0, 0.25}},
              [](Point p) { return beach(p) + std::sin(p.x * 2.9) * std::sin(p.y * 2.3); });
    const Generated made(site, "input.terrain = 'fine.tif'\nmesh.size = 15");
    const auto inner = [](Point p) { return Box{{1, 1}, {199, 99}}.contains(p) ? beach(p) : NAN; };
    qInfo("ripples of 1 m leave %.3f m, and %.3f m on the edge", made.worst_error(inner), made.worst_error(beach));
    QCOMPARE_LT(made.worst_error(inner), 0.05);
    QCOMPARE_LT(made.worst_error(beach), 0.25);
  }

  void later_surveys_count_with_their_own_systems_and_datums() {
    const Site site;
    const std::string utm = crs_as_wkt("EPSG:32632");
    write_bed(site / "sea.tif", {40, 40, {8.9, 54.1}, {0.005, 0}, {0, -0.005}, crs_as_wkt("EPSG:4326")},
              [](Point) { return -20; });
    // 9° E, 54° N is at (500000, 5983521.7) in UTM, and at the origin of the plane.
    write_bed(site / "harbour.tif", {200, 200, {498'000, 5'981'521.7}, {20, 0}, {0, 20}, utm},
              [](Point p) { return p.x > 501'000 ? NAN : -10 + (p.y - 5'983'521.7) / 1000; });
    site.write("berth.csv", "Lon;Lat;Depth (ft)\n8,99;53,995;10\n9,0;53,995;10\n9,0;54,005;10\n8,99;54,005;10\n");
    const Generated made(site, R"(input.terrain = 'sea.tif'
mesh.size = 150
mesh.surveys = [{ file = 'harbour.tif', datum_offset = 1.5 }, { file = 'berth.csv', datum_offset = -1 }])");
    const auto within = [&](Box box, double level, double slope = 0) {
      return made.worst_error([=](Point p) { return box.contains(p) ? level + slope * p.y : NAN; });
    };
    QCOMPARE_LT(within({{-500, -400}, {-150, 400}}, -3.048 - 1), 1e-6);
    QCOMPARE_LT(within({{-1800, -1800}, {-850, 1800}}, -8.5, 0.9996e-3), 1e-3);
    QCOMPARE_LT(within({{1200, -3000}, {3000, 3000}}, -20), 1e-6);
  }

  void soundings_headed_longitude_join_a_projected_terrain() {
    const Site site;
    write_bed(site / "utm.tif", {9, 9, {499'000, 5'982'500}, {200, 0}, {0, 200}, crs_as_wkt("EPSG:32632")},
              [](Point) { return -9; });
    site.write("berth.csv", "lon,lat,depth\n8.995,53.997,3\n9.005,53.997,3\n9,54.003,3\n");
    const Generated made(site, "input.terrain = 'utm.tif'\nmesh.surveys = [{ file = 'berth.csv' }]");
    QCOMPARE_LT(made.worst_error([](Point p) { return length(p - Point{500'000, 5'983'400}) < 100 ? -3 : NAN; }), 1e-9);
  }

  void a_contour_goes_by_the_survey_that_counts() {
    const Site site;
    write_bed(site / "dredged.tif", {80, 20, {100, 40}, {1, 0}, {0, 1}}, [](Point) { return -5; });
    const Generated made(site, "mesh.size = 4\nmesh.contour = 0\nmesh.surveys = [{ file = 'dredged.tif' }]");
    FS_COMPARE_NEAR(made.area / (122.5 * 105 + 60 * 20), 1, 0.002);
  }

  void tiles_join_without_a_crack() {
    const Site site;
    write_bed(site / "east.tif", {20, 21, {202.5, 102.5}, {5, 0}, {0, -5}}, beach);
    const Generated made(site, "mesh.size = 10\nmesh.contour = 9\nmesh.surveys = [{ file = 'east.tif' }]");
    FS_COMPARE_NEAR(made.area / (305 * 105), 1, 1e-3);
  }

  void a_hole_in_the_data_is_land_or_is_filled() {
    const Site site;
    write_bed(site / "holed.tif", {200, 100, {0, 0}, {1, 0}, {0, 1}}, [](Point p) {
      const bool speck = p.x == 150.5 && p.y == 50.5;
      return speck || length(p - Point{60, 50}) < 20 ? NAN : beach(p);
    });
    const std::string lines = "input.terrain = 'holed.tif'\nmesh.size = 4\n";
    const Generated walled(site, lines);
    QVERIFY(!walled.covers({60, 50}) && walled.covers({150.5, 50.5}));
    FS_COMPARE_NEAR(20'000 - walled.area, 400 * std::numbers::pi, 110);
    const Generated filled(site, lines + "mesh.gaps = 'fill'");
    FS_COMPARE_NEAR(filled.area, 20'000, 1);
    QCOMPARE_LT(filled.worst_error(beach), 0.02);

    const std::string beyond = "mesh.outline = { min = [0, 0], max = [250, 100] }\n";
    FS_VERIFY_CONTAINS(Generated(site, beyond).notes, "19% of the outline has no heights");
    FS_COMPARE_NEAR(Generated(site, beyond + "mesh.gaps = 'fill'").area, 25'000, 1e-6);
  }

  void soundings_are_read_with_either_sign() {
    const Site site;
    const std::string depths = scattered([](Point p) { return fmt::format("{} {} {}", p.x, p.y, 3 - beach(p)); });
    site.write("bare.xyz", depths);
    site.write("headed.txt", "x y depth\n" + depths + "50 50 -9999\n60 60 NaN\n");
    site.write("up.csv", "id,northing,easting,z\n" +
                             scattered([](Point p) { return fmt::format("A,{},{},{}", p.y, p.x, beach(p) - 3); }));
    for (const char* lines : {"input.terrain = 'bare.xyz'\ninput.vertical = 'depth'", "input.terrain = 'headed.txt'",
                              "input.terrain = 'up.csv'"}) {
      const Generated made(site, lines);
      FS_COMPARE_NEAR(made.area / 20'000, 0.97, 0.03);
      QCOMPARE_LT(made.worst_error([](Point p) { return beach(p) - 3; }), 0.03);
    }
    FS_VERIFY_CONTAINS(refusal_of(site, "input.terrain = 'bare.xyz'"),
                       "input.vertical: most values of bare.xyz are positive");
    FS_VERIFY_CONTAINS(refusal_of(site, "mesh.surveys = [{ file = 'bare.xyz' }]"), "mesh.surveys[0].vertical: ");
    QVERIFY(case_for_data(site / "bare.xyz").get("mesh.kind") == "generated");
    site.write("line.xyz", "0 0 -1\n10 10 -2\n20 20 -3\n30 30 -3\n");
    FS_VERIFY_CONTAINS(refusal_of(site, "input.terrain = 'line.xyz'"), "input.terrain: the soundings span no area");
  }

  void soundings_do_not_reach_across_land() {
    const Site site;
    site.write("bay.xyz",
               scattered([](Point p) { return p.x > 60 && p.y > 30 ? "" : fmt::format("{} {} -5", p.x, p.y); }));
    const Generated made(site, "input.terrain = 'bay.xyz'");
    QVERIFY(made.covers({30, 80}) && made.covers({170, 15}) && !made.covers({120, 55}));
  }

  void a_part_of_a_global_grid_is_cut_out() {
    const Site site;
    write_bed(site / "world.tif", {720, 360, {0, 90}, {0.5, 0}, {0, -0.5}, crs_as_wkt("EPSG:4326")},
              [](Point p) { return -p.x; });
    FS_VERIFY_CONTAINS(refusal_of(site, "input.terrain = 'world.tif'"), "mesh.outline: the area spans 360°");
    const Generated made(site, "input.terrain = 'world.tif'\nmesh.outline = { min = [-73, 40], max = [-71, 41] }");
    // On WGS 84 a degree at 40.5° is 84,767 by 111,044 m.
    FS_COMPARE_NEAR(made.area / (2 * 84'767.0 * 111'044), 1, 5e-4);
    FS_COMPARE_NEAR(std::ranges::max(made.mesh.heights), -287, 1e-3);
    QCOMPARE(made.mesh.boundaries.size(), 4U);
    std::size_t marked = 0;
    for (const MeshBoundary& side : made.mesh.boundaries) marked += side.edges.size();
    QCOMPARE(marked, outer_sides(made.mesh, *made.terrain.neighbours).size());
  }

  void a_mesh_is_remeshed_with_its_marks() {
    const Site site;
    site.write("fort.14",
               "basin\n2 4\n1 0 0 8\n2 900 0 2\n3 900 600 2\n4 0 600 8\n1 3 1 2 3\n2 3 1 3 4\n1\n2\n2\n4\n1\n");
    const Generated made(site, "input.terrain = 'fort.14'\nmesh.size = 50");
    QCOMPARE_LT(made.worst_error([](Point p) { return p.x / 150 - 8; }), 1e-9);
    const MeshBoundary& mark = made.mesh.boundaries.front();
    QVERIFY(mark.name == "open-1" && mark.open);
    QCOMPARE(mark.edges.size(), 12U);
  }
};

FS_SUITE(MeshBedTest);

}  // namespace
}  // namespace fieldscope::test

#include "mesh_bed_test.moc"

#include <numbers>

#include <gdal_priv.h>
#include <gdal_utils.h>

#include "engine/io/gdal_support.h"
#include "tests/support/generated_meshes.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// As ogr2ogr does.
void convert(const std::filesystem::path& from, const std::filesystem::path& to, const char* arguments) {
  const GdalScope gdal;
  const GDALDatasetUniquePtr source(GDALDataset::Open(from.c_str(), GDAL_OF_VECTOR));
  GDALDatasetH handle = source.get();
  GDALVectorTranslateOptions* options =
      GDALVectorTranslateOptionsNew(CPLStringList(CSLTokenizeString(arguments)).List(), nullptr);
  GDALClose(GDALVectorTranslate(to.c_str(), nullptr, 1, &handle, options, nullptr));
  GDALVectorTranslateOptionsFree(options);
}

/// The beach's raster spans 205 by 105 m, and its bed passes zero at x = 120.
class MeshOutlineTest : public QObject {
  Q_OBJECT

 private slots:
  void a_raster_is_filled_with_even_triangles_the_same_each_time() {
    const Site site;
    const Generated made(site, "mesh.size = 4");
    FS_COMPARE_NEAR(made.area / (205 * 105), 1, 2e-4);
    FS_COMPARE_NEAR(static_cast<double>(made.mesh.cells.size()) / (made.area / (4 * std::numbers::sqrt3)), 1, 0.05);
    QCOMPARE_GT(made.worst_quality, 0.7);
    QCOMPARE(made.mesh.boundaries.size(), 4U);
    const Generated again(site, "mesh.size = 4");
    QVERIFY(again.mesh.nodes == made.mesh.nodes && again.mesh.cells == made.mesh.cells);
  }

  void a_contour_and_a_drawn_shape_bound_the_mesh() {
    const Site site;
    const Generated below(site, "mesh.contour = -1");
    FS_COMPARE_NEAR(bounds_of(below.mesh.nodes).max.x, 80, 0.01);
    FS_COMPARE_NEAR(below.area / (82.5 * 105), 1, 1e-3);
    FS_COMPARE_NEAR(Generated(site, "mesh.size = 5\nmesh.outline = [[0, 0], [0, 90], [120, 0]]").area, 5400, 1e-6);
    const Generated half_disc(site,
                              "mesh.size = 3\nmesh.contour = 0\nmesh.outline = { centre = [120, 50], radius = 40 }");
    FS_COMPARE_NEAR(half_disc.area / (800 * std::numbers::pi), 1, 0.005);
  }

  void sizes_follow_their_rules_and_are_graded() {
    const auto depth_rule = [](Point p) {
      double size = 6;
      for (int x = 0; x <= 200; ++x)
        size = std::min(size, std::max(1.5, 6 * std::sqrt(std::abs(x / 40.0 - 3) / 3)) + 0.2 * std::abs(p.x - x));
      return size;
    };
    const std::vector<std::pair<std::string, std::function<double(Point)>>> rules{
        {"mesh.growth = 0.1\nmesh.refinements = [{ size = 1, region = { centre = [60, 50], radius = 10 } }]",
         [](Point p) { return 1 + 0.1 * std::max(0.0, length(p - Point{60, 50}) - 10); }},
        {"mesh.refinements = [{ size = 1, where = 'line', line = [[20, 50], [90, 50]] }]",
         [](Point p) { return 1 + 0.2 * distance_to_segment(p, {20, 50}, {90, 50}); }},
        {"mesh.refinements = [{ size = 0.5, where = 'file', file = 'outfall.geojson' }]",
         [](Point p) { return 0.5 + 0.2 * length(p - Point{30, 40}); }},
        {"mesh.shore_size = 1\nmesh.contour = -1", [](Point p) { return 1 + 0.2 * (80 - p.x); }},
        {"mesh.shore_size = 1", [](Point p) { return 1 + 0.2 * std::abs(120 - p.x); }},
        {"mesh.full_size_depth = 3\nmesh.shallow_size = 1.5", depth_rule},
    };
    const Site site;
    site.write("outfall.geojson", R"({"type": "Point", "coordinates": [30, 40]})");
    for (const auto& [lines, rule] : rules) {
      const auto [mean, worst] = size_ratios(Generated(site, "mesh.size = 6\n" + lines).mesh, rule, 6);
      qInfo("size over the rule: %.3f in the mean, a factor of %.2f at worst", mean, worst);
      FS_COMPARE_NEAR(mean, 1, 0.08);
      QCOMPARE_LT(worst, 1.7);
    }
  }

  void an_outline_file_may_hold_several_polygons_and_islands() {
    const Site site;
    std::vector<Polygon> polygons{
        {rectangle({0, 0}, {90, 100}), rectangle({20, 20}, {50, 40}), rectangle({70, 70}, {71, 71})},
        {rectangle({120, 0}, {200, 50})}};
    site.write("polygons.geojson", geojson(polygons));
    for (Polygon& polygon : polygons) {
      for (Ring& ring : polygon) ring.push_back(ring.front());
    }
    site.write("lines.geojson", geojson(polygons, true));
    convert(site / "lines.geojson", site / "drawing.dxf", "");
    for (const std::string name : {"polygons.geojson", "lines.geojson", "drawing.dxf"}) {
      const Generated made(site, "mesh.size = 5\nmesh.outline_file = '" + name + "'");
      FS_COMPARE_NEAR(made.area, 9000 - 600 + 4000, 1e-6);
      FS_VERIFY_CONTAINS(made.notes, "smaller than a cell: 1 of the islands");
    }
  }

  void a_coastline_in_any_form_and_system_leaves_the_sea() {
    const Site site;
    const Point corner{500'000, 6'000'000};
    write_bed(site / "utm.tif", {100, 50, corner, {20, 0}, {0, 20}, crs_as_wkt("EPSG:32632")},
              [&](Point p) { return (p.x - corner.x - 600) / 100; });
    const auto shifted = [&](Ring ring) {
      for (Point& point : ring) point = point + corner;
      return ring;
    };
    const Ring island = shifted({{200, 400}, {400, 400}, {400, 600}, {200, 600}, {200, 400}});
    const Ring land = shifted({{600, -9000}, {600, 9000}, {9000, 9000}, {9000, -9000}});
    site.write("land.geojson", geojson({{land}, {island}}));
    site.write("shore.geojson",
               geojson({{{land[0], shifted({{600, 300}})[0]}, {land[1], shifted({{600, 300}})[0]}, island}}, true));
    convert(site / "land.geojson", site / "land.gpkg", "-s_srs EPSG:32632 -t_srs EPSG:3857");
    convert(site / "land.geojson", site / "land.shp.zip", "-s_srs EPSG:32632 -t_srs EPSG:4326");
    convert(site / "shore.geojson", site / "shore.shp", "-s_srs EPSG:32632 -t_srs EPSG:4326");
    convert(site / "shore.geojson", site / "shore.kml", "-s_srs EPSG:32632 -t_srs EPSG:4326");
    const std::string start = "input.terrain = 'utm.tif'\nmesh.size = 40\nmesh.coastline = ";
    for (const char* name : {"'land.geojson'", "'land.gpkg'", "'land.shp.zip'", "'shore.shp'", "'shore.kml'"}) {
      const Generated made(site, start + name);
      QVERIFY2(std::abs(made.area / (600 * 1000 - 200 * 200) - 1) < 0.005, name);
    }
    const Generated ashore(site, start + "'shore.shp'\nmesh.waters = [{ position = [501000, 6000500] }]");
    FS_COMPARE_NEAR(ashore.area / (1400 * 1000), 1, 0.005);
  }

  void detail_finer_than_the_cells_makes_no_slivers() {
    Ring land{{300, 120}, {300, -20}};
    for (int i = -400; i <= 2400; ++i) land.push_back({80 + 1.5 * std::sin(i * i) + 6 * std::sin(i / 90.0), i / 20.0});
    const Site site;
    site.write("land.geojson", geojson({{land}, {rectangle({20, 20}, {30, 30})}, {rectangle({30, 30}, {40, 40})}}));
    const Generated made(site, "mesh.size = 5\nmesh.coastline = 'land.geojson'");
    QCOMPARE_GT(made.worst_quality, 0.5);
    QCOMPARE_LT(size_ratios(made.mesh, [](Point) { return 5; }, 5).second, 2.5);
    FS_COMPARE_NEAR(made.area / (82.5 * 105 - 200), 1, 0.03);
    QVERIFY(!made.covers({25, 25}) && !made.covers({35, 35}));
  }

  void a_thin_jetty_still_holds_back_the_water() {
    const Site site;
    site.write("jetty.geojson", geojson({{{{50, -10}, {52, 20}, {49, 40}, {50, 70}}}}, true));
    const Generated made(site, "mesh.size = 8\nmesh.coastline = 'jetty.geojson'");
    FS_VERIFY_CONTAINS(made.notes, "acts as a thin wall");
    for (std::size_t cell = 0; cell < made.mesh.cells.size(); ++cell) {
      for (const std::int32_t other : (*made.terrain.neighbours)[cell]) {
        if (other == no_cell) continue;
        const Point from = made.mesh.centroid(made.mesh.cells[cell]);
        const Point to = made.mesh.centroid(made.mesh.cells[other]);
        const auto is_west = [](Point p) {
          return polygon_contains(Ring{{50, -10}, {52, 20}, {49, 40}, {50, 70}, {-9, 70}, {-9, -10}}, p);
        };
        QVERIFY(from.y > 62 || is_west(from) == is_west(to));
      }
    }
  }

  void a_bay_behind_a_narrow_channel_is_not_lost_in_silence() {
    const Site site;
    site.write("land.geojson", geojson({{rectangle({120, -9}, {150, 49.7})}, {rectangle({120, 50.3}, {150, 110})}}));
    const std::string lines = "mesh.size = 6\nmesh.coastline = 'land.geojson'\n";
    const Generated coarse(site, lines);
    QVERIFY(!coarse.covers({180, 50}));
    FS_VERIFY_CONTAINS(coarse.notes, "refine that channel");
    const Generated refined(
        site, lines + "mesh.refinements = [{ size = 0.6, where = 'line', line = [[120, 50], [150, 50]] }]");
    QVERIFY(refined.covers({180, 50}) && refined.covers({135, 50}));
    QCOMPARE(std::ranges::max(connected_parts(*refined.terrain.neighbours)), 0);
  }

  void a_throat_between_two_capes_makes_no_slivers() {
    const Site site;
    site.write("capes.geojson",
               geojson({{{{100, 30}, {150, 49.95}, {100, 45}}}, {{{150, 50.05}, {120, 80}, {160, 80}}}}));
    QCOMPARE_GT(Generated(site, "mesh.size = 6\nmesh.coastline = 'capes.geojson'").worst_quality, 0.5);
  }

  void faults_are_laid_at_their_keys() {
    const Site site;
    site.write("all.geojson", geojson({{rectangle({-99, -99}, {999, 999})}}));
    site.write("open.geojson", geojson({{{{0, 0}, {50, 50}}}}, true));
    site.write("broken.shp", "not a shapefile");
    for (const auto& [lines, message] : std::vector<std::pair<std::string, std::string>>{
             {"mesh.size = 1e-4", "mesh.size: these sizes would make about 4.9"},
             {"mesh.size = 1e-300", "mesh.size: these sizes would make"},
             {"mesh.shore_size = 1e-6", "mesh.shore_size: these sizes would make"},
             {"mesh.refinements = [{ size = 1e-3, region = { centre = [50, 50], radius = 9 } }]",
              "mesh.refinements[0].size: these sizes would make"},
             {"mesh.refinements = [{ size = 1, region = { centre = [900, 50], radius = 9 } }]",
              "mesh.refinements[0].region: this lies outside"},
             {"mesh.size = 5000", "mesh.size: nothing is left to mesh"},
             {"mesh.size = 50\nmesh.outline = { min = [0, 0], max = [200, 1] }", "mesh.size: the water is too narrow"},
             {"mesh.contour = -9", "mesh.contour: nothing is left to mesh"},
             {"mesh.outline = { min = [900, 0], max = [990, 9] }",
              "input.terrain: terrain.tif lies outside the outline"},
             {"mesh.outline = [[0, 0], [5, 5], [9, 9]]", "mesh.outline: this shape has no area"},
             {"mesh.outline_file = 'open.geojson'", "mesh.outline_file: the file holds no polygons"},
             {"mesh.coastline = 'all.geojson'", "mesh.coastline: its land covers the whole area"},
             {"mesh.coastline = 'broken.shp'", "mesh.coastline: cannot read"},
             {"mesh.contour = 0\nmesh.waters = [{ position = [150, 50] }]",
              "mesh.waters[0].position: this lies on land"},
         }) {
      FS_VERIFY_CONTAINS(refusal_of(site, lines), message);
    }
  }
};

FS_SUITE(MeshOutlineTest);

}  // namespace
}  // namespace fieldscope::test

#include "mesh_outline_test.moc"

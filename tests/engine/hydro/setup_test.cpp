#include "engine/hydro/setup/setup.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <netcdf.h>

#include "engine/solvers.h"
#include "tests/engine/hydro/setups.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

/// A raster of 3 by 3 pixels that rises to the north, from 10 to 12.
Terrain raster_terrain(Point corner, double pixel, const std::string& crs, InputSettings input = {},
                       const std::string& unit = "") {
  const ScratchFolder folder;
  input.terrain = folder / "terrain.tif";
  write_geotiff(input.terrain,
                {{3, 3, corner, {pixel, 0}, {0, -pixel}, crs}, "", unit, false, {12, 12, 12, 11, 11, 11, 10, 10, 10}});
  return load_terrain(input);
}

Terrain terrain_in(const std::string& name, const std::string& contents, InputSettings input = {}) {
  const Site site;
  input.terrain = site.write(name, contents);
  return load_terrain(input);
}

struct GridToWrite {
  std::array<const char*, 2> dimensions{"y", "x"};
  std::string axis_unit = "m";
  std::string variable = "elevation";
  std::map<std::string, std::string> attributes;
  int format = NC_NETCDF4;
};

/// 2 by 2 values of 10, at 1000 and 1002 each way, beside a variable "error" of ones.
Terrain netcdf_terrain(const GridToWrite& grid, InputSettings input = {}) {
  const ScratchFolder folder;
  input.terrain = folder / "grid.nc";
  int file = 0;
  int id = 0;
  std::array<int, 2> dimensions{};
  const auto describe = [&](const std::string& name, const std::string& text) {
    nc_put_att_text(file, id, name.c_str(), text.size(), text.data());
  };
  nc_create(input.terrain.c_str(), grid.format, &file);
  for (int i = 0; i < 2; ++i) {
    nc_def_dim(file, grid.dimensions[i], 2, &dimensions[i]);
    nc_def_var(file, grid.dimensions[i], NC_DOUBLE, 1, &dimensions[i], &id);
    describe("units", grid.axis_unit);
    describe("standard_name", std::string("projection_") + grid.dimensions[i] + "_coordinate");
  }
  for (const std::string& name : {std::string("error"), grid.variable})
    nc_def_var(file, name.c_str(), NC_DOUBLE, 2, dimensions.data(), &id);
  for (const auto& [name, text] : grid.attributes) describe(name, text);
  nc_enddef(file);
  id = 0;
  for (const std::vector<double>& values :
       {std::vector{1e3, 1002.0}, {1e3, 1002.0}, std::vector(4, 1.0), std::vector(4, 10.0)})
    nc_put_var_double(file, id++, values.data());
  nc_close(file);
  return load_terrain(input);
}

Box extent_of(const Terrain& terrain) { return bounds_of(terrain.mesh->nodes); }

class SetupTest : public QObject {
  Q_OBJECT

 private slots:
  void a_raster_has_its_nodes_at_the_pixel_centres() {
    const Terrain terrain = raster_terrain({500'000, 5'000'000}, 10, "EPSG:32632");
    QVERIFY(extent_of(terrain) == (Box{{500'005, 4'999'975}, {500'025, 4'999'995}}));
    for (std::size_t node = 0; node < 9; ++node)
      QCOMPARE(terrain.mesh->heights[node], 10 + (terrain.mesh->nodes[node].y - 4'999'975) / 10);
    FS_VERIFY_CONTAINS(terrain.mesh->crs, "UTM zone 32N");
  }

  /// On WGS 84 at 60° a degree is 55,800 m wide and 111,412 m high.
  void degrees_become_true_metres() {
    const Box extent = extent_of(raster_terrain({9.985, 60.015}, 0.01, "EPSG:4326"));
    FS_COMPARE_NEAR(extent.width(), 0.02 * 55'800, 0.5);
    FS_COMPARE_NEAR(extent.height(), 0.02 * 111'412, 0.5);
  }

  /// At 60° Web Mercator doubles all lengths.
  void web_mercator_becomes_true_metres() {
    FS_COMPARE_NEAR(extent_of(raster_terrain({1e6, 8'399'738}, 100, "EPSG:3857")).width(), 100, 0.3);
  }

  void feet_become_metres_and_are_not_guessed() {
    const Point in_new_york{1'000'000, 200'000};
    FS_VERIFY_CONTAINS(error_of([&] { raster_terrain(in_new_york, 100, "EPSG:2263"); }), "unit of its heights");
    for (const Terrain& terrain :
         {raster_terrain(in_new_york, 100, "EPSG:2263", {}, "ft"),
          raster_terrain(in_new_york, 100, "EPSG:2263", {.vertical_unit = VerticalUnit::feet})}) {
      FS_COMPARE_NEAR(length(terrain.mesh->nodes[2] - terrain.mesh->nodes[0]), 60.96, 0.01);
      QCOMPARE(std::ranges::min(terrain.mesh->heights), 3.048);
    }
  }

  void depths_are_turned_into_elevations() {
    const std::string mesh = "flume\n1 3\n1 0 0 0.2\n2 5 0 0.2\n3 0 1 0.3\n1 3 1 2 3\n";
    QCOMPARE(terrain_in("fort.14", mesh).mesh->heights[2], -0.3);
    QCOMPARE(terrain_in("fort.14", mesh, {.vertical = Vertical::elevation}).mesh->heights[2], 0.3);
    QCOMPARE(std::ranges::max(raster_terrain({0, 3000}, 1000, "", {.vertical = Vertical::depth}).mesh->heights), -10.0);
  }

  void netcdf_is_read_as_its_attributes_say() {
    const auto height = [](const GridToWrite& grid, const InputSettings& input = {}) {
      return netcdf_terrain(grid, input).mesh->heights[0];
    };
    QCOMPARE(height({}), 10.0);
    QCOMPARE(height({.format = NC_CLOBBER}), 10.0);
    QCOMPARE(height({}, {.variable = "error"}), 1.0);
    QCOMPARE(height({.variable = "depth"}), -10.0);
    QCOMPARE(height({.variable = "depth", .attributes = {{"positive", "up"}}}), 10.0);
    QCOMPARE(height({.attributes = {{"standard_name", "sea_floor_depth_below_geoid"}, {"units", "feet NAVD88"}}}),
             -3.048);
    QCOMPARE(extent_of(netcdf_terrain({.axis_unit = "km"})).width(), 2000.0);
    FS_VERIFY_CONTAINS(error_of([&] { height({.variable = "h"}); }), "has the variables error, h");
    FS_VERIFY_CONTAINS(error_of([&] { height({.attributes = {{"units", "cubits"}}}); }), "in 'cubits'");
    FS_VERIFY_CONTAINS(error_of([&] { height({.dimensions = {"x", "y"}}); }), "transpose it");
  }

  void a_vertical_coordinate_system_is_honoured() {
    const Point corner{500'000, 4'500'000};
    QCOMPARE(raster_terrain(corner, 10, "EPSG:32618+5715").mesh->heights[0], -12.0);
    FS_COMPARE_NEAR(raster_terrain(corner, 10, "", {.crs = "EPSG:26918+6360"}).mesh->heights[0], 12 * 1200.0 / 3937,
                    1e-9);
  }

  void a_ragged_side_is_not_marked() {
    const Terrain terrain = terrain_in(
        "a.asc",
        "ncols 4\nnrows 4\nxllcorner 1000\nyllcorner 0\ncellsize 10\n-9999 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n");
    QCOMPARE(std::ranges::count(terrain.mesh->boundaries, "west", &MeshBoundary::name), 0);
    QCOMPARE(std::ranges::count(terrain.mesh->boundaries, "east", &MeshBoundary::name), 1);
  }

  void a_flume_and_a_bay_are_told_apart() {
    const auto mesh = [](const std::string& nodes) {
      return terrain_in("fort.14", "title\n1 3\n" + nodes + "1 3 1 2 3\n");
    };
    QVERIFY(!mesh("1 0 0 0.2\n2 5 0 0.4\n3 0 1 0.3\n").projection.reprojects());
    QVERIFY(mesh("1 5 53 2\n2 5.1 53 9\n3 5 53.1 4\n").projection.from_degrees());
    FS_VERIFY_CONTAINS(error_of([&] { mesh("1 5 53 2\n2 5.1 53 2\n3 5 53.1 2\n"); }), "could be metres or degrees");
  }

  void pixels_without_data_are_left_out() {
    const std::string header = "ncols 3\nnrows 3\nxllcorner 1000\nyllcorner 0\ncellsize 10\n";
    for (const Terrain& terrain : {terrain_in("a.asc", header + "NODATA_value -1\n-1 2 3\n4 5 6\n7 8 9\n"),
                                   terrain_in("a.asc", header + "-9999 2 3\n4 5 6\n7 8 9\n"),
                                   terrain_in("a.asc", header + "0 2 3\n4 5 6\n7 8 9\n", {.nodata = 0})}) {
      QCOMPARE(terrain.mesh->cells.size(), 6U);
      QCOMPARE(std::ranges::min(terrain.mesh->heights), 2.0);
    }
  }

  void a_coarsened_raster_is_averaged() {
    const Terrain terrain = terrain_in(
        "a.asc", "ncols 4\nnrows 4\nxllcorner 1000\nyllcorner 0\ncellsize 10\n1 2 3 4\n5 6 7 8\n0 0 1 1\n0 0 1 2\n",
        {.coarsen = 2});
    QVERIFY(terrain.mesh->heights == (std::vector{3.5, 5.5, 0.0, 1.25}));
    QVERIFY(extent_of(terrain) == (Box{{1010, 10}, {1030, 30}}));
  }

  void a_huge_raster_is_refused_before_it_is_read() {
    const std::string raster =
        R"(<VRTDataset rasterXSize="90000" rasterYSize="90000"><GeoTransform>0,1,0,0,0,-1</GeoTransform>)"
        R"(<VRTRasterBand dataType="Float32" band="1"/></VRTDataset>)";
    FS_VERIFY_CONTAINS(error_of([&] { terrain_in("huge.vrt", raster); }), "set input.coarsen");
  }

  void later_zones_lie_over_earlier_ones() {
    const Model model = beach_with(R"(
initial.level = 0
initial.zones = [{ region = { min = [0, 0], max = [100, 100] }, level = 2 }, { region = { centre = [50, 50], radius = 20 }, water = "dry" }]
friction.zones = [{ region = [[0, 0], [200, 0], [200, 50]], manning = 0.1 }])")
                            .model;
    const auto at = [&](Point point) { return nearest_cell(*model.mesh, point).cell; };
    FS_COMPARE_NEAR(model.bed[at({12, 13})] + model.initial.depth[at({12, 13})], 2, 1e-12);
    FS_COMPARE_NEAR(model.bed[at({108, 13})] + model.initial.depth[at({108, 13})], 0, 1e-12);
    QCOMPARE(model.initial.depth[at({52, 51})], 0.0);
    QCOMPARE(model.roughness[at({182, 11})], 0.1);
    QCOMPARE(model.roughness[at({182, 71})], 0.03);
  }

  void boundaries_take_their_edges() {
    const Model model = beach_with(R"(boundaries = [
  { name = "sea", where = "west" }, { name = "pier", type = "wall", region = { min = [-1, 0], max = [1, 25] } },
  { name = "river", type = "discharge", discharge = 3, where = "north" }])")
                            .model;
    QCOMPARE(model.boundaries.size(), 2U);
    QCOMPARE(model.boundaries[0].sides.size(), 15U);
    QCOMPARE(model.boundaries[1].sides.size(), 40U);
    for (const CellSide side : model.boundaries[1].sides)
      QCOMPARE_GT(model.mesh->centroid(model.mesh->cells[side.cell]).y, 95);
  }

  void what_misses_the_terrain_is_a_problem_of_its_key() {
    const std::vector problems = beach_with(R"(
initial.zones = [{ region = { centre = [900, 0], radius = 5 }, level = 1 }]
boundaries = [{ name = "a", where = "marked", mark = "open-1" }]
gauges = [{ name = "near", position = [-2, 50] }, { name = "far", position = [50, 400] }])")
                                     .problems;
    QCOMPARE(problems.size(), 3U);
    QCOMPARE(problems[0].key, "initial.zones[0].region");
    FS_VERIFY_CONTAINS(problems[1].message, "one of west, east, south, north");
    QCOMPARE(problems[2].key, "gauges[1].position");
    FS_VERIFY_CONTAINS(problems[2].message, "300 m outside the mesh; the terrain spans x from 0 to 200");
    FS_VERIFY_CONTAINS(beach_with("initial.level = -5").problems.at(0).message, "there is no water");
  }

  void an_unfinished_case_is_still_previewed() {
    const Site site;
    Case the_case = case_for_data(site / "terrain.tif");
    the_case.set("initial.level", 0);
    the_case.append("gauges");
    const Preview preview = solver_for(the_case).previewer()->preview(the_case, Device::cpu());
    QCOMPARE(preview.problems.size(), 1U);
    QCOMPARE(preview.problems[0].key, "gauges[0].position");
    FS_COMPARE_NEAR(std::ranges::max(preview.source->latest_frame()->fields.at("depth")->download()), 3 - 5.0 / 3 / 40,
                    1e-6);
  }
};

FS_SUITE(SetupTest);

}  // namespace
}  // namespace fieldscope::test

#include "setup_test.moc"

#include <algorithm>
#include <cmath>

#include "engine/base/angles.h"
#include "engine/io/netcdf_grid.h"
#include "tests/engine/hydro/sample_netcdf.h"
#include "tests/engine/hydro/setups.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

const std::string gridded = "time = { start = 2024-03-01T01:30:00, end = 3600 }\nweather.grids = '*.nc'\n";

/// Six hours from 2024-03-01, packed. The wind blows to the east at 10 m/s more the hour, and the pressure rises by
/// 1 hPa a degree to the north and by 2 to the east.
void write_era5(const std::filesystem::path& file, double missing_at = 0) {
  const SampleNetcdf::Names axes{"time", "latitude", "longitude"};
  const std::map<std::string, double> packing{{"scale_factor", 0.5}, {"add_offset", 10}, {"_FillValue", -32767}};
  constexpr double midnight = 1'088'400;
  SampleNetcdf(file)
      .axis("longitude", 280, 0.25, 60, "degrees_east")
      .axis("latitude", 45, -0.25, 40, "degrees_north")
      .axis("time", midnight, 1, 6, "hours since 1900-01-01 00:00:00.0")
      .attribute("calendar", "gregorian")
      .variable(
          "u10", axes, "m s**-1", [&](const auto& at) { return at[1] == missing_at ? -32767 : 2 * (at[0] - midnight); },
          NC_SHORT, packing)
      .variable(
          "v10", axes, "m s**-1", [](const auto&) { return -20; }, NC_SHORT, packing)
      .variable("msl", axes, "Pa", [](const auto& at) { return 101'325 + 100 * (at[1] - 40) + 200 * (at[2] - 287); });
}

Box extent_of_boundary(const std::string& line) {
  const Setup setup =
      beach_with("initial.level = 0\nboundaries = [{ name = 'sea', where = 'along', line = " + line + " }]");
  Box box;
  for (const CellSide side : setup.model.boundaries.at(0).sides) box.include(midpoint_of(setup, side));
  return box;
}

/// The discharge of a unit flow through the section.
double flux_through(const std::string& line, Point flow) {
  const Model model = beach_with("sections = [{ name = 'a', line = " + line + " }]").model;
  double sum = 0;
  for (const auto [cell, side] : model.sections.at(0).sides) {
    const auto [from, to] = model.mesh->cells[cell].side(side);
    sum += dot(flow, turned_right(model.mesh->nodes[to] - model.mesh->nodes[from]));
  }
  return sum;
}

class CoastalSetupTest : public QObject {
  Q_OBJECT

 private slots:
  void a_boundary_follows_a_line() {
    const Box west{{0, 2.5}, {0, 97.5}};
    QVERIFY(extent_of_boundary("[[-3, -3], [-3, 103]]") == west);
    QVERIFY(extent_of_boundary("[[0, 100], [0, 0]]") == west);
    QVERIFY(extent_of_boundary("[[2, 52], [22, 1]]") == (Box{{0, 0}, {22.5, 52.5}}));
    QVERIFY(extent_of_boundary("[[1, 51], [1, 52]]") == (Box{{0, 52.5}, {0, 52.5}}));
    QVERIFY(extent_of_boundary("[[12, 0], [190, 50], [12, 100]]") == (Box{{12.5, 0}, {200, 100}}));
    QVERIFY(extent_of_boundary("[[12, 100], [190, 50], [12, 0]]") == (Box{{12.5, 0}, {200, 100}}));
    FS_VERIFY_CONTAINS(
        problem_of(beach_with("boundaries = [{ name = 'a', where = 'along', line = [[5e5, 0], [5e5, 9]] }]")),
        ".line: this takes none");
  }

  void a_line_stays_on_one_outline() {
    const Site site;
    Raster terrain = read_raster(site / "terrain.tif");
    terrain.values[10 * 41 + 20] = NAN;
    write_geotiff(site / "terrain.tif", terrain);
    FS_VERIFY_CONTAINS(
        problem_of(beach_with("boundaries = [{ name = 'a', where = 'along', line = [[0, 50], [100, 50]] }]", site)),
        "different outlines");
  }

  void a_section_counts_the_flow_to_its_left() {
    QCOMPARE(flux_through("[[50, 100], [50, 0]]", {1, 0}), 100.0);
    QCOMPARE(flux_through("[[20, -5], [90, 41], [33, 105]]", {1, 0}), -100.0);
    QCOMPARE(flux_through("[[0, 30], [200, 30]]", {0, 1}), 200.0);
    FS_COMPARE_NEAR(flux_through("[[20, 20], [80, 20], [50, 70], [20, 20]]", {1, 2}), 0, 1e-12);
    FS_VERIFY_CONTAINS(problem_of(beach_with("sections = [{ name = 'a', line = [[300, 0], [300, 9]] }]")),
                       "passes between no two cells");
  }

  void each_drag_law_takes_its_own_coefficient() {
    const std::string zone =
        "initial.level = 0\nfriction.zones = [{ region = { min = [0, 0], max = [50, 100] }, drag = 0.01 }]\n";
    const Model model =
        beach_with(zone +
                   "friction.law = 'quadratic'\nviscosity = { constant = 5, smagorinsky = 0.2 }\nwater.density = 1000")
            .model;
    QVERIFY(model.drag_law == DragLaw::quadratic && model.viscosity.constant == 5 &&
            model.viscosity.smagorinsky == 0.2 && model.density == 1000);
    QCOMPARE(std::ranges::count(model.roughness, 0.01), 400);
    QCOMPARE(std::ranges::count(model.roughness, 0.0025), 1200);
    QCOMPARE(problem_of(beach_with(zone)), "friction.zones[0].manning: a value is needed");
  }

  void coriolis_follows_the_latitude() {
    const Setup sea = sea_with("");
    for (const std::size_t cell : {0, 77, 199}) {
      const double latitude = degrees_of(sea, sea.model.mesh->centroid(sea.model.mesh->cells[cell])).y;
      FS_COMPARE_NEAR(sea.model.coriolis.at(cell), 2 * full_turn / 86'164.1 * std::sin(latitude * degree), 1e-10);
    }
    QVERIFY(sea_with("coriolis.enabled = false").model.coriolis.empty() && beach_with("").model.coriolis.empty());
    FS_COMPARE_NEAR(beach_with("coriolis.latitude = -30").model.coriolis.at(5), -7.2921e-5, 1e-9);
  }

  void the_wind_comes_from_its_direction() {
    const Site site;
    site.write("wind.csv", "time,speed,direction\n2024-03-01 00:00,10,350\n2024-03-01 02:00,20,10\n");
    const Weather weather = beach_with(
                                "time.start = 2024-03-01\n[weather]\nwind_speed = 'wind.csv'\nwind_direction = "
                                "'wind.csv'\npressure = [[3600, 1003.25]]",
                                site)
                                .model.weather;
    QVERIFY(weather.times == (std::vector<double>{0, 1800, 3600, 5400, 7200}) && weather.places.empty());
    FS_COMPARE_NEAR(weather.air[0].wind.x, 10 * std::sin(10 * degree), 1e-5);
    FS_COMPARE_NEAR(weather.air[2].wind.y, -15, 1e-5);
    QCOMPARE(weather.air[4].pressure, -1000.0F);
  }

  void the_wind_is_turned_to_the_plane() {
    // In the polar stereographic projection of the Arctic, north is towards -x at 45° east.
    const Site site;
    write_geotiff(site / "terrain.tif", {{3, 3, {2'188'000, 15}, {10, 0}, {0, -10}, crs_as_wkt("EPSG:3413")},
                                         "",
                                         "",
                                         false,
                                         std::vector<float>(9, -10)});
    const Model model = beach_with("initial.level = 0\nweather = { wind_north = 10, wind_east = 2 }", site).model;
    FS_COMPARE_NEAR(model.weather.air.at(0).wind.x, -10, 1e-3);
    FS_COMPARE_NEAR(model.weather.air.at(0).wind.y, 2, 1e-3);
    FS_COMPARE_NEAR(model.ramp, 4 * 20 / std::sqrt(98.1), 1);
  }

  void era5_is_unpacked_and_cropped() {
    const Site site;
    write_era5(site / "era5.nc");
    const Setup setup = sea_with(gridded, site);
    QCOMPARE(problem_of(setup), "");
    const Weather& weather = setup.model.weather;
    QVERIFY(weather.times == (std::vector<double>{-1800, 1800, 5400}));
    QVERIFY(weather.columns == 7 && weather.rows == 7 && weather.air.size() == 147);
    const Point at = degrees_of(setup, setup.model.mesh->centroid(setup.model.mesh->cells[31]));
    QCOMPARE_LT(length(weather.places.at(31) - (at - Point{-73.25, 39.75}) * 4), 1e-4);

    const Air& middle = weather.air[49 + 24];
    FS_COMPARE_NEAR(middle.wind.x, 12, 1e-3);
    FS_COMPARE_NEAR(middle.pressure, 150, 1e-3);
    FS_COMPARE_NEAR(middle.pressure_gradient.y, 100 / 111'195.0, 1e-7);
    FS_COMPARE_NEAR(middle.pressure_gradient.x, 200 / 111'195.0 / std::cos(40.5 * degree), 1e-7);
    // The meridians converge by the difference of longitude times the sine of the latitude.
    FS_COMPARE_NEAR(weather.air[49 + 27].wind.y, 12 * 0.75 * degree * std::sin(40.5 * degree), 1e-3);
  }

  void gfs_is_read_from_a_file_for_each_time() {
    const Site site;
    for (const int day : {1, 2}) {
      SampleNetcdf file(site / ("gfs" + std::to_string(day) + ".nc"));
      file.axis("time", 738'946 + day, 1, 1, "days since 1-1-1 00:00:0.0")
          .axis("height_above_ground2", 20, -10, 2, "m")
          .axis("lat", -90, 2, 91, "degrees_north")
          .axis("lon", 0, 2, 180, "degrees_east");
      for (const std::string component : {"u", "v"}) {
        file.variable(component + "-component_of_wind_height_above_ground",
                      {"time", "height_above_ground2", "lat", "lon"}, "m/s",
                      [&](const auto& at) { return at[1] * day; });
      }
    }
    const Weather weather = sea_with(gridded, site).model.weather;
    QVERIFY(weather.times == (std::vector<double>{-5400, 81'000}));
    FS_COMPARE_NEAR(std::hypot(weather.air.back().wind.x, weather.air.back().wind.y), 20 * std::sqrt(2), 1e-4);
  }

  void a_global_grid_has_no_seam() {
    const ScratchFolder folder;
    for (const std::size_t columns : {360, 361}) {
      SampleNetcdf(folder / "a.nc")
          .axis("lon", 0, 1, columns, "degrees_east")
          .axis("lat", 50, 1, 2, "degrees_north")
          .variable("a", {"lat", "lon"}, "m", [](const auto& at) { return std::remainder(at[1], 360); });
      const NetcdfReader file(folder / "a.nc");
      const NetcdfGrid grid(file, "a", {{-1.5, 50}, {0.5, 51}}, 0);
      QVERIFY(grid.nodes().longitudes == (std::vector<double>{-2, -1, 0, 1}));
      QVERIFY(grid.read() == (std::vector<double>{-2, -1, 0, 1, -2, -1, 0, 1}));
    }
  }

  void faulty_weather_is_refused_with_the_cause() {
    for (const auto& [members, message] : std::vector<std::pair<std::string, const char*>>{
             {"wind_speed = 5", "weather.wind_direction: the wind needs both"},
             {"wind_speed = 5, wind_direction = 0, wind_east = 1", "but not both"},
             {"wind_speed = -5, wind_direction = 0", "weather.wind_speed: must be from 0"},
             {"wind_speed = 5, wind_direction = 999", "weather.wind_direction: must be from"},
             {"pressure = 101325", "weather.pressure: 101325 hPa is no air pressure"}})
      FS_VERIFY_CONTAINS(problem_of(beach_with("weather = { " + members + " }")), message);

    const Site site;
    const auto problem = [&](const std::string& lines) { return problem_of(sea_with(lines, site)); };
    write_era5(site / "a.nc", 40.5);
    FS_VERIFY_CONTAINS(problem(gridded), "'u10' has missing values about the mesh at 2024-03-01 01:00:00");
    FS_VERIFY_CONTAINS(problem("weather.grids = 'a.nc'"), "time.start: weather grids need the date");
    FS_VERIFY_CONTAINS(problem("weather.grids = 'a.nc'\ntime.start = 2025-01-01"),
                       "cover 2024-03-01 00:00:00 to 2024-03-01 05:00:00");
    FS_VERIFY_CONTAINS(problem(gridded + "weather.pressure = 1000"), "by grids or by series");
    FS_VERIFY_CONTAINS(problem_of(beach_with(gridded, site)), "needs a terrain with a coordinate system");
    const auto with_variable = [&](const char* name, const char* calendar, std::size_t members) {
      SampleNetcdf(site / "a.nc")
          .axis("lon", -75, 1, 6, "")
          .axis("lat", 38, 1, 6, "")
          .dimension("number", 0, 1, members)
          .axis("time", 0, 1, 2, "days since 2024-03-01")
          .attribute("calendar", calendar)
          .variable(name, {"number", "time", "lat", "lon"}, "hPa", [](const auto&) { return 1000; });
      return problem(gridded);
    };
    QCOMPARE(with_variable("msl", "standard", 1), "");
    FS_VERIFY_CONTAINS(with_variable("msl", "noleap", 1), "has the calendar 'noleap'");
    FS_VERIFY_CONTAINS(with_variable("msl", "standard", 3), "has 3 values along 'number'");
    FS_VERIFY_CONTAINS(with_variable("u10", "standard", 1), "only one component");
    FS_VERIFY_CONTAINS(with_variable("t2m", "standard", 1), "has no wind at 10 m");
  }
};

FS_SUITE(CoastalSetupTest);

}  // namespace
}  // namespace fieldscope::test

#include "coastal_setup_test.moc"

#include <algorithm>
#include <cmath>

#include <netcdf.h>

#include "engine/solvers.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// All values of a variable, through libnetcdf.
std::vector<double> netcdf_values(const std::filesystem::path& file, const char* name, std::size_t count) {
  std::vector<double> values(count);
  int id = 0;
  int variable = 0;
  int format = 0;
  const bool read =
      nc_open(file.c_str(), NC_NOWRITE, &id) == NC_NOERR && nc_inq_varid(id, name, &variable) == NC_NOERR &&
      nc_get_var_double(id, variable, values.data()) == NC_NOERR && nc_inq_format(id, &format) == NC_NOERR;
  nc_close(id);
  return read && format == NC_FORMAT_64BIT_OFFSET ? values : std::vector<double>{};
}

class ResultsTest : public QObject {
  Q_OBJECT

 private slots:
  void gauges_maps_and_the_series_tell_the_same_story() {
    const Site site;
    QVERIFY(run_to_end(site.wave_case(), site / "out", test_device()).state == RunState::finished);
    const std::vector times = column(site / "out/gauges.csv", "time");
    const std::vector levels = column(site / "out/gauges.csv", "sea");
    QCOMPARE(times.size(), 81U);
    QCOMPARE(times[33], 16.5);

    const auto peak = [&](const char* name) { return cell_of(site / "out/gauge_peaks.csv", "sea", name); };
    FS_COMPARE_NEAR(peak("max_level"), std::ranges::max(levels), 0.01);
    const auto risen = std::ranges::find_if(levels, [](double level) { return level > 0.01; });
    FS_COMPARE_NEAR(peak("arrival_time"), times[risen - levels.begin()], 0.5);
    // The front of a long wave over h = 3 - x/40 reaches x = 52 m after 80 (√3 - √1.7) / √g seconds.
    FS_COMPARE_NEAR(peak("arrival_time"), 80 * (std::sqrt(3) - std::sqrt(1.7)) / std::sqrt(9.81), 1);

    constexpr std::size_t cells = 1600;
    const auto cell = static_cast<std::size_t>(peak("cell")) - 1;
    QVERIFY(netcdf_values(site / "out/flow.nc", "time", 5) == (std::vector<double>{0, 10, 20, 30, 40}));
    FS_COMPARE_NEAR(netcdf_values(site / "out/flow.nc", "level", 5 * cells).at(2 * cells + cell), levels[40], 1e-6);
    FS_COMPARE_NEAR(netcdf_values(site / "out/flow.nc", "mesh_face_x", cells).at(cell), 52, 2);

    const Raster map = read_raster(site / "out/max_level.tif");
    QVERIFY(map.grid.corner == (Point{-2.5, 102.5}) && map.grid.columns == 41 && map.grid.rows == 21);
    FS_COMPARE_NEAR(map.values[10 * 41 + 10], peak("max_level"), 0.05);
    QVERIFY(!std::isnan(map.values[0]) && std::isnan(map.values[40]));
  }

  void a_map_is_the_right_way_up() {
    const Site site;
    Case the_case = site.with_case(
        "input.terrain = 'terrain.tif'\ntime.end = 0.01\noutput.pixel_size = 2\ninput.crs = 'EPSG:3395'\n"
        "initial.zones = [{ region = { min = [0, 80], max = [40, 100] }, level = 1 }]");
    run_to_end(the_case, site / "out", test_device());
    const Raster map = read_raster(site / "out/max_level.tif");
    FS_VERIFY_CONTAINS(map.grid.crs, "World Mercator");
    QVERIFY(map.grid.centre(5, 2) == (Point{11, 95}));
    QCOMPARE(map.values[2 * map.grid.columns + 5], 1.0F);
    QVERIFY(std::isnan(map.values[47 * map.grid.columns + 5]));
  }

  void the_budget_closes() {
    const Site site;
    run_to_end(site.wave_case(), site / "out", test_device());
    const std::vector volumes = column(site / "out/budget.csv", "volume");
    FS_COMPARE_NEAR(volumes.front(), 3.0 * 120 / 2 * 100, 0.01);
    QCOMPARE_GT(volumes.back() - volumes.front(), 1000.0);
    FS_COMPARE_NEAR(column(site / "out/budget.csv", "tide_inflow").back(), volumes.back() - volumes.front(), 1e-6);
    FS_COMPARE_NEAR(read_summary(site / "out")["results"]["volume"]["relative_error"].number(), 0, 1e-12);
  }

  void a_dry_gauge_reports_the_nearest_wet_cell() {
    const Site site;
    Case the_case = site.wave_case();
    the_case.set("boundaries", {});
    run_to_end(the_case, site / "out", test_device());
    FS_COMPARE_NEAR(cell_of(site / "out/gauge_peaks.csv", "land", "max_level"), 0, 1e-6);
    QCOMPARE(cell_of(site / "out/gauge_peaks.csv", "land", "distance"), 7.0);  // the shore is at x = 120 m
    QVERIFY(std::isnan(cell_of(site / "out/gauge_peaks.csv", "land", "arrival_time")));
    FS_VERIFY_CONTAINS(read_summary(site / "out")["warnings"].list().at(0).text(), "Gauge land stayed dry");
  }

  void every_example_runs_within_its_memory_estimate() {
    for (const Example& example : solver_named("hydro").examples()) {
      const ScratchFolder folder;
      Case the_case = create_example(example.name, folder.path());
      the_case.set("time.end", 30);
      const Preview preview = solver_for(the_case).previewer()->preview(the_case, test_device());
      const RunStatus status = run_to_end(the_case, folder / "out", test_device());
      QVERIFY2(status.state == RunState::finished, status.failure.message.c_str());
      qInfo("%s takes %zu of %zu bytes", example.name.c_str(), status.device_bytes, preview.device_bytes);
      QVERIFY(status.device_bytes < preview.device_bytes && status.device_bytes > preview.device_bytes / 2);
      QCOMPARE_GT(read_summary(folder / "out")["results"]["max_speed"].number(), 0.001);
    }
  }

  void the_reference_page_is_current() {
    QCOMPARE(read_file(source_folder() / "docs/hydro-parameters.md"), reference_page(solver_named("hydro").schema()));
  }
};

FS_SUITE(ResultsTest);

}  // namespace
}  // namespace fieldscope::test

#include "results_test.moc"

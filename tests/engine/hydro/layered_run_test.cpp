#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/hydro/setup/settings.h"
#include "engine/hydro/setup/weather_series.h"
#include "engine/solvers.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

const std::vector<std::string> layered{
    "layers.count=4", "salinity.initial=[[0, 20], [3, 32]]", "temperature.initial=12",
    R"(tracers=[{ name = "=dye", zones = [{ region = { min = [0, 0], max = [40, 100] }, value = 2 }], inflows = [{ boundary = "tide", value = 1 }] }])"};

/// A wind and a tide on a graded mesh, which has local time steps.
const std::vector<std::string> coastal{
    "mesh.kind=generated",
    "mesh.size=16",
    "mesh.shore_size=3",
    "weather.wind_east=12",
    "weather.wind_north=3",
    "time.ramp=15",
    "boundaries.tide.level=0",
    R"(boundaries.tide.constituents=[{ name = "swell", period = 50, amplitude = 0.3, phase = 90 }])"};

void finish(const Case& the_case, const std::filesystem::path& folder, Existing existing = Existing::refuse) {
  const RunStatus status = run_to_end(the_case, folder, test_device(), existing);
  QVERIFY2(status.state == RunState::finished, status.failure.message.c_str());
}

std::string last_lines(const std::filesystem::path& file, int count) {
  const std::string text = read_file(file);
  std::size_t start = text.size() - 1;
  while (count-- > 0) start = text.rfind('\n', start - 1);
  return text.substr(start);
}

std::string first_problem(const Case& the_case) {
  const std::vector problems = solver_for(the_case).previewer()->preview(the_case, test_device()).problems;
  return problems.empty() ? "none" : problems.front().key + ": " + problems.front().message;
}

class LayeredRunTest : public QObject {
  Q_OBJECT

 private slots:
  void gauges_give_profiles_and_tracers_a_budget() {
    const Site site;
    finish(changed(site.wave_case(), layered), site / "out");
    const std::filesystem::path profiles = site / "out/gauge_layers.csv";
    const std::vector heights = column(profiles, "z");
    const std::vector salinity = cells_of(Table(profiles), "salinity");
    for (int layer = 0; layer < 4; ++layer) {
      FS_COMPARE_NEAR(heights[layer], heights[0] * (7 - 2 * layer) / 7, 1e-6);
      FS_COMPARE_NEAR(salinity[layer], 20 - 4 * heights[layer], 1e-4);
      QVERIFY(std::isnan(salinity[4 + layer]));  // on land
    }
    const std::vector u = cells_of(Table(profiles), "u");
    FS_COMPARE_NEAR(std::accumulate(u.end() - 8, u.end() - 4, 0.0) / 4,
                    column(site / "out/gauge_flow.csv", "sea_u").back(), 0.05);

    // The dye starts at 2 in 40 by 100 m, of 2.5 m mean depth.
    FS_COMPARE_NEAR(column(site / "out/tracer_budget.csv", "tracer__dye_content").front(), 20'000, 1e-2);
    const Value tracers = read_summary(site / "out")["results"]["layers"]["tracers"];
    QCOMPARE(tracers.table().size(), 3U);
    for (const auto& [name, budget] : tracers.table()) {
      QCOMPARE_GT(budget["net_inflow"].number(), 1000.0);
      FS_COMPARE_NEAR(budget["relative_error"].number(), 0, 1e-12);
    }
  }

  void one_layer_leaves_the_flow_as_it_is() {
    const Site site;
    finish(site.wave_case(), site / "flat");
    finish(changed(site.wave_case(), {"layers.count=1", "salinity.initial=30"}), site / "one");
    FS_COMPARE_NEAR(column(site / "one/gauges.csv", "sea").back(), column(site / "flat/gauges.csv", "sea").back(),
                    0.002);
  }

  void single_precision_follows_double() {
    const Site site;
    const Case the_case = changed(site.wave_case(), layered);
    finish(the_case, site / "double");
    finish(changed(the_case, {"numerics.precision=single"}), site / "single");
    const auto at_the_bed = [&](const char* folder) {
      return cells_of(Table(site / folder / "gauge_layers.csv"), "salinity").end()[-8];
    };
    FS_COMPARE_NEAR(at_the_bed("single"), at_the_bed("double"), 0.02);
  }

  void a_resume_and_a_hot_start_are_exact_data() {
    QTest::addColumn<int>("kind");
    QTest::newRow("plain") << 0;
    QTest::newRow("local steps") << 1;
    QTest::newRow("layers") << 2;
  }
  void a_resume_and_a_hot_start_are_exact() {
    QFETCH(int, kind);
    const Site site;
    const Case whole = changed(site.wave_case(), std::vector<std::vector<std::string>>{{}, coastal, layered}[kind]);
    finish(whole, site / "whole");
    finish(changed(whole, {"time.end=20"}), site / "parts");
    finish(changed(whole, {"initial.hot_start=" + (site / "parts/checkpoints/latest.fsa").string()}), site / "hot");
    finish(whole, site / "parts", Existing::resume);

    QCOMPARE(read_file(site / "parts/flow.nc"), read_file(site / "whole/flow.nc"));
    QCOMPARE(last_lines(site / "hot/gauge_flow.csv", 30), last_lines(site / "whole/gauge_flow.csv", 30));
    FS_COMPARE_NEAR(column(site / "hot/gauges.csv", "time").front(), 20.5, 0.5);
    FS_COMPARE_NEAR(read_summary(site / "hot")["results"]["volume"]["relative_error"].number(), 0, 1e-12);
    if (kind != 2) return;
    QCOMPARE(read_file(site / "parts/gauge_layers.csv"), read_file(site / "whole/gauge_layers.csv"));
    QCOMPARE(last_lines(site / "hot/gauge_layers.csv", 30), last_lines(site / "whole/gauge_layers.csv", 30));
  }

  void a_hot_start_may_add_layers_and_tracers() {
    const Site site;
    finish(changed(site.wave_case(), {"time.end=12"}), site / "flat");
    const Case hot = changed(changed(site.wave_case(), layered),
                             {"initial.hot_start=" + (site / "flat/checkpoints/latest.fsa").string()});
    finish(hot, site / "hot");
    const double current = column(site / "hot/gauge_flow.csv", "sea_u").front();
    QCOMPARE_GT(current, 0.1);
    FS_COMPARE_NEAR(cells_of(Table(site / "hot/gauge_layers.csv"), "u").front(), current, 1e-6);

    FS_VERIFY_CONTAINS(first_problem(changed(hot, {"time.end=5"})), "time.end: must be later than the hot start");
    FS_VERIFY_CONTAINS(first_problem(changed(hot, {"input.coarsen=2"})),
                       "initial.hot_start: the checkpoint is of another mesh");
    FS_VERIFY_CONTAINS(
        first_problem(changed(hot, {"time.end=90", "layers.count=5",
                                    "initial.hot_start=" + (site / "hot/checkpoints/latest.fsa").string()})),
        "the checkpoint has other layers, 4 of them");
    FS_VERIFY_CONTAINS(first_problem(changed(hot, {"initial.hot_start=" + (site / "hot/frames/last.fsa").string()})),
                       "not the checkpoint");
  }

  void faults_name_their_keys() {
    const Site site;
    const auto problem = [&](const std::vector<std::string>& changes) {
      return first_problem(changed(site.wave_case(), changes));
    };
    FS_VERIFY_CONTAINS(problem({"salinity.initial=30"}), "layers.count: ");
    FS_VERIFY_CONTAINS(problem({"layers.count=3", "layers.thicknesses=[1, 2]"}), "2 values for 3 layers");
    FS_VERIFY_CONTAINS(problem({"layers.count=2", "layers.thicknesses=[1, 0]"}), "layers.thicknesses: ");
    FS_VERIFY_CONTAINS(problem({"layers.count=2", "temperature.initial=12"}), "give 0 for fresh water");
    FS_VERIFY_CONTAINS(problem({"layers.count=2", "salinity.initial=0", "temperature.initial=285"}),
                       "temperature.initial: 285 is not between");
    FS_VERIFY_CONTAINS(problem({"layers.count=2", "salinity.initial=[[-5, 30], [0, 20]]"}),
                       "count down from the surface");
    FS_VERIFY_CONTAINS(
        problem({"layers.count=2", "salinity.initial=3", R"(salinity.inflows=[{ boundary = "sea", value = 3 }])"}),
        "salinity.inflows[0].boundary: there is no open boundary named 'sea'; there are tide");
  }

  void tables_give_profiles_and_inflows_by_their_headings() {
    const Site site;
    const std::string cast =
        site.write("cast.csv", "Temp (°C),Salinity (PSU),Depth (ft)\n18.5, 30, 0\n9, 33, 10\n").string();
    const std::string record = site.write("record.csv", "time (h),temperature,salinity\n0,10,31\n1,12,32\n").string();
    const Case the_case =
        changed(site.wave_case(),
                {"layers.count=2", "salinity.initial=" + cast, "temperature.initial=" + cast,
                 R"(salinity.inflows=[{ boundary = "tide", value = 0 }])", "salinity.inflows[0].value=" + record});
    const hydro::LayerSettings layers = hydro::read_settings(the_case).layers;
    FS_COMPARE_NEAR(value_at(layers.salinity.initial, 1.524), 31.5, 1e-9);
    FS_COMPARE_NEAR(value_at(layers.temperature.initial, 1.524), 13.75, 1e-9);
    FS_COMPARE_NEAR(value_at(layers.salinity.inflows[0].value, 1800), 31.5, 1e-9);
    FS_VERIFY_CONTAINS(first_problem(changed(the_case, {"salinity.initial=" + record})),
                       "needs a column headed 'depth'");
  }

  /// In its first second, a ramp of 100 s lets through a thousandth of the stress.
  void a_hot_start_keeps_its_date_and_ramps_new_weather() {
    const Site site;
    const Case calm = changed(site.wave_case(),
                              {"boundaries.tide.level=0", "time.start=2024-03-01", "time.ramp=100", "time.end=200"});
    finish(calm, site / "calm");
    const Case storm = changed(calm, {"initial.hot_start=" + (site / "calm/checkpoints/latest.fsa").string(),
                                      "weather.wind_east=30", "time.end=202"});
    finish(storm, site / "storm");
    FS_COMPARE_NEAR(column(site / "storm/gauge_flow.csv", "sea_u").back(), 0, 1e-5);
    FS_VERIFY_CONTAINS(first_problem(changed(storm, {"time.start=2024-03-02"})), "time.start: must stay 2024-03-01");
  }

  void a_turning_wind_keeps_its_speed() {
    const hydro::Weather weather =
        hydro::uniform_weather({.wind_speed = {{0, 20}}, .wind_direction = {{0, 0}, {100, 170}}}, {0, 1});
    for (std::size_t i = 1; i < weather.air.size(); ++i)
      FS_COMPARE_NEAR(std::hypot(weather.air[i - 1].wind.x + weather.air[i].wind.x,
                                 weather.air[i - 1].wind.y + weather.air[i].wind.y) /
                          2,
                      20, 0.05);
    QCOMPARE(weather.times.back(), 100.0);
  }

  void a_tide_needs_water_to_start_from() {
    const Site site;
    FS_VERIFY_CONTAINS(first_problem(changed(site.wave_case(), {coastal.back(), "initial.level="})),
                       "initial.level: there is no water");
  }

  /// Where the boundary meets the wall in the west, the flood tide would otherwise feed a jet of 2 m/s.
  void a_held_level_drives_no_jet() {
    const ScratchFolder folder;
    finish(changed(create_example("hydro-tidal-bay", folder.path()),
                   {"time.end=70000", "gauges.Buoy.position=[200, 2450]"}),
           folder / "out");
    QCOMPARE_LT(cell_of(folder / "out/gauge_peaks.csv", "Buoy", "max_speed"), 0.3);
  }
};

FS_SUITE(LayeredRunTest);

}  // namespace
}  // namespace fieldscope::test

#include "layered_run_test.moc"

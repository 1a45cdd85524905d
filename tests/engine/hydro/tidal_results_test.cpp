#include <algorithm>
#include <cmath>

#include "engine/hydro/results/skill.h"
#include "engine/io/netcdf_reader.h"
#include "tests/engine/hydro/setups.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

/// A channel 400 m long, 100 m wide and 10 m deep, so short that it follows the tide at its west end.
Case channel(const Site& site, const std::string& lines) {
  write_geotiff(site / "channel.tif",
                {{5, 2, {-50, 150}, {100, 0}, {0, -100}}, "", "", false, std::vector<float>(10, -10)});
  site.write("tide.csv", "constituent,amplitude,phase\nM2,0.5,350\nK1,0.2,100\n");
  return site.with_case(R"(
input.terrain = "channel.tif"
time = { start = 2024-03-01, end = 110000, ramp = 5000 }
initial.level = 0.25
friction = { law = "linear", rate = 0.002 }
harmonics.start = 10000
output = { interval = 10000, gauge_interval = 500 }
gauges = [{ name = "=head", position = [350, 40] }]
sections = [{ name = "middle", line = [[200, 100], [200, 0]] }]
[[boundaries]]
name = "sea"
type = "level"
where = "west"
tide = "tide.csv"
)" + lines);
}

void run(const Case& the_case, const std::filesystem::path& folder, Existing existing = Existing::refuse) {
  const RunStatus status = run_to_end(the_case, folder, test_device(), existing);
  QVERIFY2(status.state == RunState::finished, status.failure.message.c_str());
}

class TidalResultsTest : public QObject {
  Q_OBJECT

 private slots:
  void the_analysis_returns_what_was_forced() {
    const Site site;
    run(channel(site, "[[boundaries]]\nname = 'river'\ntype = 'discharge'\ndischarge = 20\nwhere = 'east'"),
        site / "out");
    const Table table(site / "out/harmonics.csv");
    QVERIFY(table.text(0, 0) == "'=head" && table.text(0, 1) == "M2" && table.text(1, 1) == "K1" &&
            table.text(2, 1) == "M4");
    const std::vector amplitudes = cells_of(table, "amplitude");
    const std::vector phases = cells_of(table, "phase");
    FS_COMPARE_NEAR(lagging(amplitudes[0], phases[0]), lagging(0.5, 350), 1e-3);
    FS_COMPARE_NEAR(lagging(amplitudes[1], phases[1]), lagging(0.2, 100), 1e-3);
    QCOMPARE_LT(amplitudes[2], 1e-3);

    const NetcdfReader flow(site / "out/flow.nc");
    QCOMPARE(flow.attribute("time", "units"), "seconds since 2024-03-01 00:00:00");
    QCOMPARE(flow.attribute("phase_M2", "units"), "degree");
    FS_COMPARE_NEAR(flow.reals("phase_M2").at(3), 350, 0.1);
    FS_COMPARE_NEAR(flow.reals("mean_level").at(3), 0.25, 3e-3);
    FS_COMPARE_NEAR(flow.reals("residual_x").at(3), -20 / (100 * 10.25), 1e-3);
    FS_COMPARE_NEAR(read_raster(site / "out/phase_K1.tif").values.at(7), 100, 0.1);
    FS_COMPARE_NEAR(read_raster(site / "out/amplitude_K1.tif").values.at(7), 0.2, 1e-3);
  }

  void a_section_passes_what_fills_the_channel_behind_it() {
    const Site site;
    run(changed(channel(site, ""), {"time.end=40000"}), site / "out");
    const std::vector levels = column(site / "out/gauges.csv", "'=head");
    const std::vector discharges = column(site / "out/sections.csv", "middle");
    QCOMPARE(discharges.size(), 81U);
    for (std::size_t row = 20; row < 80; ++row)
      FS_COMPARE_NEAR(discharges[row], 200 * 100 * (levels[row + 1] - levels[row - 1]) / 1000, 0.03);
  }

  void gauges_are_scored_against_series_and_constants() {
    const Site site;
    Case the_case = changed(channel(site, "[[observations]]\ngauge = '=head'\nfile = 'tide.csv'\noffset = 0.1"),
                            {"time.end=60000"});
    run(the_case, site / "constants");
    const Value scores = read_summary(site / "constants")["results"]["skill"]["=head"];
    FS_COMPARE_NEAR(scores["bias"].number(), -0.1, 1e-3);
    FS_COMPARE_NEAR(scores["rms_error"].number(), 0.1, 1e-3);
    QCOMPARE_GT(scores["correlation"].number(), 0.9999);

    site.write("measured.csv",
               "Date Time, Water Level, Sigma\n2024-03-01 01:00,9,0\n2024-03-01 05:00,1,0\n2024-03-01 "
               "06:00,,0\n2024-03-01 10:00,2,0\n2024-03-02 00:00,9,0\n");
    the_case.set("observations[0].file", "measured.csv");
    run(the_case, site / "series");
    const std::vector levels = column(site / "series/gauges.csv", "'=head");
    QCOMPARE(cell_of(site / "series/skill.csv", "'=head", "count"), 2.0);
    FS_COMPARE_NEAR(cell_of(site / "series/skill.csv", "'=head", "bias"), (levels[36] + levels[72]) / 2 - 1.6, 1e-7);
  }

  void the_scores_follow_their_definitions() {
    const Skill skill = skill_of(std::array{2.0, 2.0, 5.0}, std::array{1.0, 2.0, 3.0});
    QCOMPARE(skill.bias, 1.0);
    QCOMPARE(skill.rms_error, std::sqrt(5.0 / 3));
    QCOMPARE(skill.correlation, 3 / std::sqrt(6.0 * 2));
    QCOMPARE(skill.willmott, 1 - 5.0 / (1 + 0 + 16));
  }

  void a_run_resumed_to_a_later_end_gives_the_same_bits() {
    const Site site;
    const Case whole = channel(site, "[[observations]]\ngauge = '=head'\nfile = 'tide.csv'");
    run(whole, site / "whole");
    run(changed(whole, {"time.end=20000"}), site / "parts");
    QVERIFY(!exists(site / "parts/harmonics.csv"));
    run(changed(whole, {"time.end=60000"}), site / "parts", Existing::resume);
    QVERIFY(!read_file(site / "parts/harmonics.csv").contains("K1"));
    run(whole, site / "parts", Existing::resume);
    for (const char* name : {"harmonics.csv", "sections.csv", "skill.csv", "flow.nc"})
      QVERIFY2(read_file(site / "parts" / name) == read_file(site / "whole" / name), name);
    run(changed(whole, {"harmonics.enabled=false"}), site / "plain");
    QCOMPARE(read_file(site / "plain/gauges.csv"), read_file(site / "whole/gauges.csv"));
  }

  void a_cell_that_falls_dry_has_no_harmonics() {
    const Site site;
    run(changed(site.wave_case(), {"time.end=1800", "boundaries.tide.level=0",
                                   "boundaries.tide.constituents=[{ name = 'swell', amplitude = 0.4, period = 600 }]"}),
        site / "out");
    FS_VERIFY_CONTAINS(read_file(site / "out/harmonics.csv"), "\nsea,swell,0.4");
    FS_VERIFY_CONTAINS(read_file(site / "out/harmonics.csv"), "\nland,swell,,\n");
    FS_VERIFY_CONTAINS(read_summary(site / "out")["warnings"].list().at(0).text(), "Gauge land fell dry");
  }

  void the_log_names_what_the_record_cannot_separate() {
    const auto notes = [](double days) {
      return notes_of(beach_with("harmonics = { constituents = 'M2 S2 N2 K1', start = 0 }\ntime.end = " +
                                 std::to_string(days * 86400)));
    };
    // M2 and S2 beat in 14.8 days, and M2 and N2 in 27.6.
    FS_VERIFY_CONTAINS(notes(0.4), "There is no harmonic analysis");
    FS_VERIFY_CONTAINS(notes(14), "too short to separate S2, N2 from");
    FS_VERIFY_CONTAINS(notes(15), "too short to separate N2 from");
    FS_VERIFY_CONTAINS(notes(28), "fits M2, S2, N2, K1 from");
  }

  void a_faulty_assessment_is_refused_with_the_cause() {
    const Site site;
    site.write("other.csv", "constituent,amplitude,phase\nS2,0.5,350\n");
    for (const auto& [assignment, message] : std::vector<std::pair<const char*, const char*>>{
             {"harmonics.constituents=M2 X7", "harmonics.constituents: 'X7' is not a known"},
             {"harmonics.end=500", "harmonics.end: must be after"},
             {"observations=[{ gauge = 'a', file = 'tide.csv' }]", "there is no gauge named 'a'"},
             {"observations=[{ gauge = '=head', file = 'other.csv' }]", "has none of the run's constituents"},
             {"observations=[{ gauge = '=head', file = 'tide.csv' }, { gauge = '=head', file = 'tide.csv' }]",
              "of the same gauge"}})
      FS_VERIFY_CONTAINS(problem_of(setup_of(changed(channel(site, ""), {assignment}))), message);
  }
};

FS_SUITE(TidalResultsTest);

}  // namespace
}  // namespace fieldscope::test

#include "tidal_results_test.moc"

#include <csignal>

#include "engine/batch/summary.h"
#include "engine/run/stored_result.h"
#include "tests/app/cli.h"
#include "tests/support/experiments.h"
#include "tests/support/runs.h"

namespace fieldscope::test {
namespace {

/// Makes a plain TIFF claim to be deflated, which shows only when its pixels are read.
std::string with_unreadable_pixels(std::string tiff) {
  constexpr std::string_view compression_tag("\3\1\3\0\1\0\0\0", 8);
  constexpr char deflate = 8;
  tiff.replace(tiff.find(compression_tag) + compression_tag.size(), 1, 1, deflate);
  return tiff;
}

class BatchTest : public QObject {
  Q_OBJECT

 private slots:
  void values_are_read_as_people_type_them() {
    const Site site;
    const auto read = [&](const char* key, const char* typed) {
      return parse_sweep(site.wave_case(), key, typed, site / "data").values;
    };
    QCOMPARE(read("time.end", " 1, 2.5e1 ,1,"), (Value::List{1, 25}));
    QCOMPARE(read("initial.level", "0.3:-0.1:-0.1, 7"), (Value::List{0.3, 0.2, 0.1, 0, -0.1, 7}));
    QCOMPARE(read("gauges.sea.position", "[1, 2], [3, 4]"), (Value::List{Value::List{1, 2}, Value::List{3, 4}}));
    QCOMPARE(read("input.terrain", "a b.tif,/c.tif"), (Value::List{"data/a b.tif", "/c.tif"}));
    for (const auto& mistake : {std::pair{"0,02", "decimal comma"},
                                {"1;2", "must be a number"},
                                {"1:5", "FROM:TO:STEP"},
                                {"5:1:1", "FROM:TO:STEP"},
                                {"1:1e12:1", "can have 10,000"},
                                {" ", "needs values"}})
      FS_VERIFY_CONTAINS(error_of([&] { read("initial.level", mistake.first); }), mistake.second);
  }

  void a_sweep_gives_what_single_runs_do_in_one_table() {
    const Site site;
    site.wave_case();
    const QString device = " --device " + QString::fromStdString(test_device().id());
    FS_VERIFY_CONTAINS(
        Cli(site, "batch case.toml --sweep boundaries.tide.level=0.2:0.6:0.2 --sweep time.end=30,60" + device + device)
            .output(),
        "6 finished");
    QCOMPARE(Cli(site, "run case.toml --set boundaries.tide.level=0.4 --set time.end=60 -o single").code(), 0);
    QCOMPARE(differing_results(site / "case-batch/jobs/0005", site / "single"), "");
    const double peak = cell_of(site / "single/gauge_peaks.csv", "sea", "max_level");
    FS_COMPARE_NEAR(cell_of(site / "case-batch/summary.csv", "0005", "gauges.sea.max_level"), peak, 1e-6);

    const Plot plot = BatchSummary(Batch(site / "case-batch")).plot("gauges.sea.max_level");
    QCOMPARE(plot.x, (std::vector{0.2, 0.4, 0.6}));
    QCOMPARE(plot.curves.at(1).name, "time.end = 60");
    FS_COMPARE_NEAR(plot.curves[1].y[1], peak, 1e-6);
  }

  void a_failure_stops_no_other_job_and_none_is_done_twice() {
    const Site site;
    site.wave_case();
    QCOMPARE(Cli(site, "batch case.toml --sweep boundaries.tide.level=1e9,0.5").code(), 1);
    FS_VERIFY_CONTAINS(Cli(site, "status case-batch").output(), "1 finished, 1 failed");
    const auto written = last_write_time(site / "case-batch/jobs/0002/summary.json");
    QCOMPARE(Cli(site, "batch case.toml --sweep boundaries.tide.level=0.3,0.5").code(), 1);
    FS_VERIFY_CONTAINS(Cli(site, "status case-batch").output(), "0003   finished  boundaries.tide.level = 0.3");
    QVERIFY(last_write_time(site / "case-batch/jobs/0002/summary.json") == written);
    FS_VERIFY_CONTAINS(read_file(site / "case-batch/summary.csv"), "0001,1000000000,failed,");
  }

  void what_would_mix_results_is_refused() {
    const Site site;
    site.wave_case();
    QCOMPARE(Cli(site, "batch case.toml --sweep time.end=5").code(), 0);
    const auto refusal = [&](const QString& arguments) {
      Cli cli(site, "batch " + arguments);
      return cli.code() == 2 ? cli.errors() : "not refused";
    };
    FS_VERIFY_CONTAINS(refusal("case.toml --sweep time.end=6 --set initial.level=1"), "initial.level differs");
    FS_VERIFY_CONTAINS(refusal("case.toml --sweep initial.level=1"), "that sweeps time.end");
    FS_VERIFY_CONTAINS(refusal("case.toml --sweep time.end=6 -o ."), "holds other files");
    FS_VERIFY_CONTAINS(refusal("case.toml --sweep time.ende=6 -o new"), "end");
    FS_VERIFY_CONTAINS(refusal("case.toml --sweep input.terrain=terrain.tif,gone.tif -o new"), "gone.tif");
    FS_VERIFY_CONTAINS(refusal("case.toml -o new"), "needs a key to sweep");
    QVERIFY(!exists(site / "new"));
    append_file(site / "terrain.tif", " ");
    FS_VERIFY_CONTAINS(refusal("case-batch"), "input.terrain has changed since job 0001");
  }

  void a_swept_choice_keeps_the_values_that_go_with_it() {
    const Site site;
    site.wave_case();
    QCOMPARE(Cli(site, "batch case.toml --set friction.drag=0.1 --sweep friction.law=quadratic,manning").code(), 0);
    QCOMPARE(Cli(site, "run case.toml --set friction.law=quadratic --set friction.drag=0.1 -o single").code(), 0);
    QCOMPARE(differing_results(site / "case-batch/jobs/0001", site / "single"), "");
  }

  void a_sweep_over_files_goes_on_after_its_project_has_moved() {
    const Site site;
    const ScratchFolder elsewhere;
    site.wave_case();
    copy(site / "terrain.tif", site / "other.tif");
    QCOMPARE(Cli(site, "batch case.toml --sweep input.terrain=terrain.tif").code(), 0);
    rename(site.path(), elsewhere.path());
    FS_VERIFY_CONTAINS(Cli(elsewhere, "batch case.toml --sweep input.terrain=terrain.tif,other.tif").output(),
                       "Jobs: 2 finished.");
  }

  void queues_that_start_together_share_the_jobs_and_end_with_them() {
    const Site site;
    site.wave_case();
    Cli first(site, "batch case.toml --sweep time.end=1000,11,12");
    Cli second(site, "batch case.toml --sweep time.end=1000,13,14");
    QVERIFY(second.code() == 0 && is_finished(site / "case-batch/jobs/0001") && first.code() == 0);
    QCOMPARE(column(site / "case-batch/summary.csv", "time").size(), 5);
    QCOMPARE(column(site / "case-batch/summary.csv", "time"), column(site / "case-batch/summary.csv", "time.end"));
  }

  void an_interrupted_batch_goes_on_to_the_same_bits() {
    const Site site;
    site.wave_case();
    const QString end = test_device().is_cuda() ? "30000" : "4000";
    const QString sweep = "batch case.toml --set output.interval=500 --sweep time.end=" + end + ",10 -o ";
    Cli interrupted(site, sweep + "broken");
    while (!exists(site / "broken/jobs/0001" / result_files::frame(1))) QVERIFY(!interrupted.waitForFinished(1));
    kill(static_cast<pid_t>(interrupted.processId()), SIGINT);
    QCOMPARE(interrupted.code(), 130);
    FS_VERIFY_CONTAINS(Cli(site, "status broken").output(), "1 stopped, 1 waiting");
    QCOMPARE(Cli(site, "batch broken").code(), 0);
    FS_VERIFY_CONTAINS(read_file(site / "broken/jobs/0001.log"), "Resuming from the checkpoint");
    QCOMPARE(Cli(site, sweep + "unbroken").code(), 0);
    QCOMPARE(differing_results(site / "broken/jobs/0001", site / "unbroken/jobs/0001"), "");
  }

  void a_series_merges_to_the_same_files_after_a_damaged_image_is_repaired() {
    const ScratchFolder folder;
    QCOMPARE(run_to_end(shear_flow(folder, 5), folder / "whole", test_device()).state, RunState::finished);
    const std::string image = read_file(folder / "cam2_0005b.tif");
    write_file(folder / "cam2_0005b.tif", image.substr(0, image.size() / 2));
    Cli refused(folder, "batch case.toml --per-job 2");
    QCOMPARE(refused.code(), 2);
    FS_VERIFY_CONTAINS(refused.errors(), "cam2_0005b.tif is cut short");

    write_file(folder / "cam2_0005b.tif", with_unreadable_pixels(image));
    QCOMPARE(Cli(folder, "batch case.toml --per-job 2").code(), 1);
    FS_VERIFY_CONTAINS(Cli(folder, "status case-batch").output(), "2 finished, 1 failed, 1 waiting");
    const auto written = last_write_time(folder / "case-batch/jobs/0001/summary.json");

    write_file(folder / "cam2_0005b.tif", image);
    FS_VERIFY_CONTAINS(Cli(folder, "batch case-batch").output(), "4 finished");
    QVERIFY(last_write_time(folder / "case-batch/jobs/0001/summary.json") == written);
    QCOMPARE(differing_results(folder / "case-batch/merged", folder / "whole"), "");
    QCOMPARE(read_summary(folder / "case-batch/merged")["results"], read_summary(folder / "whole")["results"]);
    FS_VERIFY_CONTAINS(Cli(folder, "run case.toml --resume -o case-batch/jobs/0002").output(), "one part of a series");
  }
};

FS_SUITE(BatchTest);

}  // namespace
}  // namespace fieldscope::test

#include "batch_test.moc"

#include <algorithm>

#include "engine/io/archive.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using std::filesystem::path;

/// Far too long to end by itself.
Case endless_case(const Site& site) {
  Case the_case = site.wave_case();
  for (const char* assignment : {"time.end=1e7", "output.interval=1e6", "output.gauge_interval=100"})
    the_case.assign(assignment);
  return the_case;
}

void compare_results(const path& first, const path& second) {
  for (const char* name :
       {"gauges.csv", "gauge_flow.csv", "gauge_peaks.csv", "budget.csv", "flow.nc", "max_speed.tif"}) {
    QVERIFY2(read_file(first / name) == read_file(second / name), name);
  }
}

class RunTest : public QObject {
  Q_OBJECT

 private slots:
  void a_run_pauses_resumes_and_stops() {
    const Site site;
    const Case the_case = endless_case(site);
    Run run(solver_for(the_case), the_case, {site / "out", test_device()});
    QTRY_VERIFY(run.status().progress.time > 0);
    run.pause();
    QTRY_VERIFY(run.status().state == RunState::paused);
    const double paused_at = run.status().progress.time;
    QTest::qWait(50);
    QCOMPARE(run.latest_frame()->time, paused_at);
    run.resume();
    QTRY_VERIFY(run.latest_frame()->time > paused_at);
    run.stop();
    QVERIFY(run.wait().state == RunState::stopped);
    QVERIFY(is_resumable(site / "out"));
    QVERIFY(read_summary(site / "out")["status"] == "stopped");
  }

  void a_held_frame_does_not_change_or_hold_up_the_run() {
    const Site site;
    const Case the_case = endless_case(site);
    Run run(solver_for(the_case), the_case, {site / "out", test_device()});
    QTRY_VERIFY(run.latest_frame());
    const auto held = run.latest_frame();
    const Executor viewer(test_device());
    viewer.wait_for(held->ready);
    const Buffer<float>& depth = *held->fields.at("depth");
    const std::vector before = depth.download(viewer, depth.size());
    QTRY_VERIFY(run.latest_frame()->serial > held->serial + 5);
    QVERIFY(depth.download(viewer, depth.size()) == before);
  }

  void runs_side_by_side_give_the_same_bits() {
    const Site site;
    const Case the_case = site.wave_case();
    Run watched(solver_for(the_case), the_case, {site / "watched", test_device()});
    const Run other(solver_for(the_case), the_case, {site / "other", test_device()});
    while (!watched.wait(0.001).ended()) watched.latest_frame();
    QVERIFY(other.wait().state == RunState::finished);
    compare_results(site / "watched", site / "other");
  }

  void a_resumed_run_gives_the_bits_of_an_unbroken_one() {
    const Site site;
    Case the_case = site.wave_case();
    run_to_end(the_case, site / "unbroken", test_device());
    for (const int end : {10, 30, 40, 40}) {
      the_case.set("time.end", end);
      QVERIFY(run_to_end(the_case, site / "resumed", test_device(), Existing::resume).state == RunState::finished);
      append_file(site / "resumed/gauges.csv", end < 40 ? "a row from after the checkpoint\n" : "");
    }
    compare_results(site / "unbroken", site / "resumed");
  }

  void output_settings_do_not_change_the_flow() {
    const Site site;
    Case the_case = site.wave_case();
    run_to_end(the_case, site / "first", test_device());
    the_case.set("output.interval", 0.77);
    run_to_end(the_case, site / "second", test_device());
    QCOMPARE(read_file(site / "first/gauges.csv"), read_file(site / "second/gauges.csv"));
  }

  void a_checkpoint_of_other_physics_or_input_is_refused() {
    const Site site;
    run_to_end(site.wave_case(), site / "out", test_device());
    const auto refused_key = [&](const Case& the_case) {
      return run_to_end(the_case, site / "out", test_device(), Existing::resume).failure.key;
    };
    for (const std::string key : {"friction.manning", "time.end"}) {
      Case changed = site.wave_case();
      changed.set(key, 0.05);
      QCOMPARE(refused_key(changed), key);
    }
    Raster terrain = read_raster(site / "terrain.tif");
    terrain.values[100] += 0.5F;
    write_geotiff(site / "terrain.tif", terrain);
    QCOMPARE(refused_key(site.wave_case()), "input.terrain");
    QVERIFY(read_summary(site / "out")["status"] == "finished");
  }

  void without_a_checkpoint_only_the_same_case_starts_again() {
    const Site site;
    Case the_case = site.wave_case();
    run_to_end(the_case, site / "out", test_device());
    remove(site / "out" / result_files::checkpoint);
    QVERIFY(run_to_end(the_case, site / "out", test_device(), Existing::resume).state == RunState::finished);
    remove(site / "out" / result_files::checkpoint);
    the_case.set("friction.manning", 0.1);
    FS_VERIFY_CONTAINS(run_to_end(the_case, site / "out", test_device(), Existing::resume).failure.message,
                       "another case");
  }

  void earlier_results_are_replaced_only_when_asked() {
    const Site site;
    Case the_case = site.wave_case();
    run_to_end(the_case, site / "out", test_device());
    site.write("out/notes.txt", "mine");
    FS_VERIFY_CONTAINS(run_to_end(the_case, site / "out", test_device()).failure.message, "already holds results");
    FS_VERIFY_CONTAINS(run_to_end(the_case, site.path(), test_device(), Existing::overwrite).failure.message,
                       "holds other files");

    the_case.assign("gauges.sea.position=9000, 0");
    QVERIFY(run_to_end(the_case, site / "out", test_device(), Existing::overwrite).bad_input);
    QVERIFY(exists(site / "out/gauges.csv"));

    the_case.set("gauges", {});
    the_case.set("time.end", 10);
    QVERIFY(run_to_end(the_case, site / "out", test_device(), Existing::overwrite).state == RunState::finished);
    QVERIFY(!exists(site / "out/gauges.csv") && !exists(site / "out" / result_files::frame(2)));
    QCOMPARE(read_file(site / "out/notes.txt"), "mine");
  }

  void two_runs_cannot_share_a_folder() {
    const Site site;
    const Case the_case = endless_case(site);
    const Run first(solver_for(the_case), the_case, {site / "out", test_device()});
    QTRY_VERIFY(first.scene());
    FS_VERIFY_CONTAINS(run_to_end(the_case, site / "out", test_device(), Existing::resume).failure.message,
                       "another run");
  }

  void a_run_that_blows_up_is_not_exported() {
    const Site site;
    Case the_case = site.wave_case();
    the_case.assign("boundaries.tide.level=1e9");
    const RunStatus status = run_to_end(the_case, site / "out", test_device());
    QVERIFY(status.state == RunState::failed && !status.bad_input);
    FS_VERIFY_CONTAINS(status.failure.message, "unstable");
    QVERIFY(!exists(site / "out/flow.nc"));
  }

  void a_stored_result_opens_without_its_input() {
    const Site site;
    const Case the_case = site.wave_case();
    Run run(solver_for(the_case), the_case, {site / "out", test_device()});
    run.wait();
    remove(site / "terrain.tif");

    const auto stored = open_result(site / "out", test_device());
    QCOMPARE(stored->latest_frame()->caption, run.latest_frame()->caption);
    QCOMPARE(stored->scene()->layers.size(), run.scene()->layers.size());
    QVERIFY(stored->plots().at(0).curves.at(1).y == run.plots().at(0).curves.at(1).y);
    for (const char* key : {"bed", "depth", "max_speed"}) {
      QVERIFY(stored->latest_frame()->fields.at(key)->download() == run.latest_frame()->fields.at(key)->download());
    }
  }

  void a_damaged_or_newer_archive_is_refused() {
    const Site site;
    Archive archive;
    archive.put("numbers", std::vector{1.0, 2.0});
    archive.write(site / "a.fsa");
    const auto error_with_byte = [&](std::size_t index, char byte) {
      std::string bytes = read_file(site / "a.fsa");
      bytes.at(std::min(index, bytes.size() - 1)) = byte;
      return error_of([&] { Archive::read(site.write("b.fsa", bytes)); });
    };
    FS_VERIFY_CONTAINS(error_with_byte(8, 2), "needs a newer Fieldscope");
    FS_VERIFY_CONTAINS(error_with_byte(std::string::npos, 7), "is damaged");
  }

  void a_long_plot_is_thinned_evenly() {
    Plot plot{.curves = {{"square"}}};
    for (int i = 0; i < 100'000; ++i) plot.append(i, std::vector{1.0 * i * i});
    QVERIFY(plot.x.size() > 1000 && plot.x.size() <= 4096 && plot.x.back() > 99'900);
    for (std::size_t i = 1; i < plot.x.size(); ++i) QCOMPARE_LE(plot.x[i] - plot.x[i - 1], 200);
    for (std::size_t i = 0; i < plot.x.size(); ++i) QCOMPARE(plot.curves[0].y[i], plot.x[i] * plot.x[i]);
  }

  void a_thinned_plot_keeps_its_turns_its_peak_and_its_gap() {
    Plot plot{.curves = {{"load"}}};
    for (int i = 0; i <= 100'000; ++i) {
      const double x = std::abs((i + 10'000) % 20'000 - 10'000);  // five times there and back
      plot.append(x, std::array{i == 12'345 ? 5e4 : x});
      if (i == 54'321) plot.append(x, std::array<double, 1>{NAN});
    }
    QCOMPARE_LE(plot.x.size(), 4096);
    QCOMPARE(plot.x.back(), 0);
    int turns = 0;
    for (std::size_t i = 1; i < plot.x.size(); ++i) turns += plot.x[i - 1] < 9950 && plot.x[i] >= 9950 ? 1 : 0;
    QCOMPARE(turns, 5);
    QCOMPARE(std::ranges::count(plot.curves[0].y, 5e4), 1);
    QCOMPARE(std::ranges::count_if(plot.curves[0].y, [](double y) { return std::isnan(y); }), 1);
  }
};

FS_SUITE(RunTest);

}  // namespace
}  // namespace fieldscope::test

#include "run_test.moc"

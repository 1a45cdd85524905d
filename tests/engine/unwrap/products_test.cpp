#include <fmt/format.h>

#include "engine/batch/input_check.h"
#include "engine/batch/queue.h"
#include "engine/run/job.h"
#include "engine/run/saved_frames.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "engine/unwrap/results/closure.h"
#include "engine/unwrap/solver_type.h"
#include "tests/support/interferograms.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace unwrap;
namespace fs = std::filesystem;

constexpr Extent extent{100, 260};

void write_phase(const fs::path& file, const PhaseAt& phase) {
  const Grid grid{extent.columns, extent.rows, {10, 45}, {0.001, 0}, {0, -0.001}, "EPSG:4326"};
  write_geotiff(file, {.grid = grid, .metadata = {{"ORBIT", "ascending"}}},
                without_noise(truth_of(extent, phase)).phase);
}

double ramp(int /*row*/, int column) { return 0.25 * column + 0.1; }

/// Five dates and eight pairs, with an island beyond a masked strait. It steps up by 1.2 radians from date to date,
/// which makes a bridge miss a cycle in the one pair that spans three intervals.
Case island_stack(const ScratchFolder& folder) {
  for (const std::array<int, 2> days : {std::array{1, 2}, {2, 3}, {3, 4}, {4, 5}, {1, 3}, {2, 4}, {3, 5}, {1, 4}}) {
    write_phase(folder / fmt::format("2020010{}_2020010{}.tif", days[0], days[1]), [&](int row, int column) {
      const double motion = (days[1] - days[0]) * (0.02 * row + (column > 170 ? 1.2 : 0));
      return column > 150 && column < 190 ? NAN : motion + 0.3 * days[0];
    });
  }
  return unwrap_case(folder, "input.interferogram = '2020*.tif'\ndisplacement.wavelength = 0.056");
}

double noise(int row, int column) { return 1e5 * std::sin(row * 12.9898 + column * 78.233); }

std::string warnings_of(const fs::path& results) {
  std::string all;
  const Value summary = read_summary(results);
  for (const Value& warning : summary["warnings"].list()) all += warning.text() + "\n";
  return all;
}

/// Replaces a pair of `island_stack` by values that are not wrapped.
void replace_pair(const ScratchFolder& folder, const PhaseAt& values) {
  const fs::path file = folder / "20200102_20200104.tif";
  write_geotiff(file, {RasterFile(file).grid}, truth_of(extent, values).phase);
}

double in_degrees(int row, int column) { return std::remainder(7.0 * column + row, 360); }

float island_step(const fs::path& file) {
  const HostArray<float> values = values_of(file);
  return values[extent.index({50, 230})] - values[extent.index({50, 30})];
}

class ProductsTest : public QObject {
  Q_OBJECT

 private slots:
  void results_keep_the_map_and_give_metres_from_the_reference() {
    const ScratchFolder folder;
    write_phase(folder / "a.tif", ramp);
    Case the_case = unwrap_case(
        folder, "input.interferogram = 'a.tif'\ndisplacement = { wavelength = 0.056, reference = [10.0205, 44.95] }");
    QCOMPARE(run_to_end(the_case, folder / "out", test_device()).state, RunState::finished);
    for (const char* name : {"unwrapped", "components", "reliability", "displacement", "coherence", "residues"}) {
      const RasterFile result(folder / "out" / (std::string(name) + ".tif"));
      QCOMPARE(result.grid, RasterFile(folder / "a.tif").grid);
      QCOMPARE(result.metadata.at("ORBIT"), "ascending");
    }
    // 200 columns on, the phase has grown by 50 radians, and the range by 50 / (4 pi) wavelengths.
    const HostArray<float> metres = values_of(folder / "out/displacement.tif");
    FS_COMPARE_NEAR(metres[20], 0, 1e-7);
    FS_COMPARE_NEAR(metres[220], -50 * 0.056 / (4 * pi), 1e-6);

    the_case.set("displacement.reference", Value::List{10.0205 - 360, 44.95});
    run_to_end(the_case, folder / "turned", test_device());
    QCOMPARE(values_of(folder / "turned/displacement.tif"), metres);

    the_case.set("displacement.positive_phase", "towards");
    the_case.set("displacement.reference", {});
    run_to_end(the_case, folder / "out", test_device(), Existing::overwrite);
    FS_COMPARE_NEAR(values_of(folder / "out/displacement.tif")[220], 0.25 * (220 - 130) * 0.056 / (4 * pi), 1e-6);
  }

  void a_stored_result_shows_what_was_written() {
    const ScratchFolder folder;
    write_phase(folder / "a.tif", ramp);
    run_to_end(unwrap_case(folder, "input.interferogram = 'a.tif'"), folder / "out", test_device());
    const auto frame = open_result(folder / "out", test_device())->latest_frame();
    QCOMPARE(download(*frame->fields.at("unwrapped")), values_of(folder / "out/unwrapped.tif"));
    QCOMPARE(download(*frame->fields.at("components"))[500], 1);
    QVERIFY(!exists(folder / "out/displacement.tif"));
    QCOMPARE_LT(file_size(folder / "out/frames/last.fsa"), 5000);
  }

  void drawn_masks_hide_their_pixels() {
    const ScratchFolder folder;
    write_phase(folder / "a.tif", ramp);
    run_to_end(unwrap_case(folder,
                           "input.interferogram = 'a.tif'\n"
                           "masks = [{ region = [[10.01, 44.99], [10.05, 44.99], [10.05, 44.96], [10.01, 44.96]] },\n"
                           "  { region = { min = [9, 44.92], max = [10.2, 46] }, hides = 'outside' }]"),
               folder / "out", test_device());
    const HostArray<float> phase = values_of(folder / "out/unwrapped.tif");
    for (Index i = 0; i < extent.size(); ++i) {
      const auto [row, column] = extent.pixel(i);
      QCOMPARE(std::isnan(phase[i]),
               (row >= 10 && row < 40 && column >= 10 && column < 50) || row >= 80 || column >= 200);
    }
  }

  void faults_of_the_case_are_refused_before_anything_is_written() {
    const ScratchFolder folder;
    write_phase(folder / "a.tif", [](int row, int column) { return column < 9 ? NAN : ramp(row, column); });
    write_file(
        folder / "huge.vrt",
        R"(<VRTDataset rasterXSize="90000" rasterYSize="90000"><VRTRasterBand dataType="CFloat32"/></VRTDataset>)");
    write_file(
        folder / "real.vrt",
        R"(<VRTDataset rasterXSize="900000" rasterYSize="900000"><VRTRasterBand dataType="Float32"/></VRTDataset>)");
    for (const auto& [lines, message] :
         {std::pair{"", "is required"},
          {"input.interferogram = 'huge.vrt'", "take more looks"},
          {"input = { interferogram = 'real.vrt', looks_across = 1000, looks_down = 1000 }", "before its looks"},
          {"input.interferogram = 'a.tif'\nmethod.least_coherence = 0.3", "needs input.coherence"},
          {"input.interferogram = 'a.tif'\nfaults = [{ trace = [[100, 20], [200, 50]] }]", "outside the scene"},
          {"input.interferogram = 'a.tif'\ndisplacement.reference = [10.003, 44.95]", "masked"},
          {"input.interferogram = 'a.tif'\nmasks = [{ region = { centre = [10, 45], radius = 1 } }]", "every pixel"}}) {
      const Case the_case = unwrap_case(folder, lines);
      FS_VERIFY_CONTAINS(solver_type().previewer()->preview(the_case, test_device()).problems.at(0).message, message);
      FS_VERIFY_CONTAINS(run_to_end(the_case, folder / "out", test_device()).failure.message, message);
      QVERIFY(!exists(folder / "out"));
    }
  }

  void closure_corrects_the_island_of_one_pair() {
    const ScratchFolder folder;
    Case the_case = island_stack(folder);
    the_case.set("stack.correct", false);
    run_to_end(the_case, folder / "raw", test_device());
    FS_COMPARE_NEAR(island_step(folder / "raw/20200101_20200104/unwrapped.tif"), 3.6 - cycle, 1e-4);
    QCOMPARE(island_step(folder / "raw/closure_errors.tif"), 2);

    the_case.set("stack.correct", {});
    run_to_end(the_case, folder / "out", test_device());
    FS_COMPARE_NEAR(island_step(folder / "out/20200101_20200104/unwrapped.tif"), 3.6, 1e-4);
    FS_COMPARE_NEAR(island_step(folder / "out/20200101_20200104/displacement.tif"), -3.6 * 0.056 / (4 * pi), 1e-6);
    QCOMPARE(island_step(folder / "out/closure_errors.tif"), 0);
    QCOMPARE(read_file(folder / "out/corrections.csv"), "pair,component,cycles added\n20200101_20200104,2,1\n");
  }

  void one_triplet_cannot_tell_which_pair_is_wrong() {
    const std::array<std::optional<Dates>, 4> dates{Dates{"1", "2"}, Dates{"3", "2"}, Dates{"1", "3"}, std::nullopt};
    const std::vector<Triplet> triplets = triplets_of(dates);
    QCOMPARE(triplets.size(), 1);
    QCOMPARE(triplets.front().signs, (std::array{1, -1, -1}));
    QVERIFY(find_corrections({{triplets.front(), {{{{1, 1, 1}, 0}, 900}, {{{2, 2, 2}, 1}, 100}}}}).empty());
  }

  void a_stopped_stack_resumes_to_the_same_files() {
    const ScratchFolder folder;
    const Case the_case = island_stack(folder);
    run_to_end(the_case, folder / "whole", test_device());
    {
      Log log;
      Job job(solver_type(), the_case, {folder / "parts", test_device()}, log, [](const std::string&) {});
      while (job.advance().time < 4) {
      }
      job.finish();
    }
    const auto written = last_write_time(folder / "parts/20200101_20200102/unwrapped.tif");
    QCOMPARE(run_to_end(the_case, folder / "parts", test_device(), Existing::resume).state, RunState::finished);
    QVERIFY(last_write_time(folder / "parts/20200101_20200102/unwrapped.tif") == written);
    QCOMPARE(differing_results(folder / "parts", folder / "whole"), "");
  }

  void a_stack_in_jobs_gives_the_same_files_and_a_frame_for_each_pair() {
    const ScratchFolder folder;
    const Case the_case = island_stack(folder);
    run_to_end(the_case, folder / "whole", test_device());
    const Batch batch = Batch::create(the_case, {.items_per_job = 3}, folder / "batch");
    QVERIFY(Queue(batch, {test_device(), test_device()}).wait(100));
    QCOMPARE(differing_results(folder / "batch/merged", folder / "whole"), "");
    QCOMPARE(count_saved_frames(folder / "batch/merged"), 8);
    const Frame corrected = SavedFrames(folder / "batch/merged", Device::cpu()).read(2);
    QCOMPARE(corrected.caption, "20200101_20200104, pair 3 of 8");
    const std::vector phase = corrected.find("unwrapped")->download();
    FS_COMPARE_NEAR(phase[extent.index({50, 230})] - phase[extent.index({50, 30})], 3.6, 1e-4);
  }

  void resuming_a_finished_stack_keeps_its_tables_and_mends_its_files() {
    const ScratchFolder folder;
    const Case the_case = island_stack(folder);
    run_to_end(the_case, folder / "out", test_device());
    const std::string triplets = read_file(folder / "out/triplets.csv");
    const std::string corrections = read_file(folder / "out/corrections.csv");
    const fs::path lost = folder / "out/20200102_20200104/displacement.tif";
    remove(lost);
    QCOMPARE(run_to_end(the_case, folder / "out", test_device(), Existing::resume).state, RunState::finished);
    QCOMPARE(read_file(folder / "out/triplets.csv"), triplets);
    QCOMPARE(read_file(folder / "out/corrections.csv"), corrections);
    FS_COMPARE_NEAR(island_step(folder / "out/20200101_20200104/unwrapped.tif"), 3.6, 1e-4);
    QVERIFY(exists(lost));
  }

  void a_changed_file_that_the_case_does_not_name_prevents_resuming() {
    const ScratchFolder folder;
    write_phase(folder / "i_ifg.tif", ramp);
    write_phase(folder / "q_ifg.tif", ramp);
    const Case the_case = unwrap_case(folder, "input.interferogram = 'i_ifg.tif'");
    run_to_end(the_case, folder / "out", test_device());
    QCOMPARE(run_to_end(the_case, folder / "out", test_device(), Existing::resume).state, RunState::finished);
    const Batch batch = Batch::create(the_case, {{{"displacement.wavelength", {0.05}}}}, folder / "batch");
    QVERIFY(Queue(batch, {test_device()}).wait(100));
    require_unchanged_input(batch);
    write_phase(folder / "q_ifg.tif", noise);
    FS_VERIFY_CONTAINS(error_of([&] { require_unchanged_input(batch); }), "q_ifg.tif has changed");
    FS_VERIFY_CONTAINS(run_to_end(the_case, folder / "out", test_device(), Existing::resume).failure.message,
                       "q_ifg.tif differs");
  }

  void a_wrong_later_pair_is_refused_before_earlier_results_are_touched() {
    const ScratchFolder folder;
    const Case the_case = island_stack(folder);
    run_to_end(the_case, folder / "out", test_device());
    replace_pair(folder, in_degrees);
    FS_VERIFY_CONTAINS(solver_type().previewer()->preview(the_case, test_device()).problems.at(0).message, "degrees");
    QVERIFY(run_to_end(the_case, folder / "out", test_device(), Existing::overwrite).bad_input);
    QCOMPARE(read_summary(folder / "out")["status"], Value("finished"));
    QVERIFY(exists(folder / "out/20200104_20200105/unwrapped.tif"));
  }

  void input_that_turns_out_wrong_later_is_bad_input() {
    const ScratchFolder folder;
    Log log;
    Job job(solver_type(), island_stack(folder), {folder / "out", test_device()}, log, [](const std::string&) {});
    replace_pair(folder, in_degrees);
    QVERIFY_THROWS_EXCEPTION(InputError, while (!job.advance().done){});
  }

  void warnings_name_a_later_pair_and_one_without_components() {
    const ScratchFolder folder;
    const Case the_case = island_stack(folder);
    replace_pair(folder, ramp);
    write_phase(folder / "20200104_20200105.tif", noise);
    run_to_end(the_case, folder / "out", test_device());
    FS_VERIFY_CONTAINS(warnings_of(folder / "out"), "20200102_20200104: The phase spans more than one cycle");
    FS_VERIFY_CONTAINS(warnings_of(folder / "out"), "20200104_20200105.tif lies in a component");
  }

  void a_reference_in_no_component_gives_no_displacement() {
    const ScratchFolder folder;
    write_phase(folder / "a.tif", [](int row, int column) { return (column < 170 ? ramp : noise)(row, column); });
    run_to_end(unwrap_case(folder,
                           "input.interferogram = 'a.tif'\n"
                           "displacement = { wavelength = 0.056, reference = [10.23, 44.95] }"),
               folder / "out", test_device());
    QVERIFY(exists(folder / "out/unwrapped.tif") && !exists(folder / "out/displacement.tif"));
    FS_VERIFY_CONTAINS(warnings_of(folder / "out"), "no pixel at its reference lies in a component");
  }

  void mintpy_gets_the_looks_a_platform_and_only_steps_that_can_run() {
    const ScratchFolder folder;
    Case the_case = island_stack(folder);
    the_case.set("input.looks_across", 3);
    the_case.set("input.looks_down", 2);
    run_to_end(the_case, folder / "out", test_device());
    for (const char* line : {"ALOOKS                  2\n", "RLOOKS                  3\n", "PLATFORM  "})
      FS_VERIFY_CONTAINS(read_file(folder / "out/20200101_20200102/unwrapped.tif.rsc"), line);
    FS_VERIFY_CONTAINS(read_file(folder / "out/mintpy.cfg"), "mintpy.troposphericDelay.method = no");
  }

  void several_files_open_as_one_stack() {
    const ScratchFolder folder;
    island_stack(folder);
    const Case the_case =
        case_for_data(std::vector{folder / "20200101_20200102.tif", folder / "20200102_20200103.tif"});
    QCOMPARE(read_settings(the_case).input.interferograms.size(), 2);
  }

  void the_reference_page_is_current() {
    QCOMPARE(read_file(source_folder() / "docs/unwrap-parameters.md"), reference_page(schema()));
  }
};

FS_SUITE(ProductsTest);

}  // namespace
}  // namespace fieldscope::test

#include "products_test.moc"

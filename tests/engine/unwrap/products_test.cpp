#include <fmt/format.h>

#include "engine/run/job.h"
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
  for (const auto& [first, second] : {std::pair{1, 2}, {2, 3}, {3, 4}, {4, 5}, {1, 3}, {2, 4}, {3, 5}, {1, 4}}) {
    write_phase(folder / fmt::format("2020010{}_2020010{}.tif", first, second), [&](int row, int column) {
      return column > 150 && column < 190 ? NAN
                                          : (second - first) * (0.02 * row + (column > 170 ? 1.2 : 0)) + 0.3 * first;
    });
  }
  return unwrap_case(folder, "input.interferogram = '2020*.tif'\ndisplacement.wavelength = 0.056");
}

float island_step(const fs::path& file) {
  const HostArray<float> values = values_of(file);
  return values[extent.index({50, 230})] - values[extent.index({50, 30})];
}

class ProductsTest : public QObject {
  Q_OBJECT

 private slots:
  void resultsKeepTheMapAndGiveMetresFromTheReference() {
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

    the_case.set("displacement.positive_phase", "towards");
    the_case.set("displacement.reference", {});
    run_to_end(the_case, folder / "out", test_device(), Existing::overwrite);
    FS_COMPARE_NEAR(values_of(folder / "out/displacement.tif")[220], 0.25 * (220 - 130) * 0.056 / (4 * pi), 1e-6);
  }

  void aStoredResultShowsWhatWasWritten() {
    const ScratchFolder folder;
    write_phase(folder / "a.tif", ramp);
    run_to_end(unwrap_case(folder, "input.interferogram = 'a.tif'"), folder / "out", test_device());
    const auto frame = open_result(folder / "out", test_device())->latest_frame();
    QCOMPARE(download(*frame->fields.at("unwrapped")), values_of(folder / "out/unwrapped.tif"));
    QCOMPARE(download(*frame->fields.at("components"))[500], 1);
    QVERIFY(!exists(folder / "out/displacement.tif"));
    QCOMPARE_LT(file_size(folder / "out/frames/last.fsa"), 5000);
  }

  void drawnMasksHideTheirPixels() {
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

  void faultsOfTheCaseAreRefusedBeforeAnythingIsWritten() {
    const ScratchFolder folder;
    write_phase(folder / "a.tif", [](int row, int column) { return column < 9 ? NAN : ramp(row, column); });
    write_file(
        folder / "huge.vrt",
        R"(<VRTDataset rasterXSize="90000" rasterYSize="90000"><VRTRasterBand dataType="CFloat32"/></VRTDataset>)");
    for (const auto& [lines, message] :
         {std::pair{"", "is required"},
          {"input.interferogram = 'huge.vrt'", "take more looks"},
          {"input.interferogram = 'a.tif'\nfaults = [{ trace = [[100, 20], [200, 50]] }]", "outside the scene"},
          {"input.interferogram = 'a.tif'\ndisplacement.reference = [10.003, 44.95]", "masked"},
          {"input.interferogram = 'a.tif'\nmasks = [{ region = { centre = [10, 45], radius = 1 } }]", "every pixel"}}) {
      const Case the_case = unwrap_case(folder, lines);
      FS_VERIFY_CONTAINS(solver_type().previewer()->preview(the_case, test_device()).problems.at(0).message, message);
      FS_VERIFY_CONTAINS(run_to_end(the_case, folder / "out", test_device()).failure.message, message);
      QVERIFY(!exists(folder / "out"));
    }
  }

  void closureCorrectsTheIslandOfOnePair() {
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

  void oneTripletCannotTellWhichPairIsWrong() {
    const std::array<std::optional<Dates>, 4> dates{Dates{"1", "2"}, Dates{"3", "2"}, Dates{"1", "3"}, std::nullopt};
    const std::vector<Triplet> triplets = triplets_of(dates);
    QCOMPARE(triplets.size(), 1);
    QCOMPARE(triplets.front().signs, (std::array{1, -1, -1}));
    QVERIFY(find_corrections({{triplets.front(), {{{{1, 1, 1}, 0}, 900}, {{{2, 2, 2}, 1}, 100}}}}).empty());
  }

  void aStoppedStackResumesToTheSameFiles() {
    const ScratchFolder folder;
    const Case the_case = island_stack(folder);
    run_to_end(the_case, folder / "whole", test_device());
    {
      Log log;
      Job job(solver_type(), the_case, {folder / "parts", test_device()}, log, [](const std::string&) {});
      while (job.advance().time < 3) {
      }
      job.finish();
    }
    const auto written = last_write_time(folder / "parts/20200101_20200102/unwrapped.tif");
    QCOMPARE(run_to_end(the_case, folder / "parts", test_device(), Existing::resume).state, RunState::finished);
    QVERIFY(last_write_time(folder / "parts/20200101_20200102/unwrapped.tif") == written);
    for (const char* name : {"20200101_20200104/unwrapped.tif", "20200104_20200105/displacement.tif",
                             "closure_errors.tif", "pairs.csv", "corrections.csv"})
      QCOMPARE(file_fingerprint(folder / "parts" / name), file_fingerprint(folder / "whole" / name));
  }

  void severalFilesOpenAsOneStack() {
    const ScratchFolder folder;
    island_stack(folder);
    const Case the_case =
        case_for_data(std::vector{folder / "20200101_20200102.tif", folder / "20200102_20200103.tif"});
    QCOMPARE(read_settings(the_case).input.interferograms.size(), 2);
  }

  void theReferencePageIsCurrent() {
    QCOMPARE(read_file(source_folder() / "docs/unwrap-parameters.md"), reference_page(schema()));
  }
};

FS_SUITE(ProductsTest);

}  // namespace
}  // namespace fieldscope::test

#include "products_test.moc"

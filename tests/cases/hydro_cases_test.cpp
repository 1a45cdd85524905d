#include <algorithm>
#include <cmath>

#include "engine/solvers.h"
#include "tests/support/monai_tank.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

void run_case(const char* name, const ScratchFolder& folder) {
  const RunStatus status = run_to_end(stored_case(name), folder.path(), test_device());
  QVERIFY2(status.state == RunState::finished, status.failure.message.c_str());
  FS_COMPARE_NEAR(read_summary(folder.path())["results"]["volume"]["relative_error"].number(), 0, 1e-12);
}

class HydroCasesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  void malpasset_matches_the_survey_the_scale_model_and_the_transformers() {
    const ScratchFolder folder;
    run_case("hydro-malpasset.toml", folder);
    const std::filesystem::path observed = shared_data("hydro/malpasset/observed.csv");
    for (const auto& [prefix, first, last] : {std::tuple{"P", 1, 17}, {"S", 6, 14}}) {
      double squares = 0;
      for (int number = first; number <= last; ++number) {
        const std::string name = prefix + std::to_string(number);
        squares +=
            std::pow(cell_of(folder / "gauge_peaks.csv", name, "max_level") - cell_of(observed, name, "max_level"), 2);
      }
      const double rms = std::sqrt(squares / (last - first + 1));
      qInfo("rms error at the %s points: %.2f m", prefix, rms);
      QCOMPARE_LE(rms, 3.8);
    }
    const auto arrival = [&](const char* name) { return cell_of(folder / "gauge_peaks.csv", name, "arrival_time"); };
    qInfo("A to B %.0f s, A to C %.0f s", arrival("B") - arrival("A"), arrival("C") - arrival("A"));
    FS_COMPARE_NEAR((arrival("B") - arrival("A")) / 1140, 1, 0.15);
    FS_COMPARE_NEAR((arrival("C") - arrival("A")) / 1320, 1, 0.15);
  }

  void monai_matches_the_tank() {
    FS_IS_LONG();
    const ScratchFolder folder;
    run_case("hydro-monai.toml", folder);
    compare_with_monai_tank(folder);
  }

  /// An ADCIRC mesh in degrees, with depths and an open boundary.
  void a_tide_enters_shinnecock_bay() {
    const Site site;
    Case the_case = site.with_case(R"(
time.end = 7200
initial.level = 0
boundaries = [{ name = "ocean", type = "level", level = [[0, 0], [7200, 0.3]], where = "marked", mark = "open-1" }]
gauges = [{ name = "ocean", position = [-72.48, 40.80] }, { name = "bay", position = [-72.50, 40.852] }])");
    the_case.set("input.terrain", shared_data("hydro/shinnecock/fort.14").string());
    const Preview preview = solver_for(the_case).previewer()->preview(the_case, test_device());
    const Mesh& mesh = *preview.source->scene()->mesh_of("bed");
    QCOMPARE(mesh.cells.size(), 5780U);
    FS_COMPARE_NEAR(std::ranges::min(mesh.heights), -57.56, 0.01);
    // Nodes 1 and 2 are 0.005485° and 0.018889° apart, at 41°, where a degree is 84,135 by 111,054 m.
    FS_COMPARE_NEAR(length(mesh.nodes[0] - mesh.nodes[1]), std::hypot(0.005485 * 84'135, 0.018889 * 111'054), 1);

    QVERIFY(run_to_end(the_case, site / "out", test_device()).state == RunState::finished);
    const double ocean = column(site / "out/gauges.csv", "ocean").back();
    const double bay = column(site / "out/gauges.csv", "bay").back();
    FS_COMPARE_NEAR(ocean, 0.3, 0.1);
    QVERIFY(bay > 0.05 && bay < ocean);
  }
};

FS_SUITE(HydroCasesTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_cases_test.moc"

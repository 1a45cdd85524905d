#include "engine/base/statistics.h"
#include "engine/io/table.h"
#include "engine/piv/calibration/openptv.h"
#include "engine/run/result_folder.h"
#include "engine/solvers.h"
#include "tests/support/experiments.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace piv;

std::vector<Point3> three_columns(const Table& table, std::size_t first) {
  std::vector<Point3> points(table.rows());
  for (int axis = 0; axis < 3; ++axis) {
    for (std::size_t row = 0; const double number : table.numbers(first + axis)) points[row++][axis] = number;
  }
  return points;
}

/// The cases of tests/cases on public data.
class PivCasesTest : public QObject {
  Q_OBJECT

  static RunState run(const char* name, const ScratchFolder& folder) {
    return run_to_end(stored_case(name), folder / "results", test_device()).state;
  }

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  void the_jet_agrees_with_its_tracked_particles() {
    const ScratchFolder folder;
    QCOMPARE(run("piv-jet.toml", folder), RunState::finished);
    const Table vectors(folder / "results/vectors.csv");
    const std::vector<Point3> places = three_columns(vectors, 0);
    const std::vector<Point3> velocities = three_columns(vectors, 3);
    const Table tracks(shared_data("piv/fluidimage_tomo/derived/displacements.txt"));
    const std::vector<Point3> starts = three_columns(tracks, 0);
    std::vector<double> errors;
    for (std::size_t i = 0; const Point3 shift : three_columns(tracks, 3)) {
      const Point3 middle = starts[i++] + shift * 0.5;
      const auto nearest = std::ranges::min_element(places, {}, [&](Point3 place) { return length(place - middle); });
      if (length(shift) > 0.05) errors.push_back(length(velocities[nearest - places.begin()] - shift));
    }
    qInfo("the median error is %.3f mm", median(errors));
    QCOMPARE(errors.size(), 278);
    QCOMPARE_LT(median(errors), 0.05);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (std::hypot(places[i].y, places[i].z) < 1) FS_COMPARE_NEAR(velocities[i].x, 0.27, 0.06);
    }
  }

  void openptv_cameras_project_as_openptv_does() {
    const Table check(shared_data("piv/openptv_cavity/derived/projection_check.txt"));
    QCOMPARE(check.rows(), 12);
    for (std::size_t i = 0; const Point3 place : three_columns(check, 1)) {
      const Camera camera = read_openptv(
          shared_data("piv/openptv_cavity/cal/cam" + std::string(check.text(i, 0)) + ".tif.ori"), {}, {1280, 1024});
      QCOMPARE_LT(length(camera(place) - Point{check.numbers(4)[i] - 0.5, check.numbers(5)[i] - 0.5}), 0.001);
      ++i;
    }
  }

  void refinement_finds_the_particles_of_the_cavity() {
    const ScratchFolder folder;
    QCOMPARE(run("piv-cavity.toml", folder), RunState::finished);
    const Value results = read_summary(folder / "results")["results"];
    const Value& before = results["refinement"]["before"];
    const Value& after = results["refinement"]["after"];
    const auto excess = [](const Value& check) {
      return check["matches"].number() - check["control_matches"].number();
    };
    qInfo("the excess of matches grows from %g to %g", excess(before), excess(after));
    QCOMPARE_GT(excess(after), 3 * std::max(excess(before), 100.0));
    QCOMPARE_LT(after["median_misfit"].number(), 0.75 * before["median_misfit"].number());
    // The volume takes in walls and dark parts. Unrelated images give under 0.05.
    QCOMPARE_GT(results["valid_share"].number(), 0.2);
    QVERIFY(exists(folder / "results/pairs/000003.vti"));
  }
};

FS_SUITE(PivCasesTest);

}  // namespace
}  // namespace fieldscope::test

#include "piv_cases_test.moc"

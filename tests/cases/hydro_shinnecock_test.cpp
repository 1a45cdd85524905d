#include <cmath>

#include "engine/base/angles.h"
#include "engine/hydro/tides/constants.h"
#include "engine/solvers.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

std::vector<TidalConstant> constants_at(const std::string& station, std::string_view only = {}) {
  return read_tide_table(shared_data("hydro/shinnecock/noaa_" + station + ".json"), Subset(only)).constants;
}

class HydroShinnecockTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  /// By `utide_tide` in tests/peers/utide_prediction.py.
  void a_month_of_the_ocean_tide_is_that_of_utide() {
    const std::vector millimetres{-82, 361, -164, -497, 607, -18, -319, 306, -162, -157};
    std::vector<double> times(millimetres.size());
    for (std::size_t i = 0; i < times.size(); ++i) times[i] = 283'000 * static_cast<double>(i);
    const std::vector levels = predict_tide(constants_at("8512354"), read_date("2024-03-01"), times);
    for (std::size_t i = 0; i < times.size(); ++i) FS_COMPARE_NEAR(1000 * levels[i], millimetres[i], 10);
  }

  void m2_in_the_bay_matches_the_stations() {
    const ScratchFolder folder;
    const RunStatus status = run_to_end(stored_case("hydro-shinnecock.toml"), folder.path(), test_device());
    QVERIFY2(status.state == RunState::finished, status.failure.message.c_str());
    FS_COMPARE_NEAR(read_summary(folder.path())["results"]["volume"]["relative_error"].number(), 0, 1e-12);

    // M2 is each gauge's first row.
    const auto modelled = [&](const char* station) {
      return lagging(cell_of(folder / "harmonics.csv", station, "amplitude"),
                     cell_of(folder / "harmonics.csv", station, "phase"));
    };
    const auto measured = [](const char* station) { return constants_at(station, "M2").at(0).amplitude; };
    double squares = 0;
    for (const char* station : {"8512451", "8512769"}) {
      const std::complex<double> ratio = modelled(station) / modelled("8512354");
      qInfo("%s: %.3f at %.1f°", station, std::abs(ratio), -std::arg(ratio) / degree);
      squares += std::norm(ratio - measured(station) / measured("8512354"));
    }
    qInfo("rms error of the ratios: %.3f", std::sqrt(squares / 2));
    QCOMPARE_LE(std::sqrt(squares / 2), 0.40);
  }
};

FS_SUITE(HydroShinnecockTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_shinnecock_test.moc"

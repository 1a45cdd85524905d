#include <cmath>

#include "engine/solvers.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// A case as it is, and with five layers.
class Twins : public ScratchFolder {
 public:
  explicit Twins(const char* name) {
    const Case flat = stored_case(name);
    run_to_end(flat, *this / "2d", test_device());
    run_to_end(changed(flat, {"layers.count=5"}), *this / "3d", test_device());
  }

  /// Of a column of gauge_peaks.csv, with layers against without.
  double rms_difference(const char* heading) const {
    const std::vector flat = column(*this / "2d/gauge_peaks.csv", heading);
    const std::vector layered = column(*this / "3d/gauge_peaks.csv", heading);
    double squares = 0;
    for (std::size_t gauge = 0; gauge < flat.size(); ++gauge) squares += std::pow(layered.at(gauge) - flat[gauge], 2);
    const double rms = std::sqrt(squares / static_cast<double>(flat.size()));
    qInfo("%s differs by %.3g", heading, rms);
    return rms;
  }
};

class HydroLayerCasesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  /// The peaks are about 4 cm high.
  void monai_has_the_same_wave_with_layers() {
    const Twins runs("hydro-monai-meshed.toml");
    QCOMPARE_LT(runs.rms_difference("max_level"), 0.002);
    QCOMPARE_LT(runs.rms_difference("arrival_time"), 0.1);
  }

  /// Either run is about 3 m from the survey.
  void malpasset_has_the_same_flood_with_layers() {
    if (!test_device().is_cuda()) QSKIP("takes minutes on a CPU");
    QCOMPARE_LT(Twins("hydro-malpasset.toml").rms_difference("max_level"), 1.5);
  }
};

FS_SUITE(HydroLayerCasesTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_layer_cases_test.moc"

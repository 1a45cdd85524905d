#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/solvers.h"
#include "tests/support/specimens.h"

namespace fieldscope::test {
namespace {

/// ASTM E647's compact specimen with W = 50 mm, whose pins are 10 mm long and carry 1 to 10 kN.
constexpr const char* compact_specimen = R"(
body = { space = "plane_stress", thickness = 0.01 }
solids = [{ min = [-0.0125, -0.03], max = [0.05, 0.03] }]
cracks = [{ line = [[-0.0125, 0], [0.0125, 0]] }]
materials = [{ young_modulus = 210e9, poisson_ratio = 0.3, fatigue = { paris_coefficient = 1e-11, paris_exponent = 3 } }]
loads = [{ name = "top", type = "force", y = 10000, where = "cylinder", centre = [0, 0.01375], radius = 0.004 },
         { name = "bottom", type = "force", y = -10000, where = "cylinder", centre = [0, -0.01375], radius = 0.004 }]
analysis = { type = "fatigue", ratio = 0.1, stop_length = 0.0435 }
)";

/// That standard's ΔK in MPa√m, for a crack this far past the pins.
double compact_intensity(double crack) {
  const double a = crack / 0.05;
  return 9e-3 / (0.01 * std::sqrt(0.05)) * (2 + a) / std::pow(1 - a, 1.5) *
         (0.886 + a * (4.64 + a * (-13.32 + a * (14.72 - 5.6 * a))));
}

class FractureFatigueTest : public QObject {
  Q_OBJECT

 private slots:
  void a_compact_specimen_follows_the_paris_law_data() {
    QTest::addColumn<double>("spacing");
    QTest::addColumn<double>("jump");
    for (const double spacing : {0.001, 0.0005}) {
      for (const double jump : {0.25, 0.05}) QTest::addRow("%g m, jump %g", spacing, jump) << spacing << jump;
    }
  }
  void a_compact_specimen_follows_the_paris_law() {
    QFETCH(double, spacing);
    QFETCH(double, jump);
    if (spacing < 0.001 || jump < 0.25) {
      FS_IS_LONG();
    }
    const Outcome specimen(changed(fracture_case(compact_specimen),
                                   {fmt::format("body.spacing={}", spacing), fmt::format("analysis.jump={}", jump)}));
    for (const double from : {0.015, 0.02, 0.025}) {
      const auto cycles_at = [&](double crack) { return specimen.when("crack_length", crack + 0.0125, "cycles"); };
      double expected = 0;
      for (int k = 0; k < 50; ++k) expected += 1e-4 / (1e-11 * std::pow(compact_intensity(from + (k + 0.5) * 1e-4), 3));
      const double ratio = expected / (cycles_at(from + 0.005) - cycles_at(from));
      qInfo("from %g m it grows %.2f times as fast as the law says", from, ratio);
      FS_COMPARE_NEAR(
          0.9e-6 * specimen.when("crack_length", from + 0.0125, "stress_intensity") / compact_intensity(from), 1, 0.06);
      FS_COMPARE_NEAR(std::log(ratio), 0, std::log(1.5));
    }
  }

  /// Smith, Watson and Topper's √(greatest stress × amplitude) is 200 MPa in each.
  void a_smooth_specimen_lasts_as_its_s_n_data_say_data() {
    QTest::addColumn<double>("ratio");
    QTest::addColumn<double>("stress");
    QTest::addColumn<double>("jitter");
    QTest::newRow("reversed") << -1.0 << 200e6 << 0.0;
    QTest::newRow("about a mean") << 0.5 << 400e6 << 0.0;
    QTest::newRow("off the lattice") << -1.0 << 200e6 << 0.15;
  }
  void a_smooth_specimen_lasts_as_its_s_n_data_say() {
    QFETCH(double, ratio);
    QFETCH(double, stress);
    QFETCH(double, jitter);
    const Outcome bar(changed(fracture_case(R"(
body = { space = "plane_stress", thickness = 1, spacing = 0.001 }
solids = [{ min = [0, 0], max = [0.08, 0.03] }]
materials = [{ young_modulus = 200e9, fatigue.sn_data = [[1e4, 400e6], [1e6, 200e6], [1e8, 100e6]] }]
no_fail = [{ min = [0, 0], max = [0.03, 1] }, { min = [0.05, 0], max = [1, 1] }]
loads = [{ name = "left", where = "x_min", x = 0 }, { name = "right", type = "traction", where = "x_max" }]
analysis = { type = "fatigue", stop_length = 0.003 }
)"),
                              {fmt::format("analysis.ratio={}", ratio), fmt::format("loads.right.x={}", stress),
                               fmt::format("body.jitter={}", jitter)}));
    qInfo("%.3g cycles", bar.figure("cycles_to_first_break").number());
    FS_COMPARE_NEAR(std::log(bar.figure("cycles_to_first_break").number() / 1e6), 0, std::log(jitter == 0 ? 1.25 : 2));
  }

  void a_crack_that_is_pressed_shut_does_not_grow() {
    const Outcome specimen(changed(fracture_case(compact_specimen), {"body.spacing=0.001", "loads.top.y=-10000",
                                                                     "loads.bottom.y=10000", "analysis.cycles=1e8"}));
    QCOMPARE(specimen.last("broken_bonds"), specimen.history("broken_bonds").front());
    QCOMPARE(specimen.last("stress_intensity"), 0);
  }

  void in_the_rail_a_crack_starts_at_the_hole() {
    FS_IS_LONG();
    const ScratchFolder folder;
    const Outcome rail(changed(create_example("fracture-rail", folder.path()), {"analysis.stop_length=0.0005"}));
    const Value::List& origin = rail.figure("crack_origin").list();
    const double from_centre = length(Point3{origin[0].number(), origin[1].number() + 0.006, origin[2].number()});
    qInfo("%.3g cycles, %.2g m from the hole's centre", rail.figure("cycles").number(), from_centre);
    QCOMPARE_LT(from_centre, 0.003 + 0.001);
  }
};

FS_SUITE(FractureFatigueTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_fatigue_test.moc"

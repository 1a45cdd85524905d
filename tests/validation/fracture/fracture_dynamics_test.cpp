#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/solvers.h"
#include "tests/support/specimens.h"

namespace fieldscope::test {
namespace {

double spread_of(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  return most - least;
}

/// Of the line that fits the damage from 5 to 40 mm off the tip of a notch, to the notch's direction, in degrees.
double crack_angle(const Outcome& plate, double side) {
  Point sum;
  Point moments;
  double count = 0;
  for (const Point3 place : plate.damaged(0.3)) {
    const Point way{side * place.x - 0.0255, 0.05 - place.y};
    if (way.x < 0.005 || length(way) > 0.04) continue;
    sum = sum + way;
    moments = moments + way * way.x;
    ++count;
  }
  moments = moments - sum * (sum.x / count);
  return std::atan2(moments.x, moments.y) * 180 / std::numbers::pi;
}

class FractureDynamicsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_pulse_runs_at_the_bar_speed_data() {
    QTest::addColumn<double>("poisson");
    QTest::addColumn<QString>("precision");
    QTest::newRow("bond-based") << 0.25 << "double";
    QTest::newRow("state-based") << 0.35 << "double";
    QTest::newRow("single") << 0.25 << "single";
  }
  /// The pulse is 14 widths long, and its strain only 1e-6.
  void a_pulse_runs_at_the_bar_speed() {
    QFETCH(double, poisson);
    QFETCH(QString, precision);
    const Outcome bar(changed(
        fracture_case(R"(
body.spacing = 0.001
solids = [{ min = [0, 0, 0], max = [0.3, 0.007, 0.007] }]
materials = [{ young_modulus = 200e9, density = 8000 }]
loads = [{ name = "end", type = "velocity", where = "x_min", x = [[0, 0], [10e-6, 0.005], [20e-6, 0]] }]
probes = [{ name = "near", position = [0.05, 0.0035, 0.0035] }, { name = "far", position = [0.2, 0.0035, 0.0035] }]
analysis.end = 55e-6
output.rows = 100
)"),
        {fmt::format("materials[0].poisson_ratio={}", poisson), "analysis.precision=" + precision.toStdString()}));
    const double speed = 0.15 / (bar.when("far_x", 2.5e-8, "time") - bar.when("near_x", 2.5e-8, "time"));
    qInfo("%+.2f%%, energy to %.1e", speed / 50 - 100, bar.figure("energy_error").number());
    FS_COMPARE_NEAR(speed, 5000, 100);
    QCOMPARE_LT(bar.figure("energy_error").number(), 0.01);
  }

  void equal_bars_exchange_their_velocities() {
    const Outcome bars(fracture_case(R"(
body = { space = "plane_stress", thickness = 1, spacing = 0.001 }
solids = [{ min = [0, 0], max = [0.2, 0.01] }, { min = [0.201, 0], max = [0.401, 0.01] }]
materials = [{ young_modulus = 200e9, density = 8000 }]
loads = [{ name = "throw", type = "initial_velocity", where = "box", min = [0, 0], max = [0.2, 0.01], x = 10 }]
analysis.end = 250e-6
)"));
    double struck = 0;
    for (std::size_t i = 0; const double speed : bars.field("speed"))
      struck += bars.position(i++).x > 0.2 ? speed / 2000 : 0;
    FS_COMPARE_NEAR(struck, 10, 0.3);
    FS_COMPARE_NEAR(bars.history("momentum_x").front(), 160, 1e-6);
    QCOMPARE_LT(spread_of(bars.history("momentum_x")), 1e-6);
    QCOMPARE_LT(bars.figure("energy_error").number(), 0.01);
  }

  void a_shattering_impact_keeps_momentum_and_energy() {
    const ScratchFolder folder;
    const Outcome disc(changed(create_example("fracture-disc-impact", folder.path()),
                               {"solids[0].radius=0.012", "analysis.end=60e-6"}));
    qInfo("energy to %.1e, momentum to %.1e", disc.figure("energy_error").number(),
          spread_of(disc.history("momentum_y")) / 0.4);
    QCOMPARE_GT(disc.last("ball_velocity_y"), -95);
    QCOMPARE_GT(disc.figure("broken_bonds").number(), 1e4);
    FS_COMPARE_NEAR(disc.last("momentum_y"), -0.4, 1e-9);
    QCOMPARE_LT(spread_of(disc.history("momentum_x")), 1e-12);
    QCOMPARE_LT(disc.figure("energy_error").number(), 0.01);
  }

  void kalthoff_and_winkler_s_cracks_leave_at_63_to_73_degrees() {
    const ScratchFolder folder;
    const Outcome plate(create_example("fracture-kalthoff-winkler", folder.path()));
    qInfo("%.1f° and %.1f°, energy to %.1e", crack_angle(plate, -1), crack_angle(plate, 1),
          plate.figure("energy_error").number());
    FS_COMPARE_NEAR(crack_angle(plate, -1), 68, 5);
    FS_COMPARE_NEAR(crack_angle(plate, 1), 68, 5);
    QCOMPARE_LT(plate.figure("energy_error").number(), 0.01);
    FS_COMPARE_NEAR(plate.last("momentum_y"), -1.57 * 32, 1e-6);
  }

  void a_crack_in_glass_branches_below_the_rayleigh_speed() {
    const ScratchFolder folder;
    const Outcome glass(changed(create_example("fracture-glass-branching", folder.path()), {"body.spacing=0.00025"}));
    double fastest = 0;
    for (int from = 52; from <= 85; ++from) {
      const auto reached = [&](int millimetres) { return glass.when("crack_length", millimetres * 1e-3, "time"); };
      fastest = std::fmax(fastest, 0.005 / (reached(from + 5) - reached(from)));
    }
    const double rayleigh = 0.919 * std::sqrt(72e9 / (2 * (1 + 1.0 / 3)) / 2440);
    qInfo("%.0f m/s at most, of %.0f; energy to %.1e", fastest, rayleigh, glass.figure("energy_error").number());
    QCOMPARE_GT(fastest, 1000);
    QCOMPARE_LT(fastest, rayleigh);
    QCOMPARE_LT(glass.figure("energy_error").number(), 0.01);

    const std::vector cracked = glass.damaged(0.3);
    const auto is_cut = [&](double x, double low, double high) {
      return std::ranges::any_of(cracked,
                                 [&](Point3 p) { return std::abs(p.x - x) < 5e-4 && p.y > low && p.y < high; });
    };
    QVERIFY(is_cut(0.085, 0.002, 0.018) && is_cut(0.085, -0.018, -0.002));
    QVERIFY(!is_cut(0.052, 0.002, 0.018) && !is_cut(0.052, -0.018, -0.002));
  }
};

FS_SUITE(FractureDynamicsTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_dynamics_test.moc"

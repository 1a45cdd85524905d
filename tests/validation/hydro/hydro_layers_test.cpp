#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "engine/hydro/layers/seawater.h"
#include "tests/support/flows.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;
using Complex = std::complex<double>;
constexpr int salt_field = 2;

Model basin(Point size, int columns, int rows, double depth, Cells cells = Cells::triangles) {
  return filled_model(rough_mesh({{0, 0}, size}, columns, rows, cells, [&](Point) { return -depth; }),
                      [](Point) { return 0; });
}

/// A flow with layers, stepped to the end of the round that holds `time`.
struct Outcome {
  const Model& model;
  std::unique_ptr<ShallowWater> flow;

  Outcome(const Model& the_model, double time)
      : model(the_model), flow(ShallowWater::create(Executor(test_device()), model)) {
    flow_until(*flow, time);
  }

  /// From the bed up.
  std::vector<double> profile(int field, Point at) const {
    const std::vector values = flow->layers()->values(field);
    std::vector<double> column;
    for (std::size_t i = nearest_cell(*model.mesh, at).cell; i < values.size(); i += model.bed.size())
      column.push_back(values[i]);
    return column;
  }

  double fastest() const {
    const std::vector u = flow->layers()->values(0);
    const std::vector v = flow->layers()->values(1);
    double speed = 0;
    for (std::size_t i = 0; i < u.size(); ++i) speed = std::max(speed, std::hypot(u[i], v[i]));
    return speed;
  }

  /// The largest error of the layers' velocities, over the greatest speed. `exact` is of the height over the depth.
  template <class Exact>
  double profile_error(Point at, const Exact& exact) const {
    const std::vector u = profile(0, at);
    const std::vector v = profile(1, at);
    double error = 0;
    double greatest = 0;
    for (std::size_t layer = 0; layer < u.size(); ++layer) {
      const std::complex<double> expected = exact((static_cast<double>(layer) + 0.5) / static_cast<double>(u.size()));
      error = std::max(error, std::abs(std::complex(u[layer], v[layer]) - expected));
      greatest = std::max(greatest, std::abs(expected));
    }
    qInfo("largest error: %.2f%% of the greatest speed", 100 * error / greatest);
    return error / greatest;
  }
};

void set_linear_drag(Model& model, double viscosity, double drag) {
  model.layering.mixing = VerticalMixing::constant;
  model.layering.viscosity = viscosity;
  model.drag_law = DragLaw::linear;
  std::ranges::fill(model.roughness, drag);
}

double buoyancy_per_salinity(double salinity) {
  return gravity * (density_anomaly(salinity + 0.5, 15.0) - density_anomaly(salinity - 0.5, 15.0)) / 1025;
}

class HydroLayersTest : public QObject {
  Q_OBJECT

 private slots:
  /// UNESCO's own check values.
  void seawater_has_its_density() {
    FS_COMPARE_NEAR(density_anomaly(0.0, 5.0), -0.03325, 1e-5);
    FS_COMPARE_NEAR(density_anomaly(35.0, 5.0), 27.67547, 1e-5);
    FS_COMPARE_NEAR(density_anomaly(35.0, 25.0), 23.34306, 1e-5);
  }

  /// u = a + b σ + c σ², with the wind's stress above, the bed's slip below, and no net flow.
  void the_wind_drives_a_return_flow_in_a_basin() {
    constexpr double depth = 10;
    constexpr double viscosity = 0.01;
    constexpr double stress = 1e-4;
    constexpr double slip = 0.01;
    Model model = basin({5000, 1000}, 20, 4, depth);
    add_layers(model, 20);
    set_linear_drag(model, viscosity, slip / depth);
    add_wind(model, stress);
    const double shear = stress * depth / viscosity;
    const double b_over_a = slip * depth / viscosity;
    const double a = -shear / (6 + 2 * b_over_a);
    const auto exact = [&](double s) { return a + a * b_over_a * s + (shear - a * b_over_a) / 2 * s * s; };
    QCOMPARE_LT(Outcome(model, 30'000).profile_error({2500, 500}, exact), 0.02);
  }

  /// ν w'' = i f w + G for w = u + i v. In a closed basin the slope G cancels the net flow.
  void the_wind_drives_an_ekman_spiral() {
    constexpr double depth = 50;
    constexpr double viscosity = 0.02;
    constexpr double stress = 1e-4;
    constexpr double slip = 0.01;
    constexpr double coriolis = 1e-4;
    Model model = basin({200'000, 200'000}, 10, 10, depth);
    add_layers(model, 40);
    set_linear_drag(model, viscosity, slip / depth);
    add_wind(model, stress);
    model.coriolis.assign(model.bed.size(), coriolis);
    model.ramp = 60'000;
    // w = A cosh λσ + B sinh λσ + C
    const Complex lambda = std::sqrt(Complex(0, coriolis / viscosity)) * depth;
    const Complex sine = std::sinh(lambda);
    const Complex cosine = std::cosh(lambda);
    const Complex a_over_b = (viscosity / (slip * depth) * lambda * lambda + cosine - 1.0) / (lambda - sine);
    const Complex b = stress * depth / viscosity / lambda / (a_over_b * sine + cosine);
    const Complex c = -b * (a_over_b * sine + cosine - 1.0) / lambda;
    const auto exact = [&](double s) { return b * (a_over_b * std::cosh(lambda * s) + std::sinh(lambda * s)) + c; };
    QCOMPARE_LT(Outcome(model, 400'000).profile_error({100'000, 100'000}, exact), 0.02);
  }

  void a_river_has_its_normal_depth_and_a_logarithmic_profile_data() {
    QTest::addColumn<int>("mixing");
    QTest::addColumn<double>("tolerance");
    QTest::newRow("parabolic") << static_cast<int>(VerticalMixing::parabolic) << 0.02;
    // It mixes less than the parabola, so its profile is about a fifth steeper.
    QTest::newRow("k-epsilon") << static_cast<int>(VerticalMixing::k_epsilon) << 0.08;
  }
  void a_river_has_its_normal_depth_and_a_logarithmic_profile() {
    QFETCH(int, mixing);
    QFETCH(double, tolerance);
    constexpr double slope = 2e-4;
    constexpr double depth = 4;
    const double speed = std::pow(depth, 2.0 / 3) * std::sqrt(slope) / 0.025;
    const auto bed = [](Point p) { return slope * (20'000 - p.x); };
    Model model = filled_model(rough_mesh({{0, 0}, {20'000, 1000}}, 40, 2, Cells::quadrilaterals, bed),
                               [&](Point p) { return bed(p) + depth; });
    std::ranges::fill(model.roughness, 0.025);
    add_boundary(model, 0, BoundaryType::discharge, {{0, speed * depth * 1000}});
    add_boundary(model, 20'000, BoundaryType::level, {{0, depth}});
    add_layers(model, 20);
    model.layering.mixing = static_cast<VerticalMixing>(mixing);
    const Outcome river(model, 40'000);
    const double found = river.flow->state(40'000).depth[nearest_cell(*model.mesh, {5000, 250}).cell];
    qInfo("depth %.3f m", found);
    FS_COMPARE_NEAR(found / depth, 1, 0.01);
    const double friction_velocity = std::sqrt(gravity * depth * slope);
    QCOMPARE_LT(river.profile_error({10'000, 250},
                                    [&](double s) { return speed + friction_velocity / 0.4 * (1 + std::log(s)); }),
                tolerance);
  }

  void a_lock_exchange_front_has_benjamins_speed_data() { add_cell_rows(); }
  void a_lock_exchange_front_has_benjamins_speed() {
    constexpr double depth = 20;
    constexpr double time = 40'000;
    Model model = basin({64'000, 1000}, 128, 2, depth, fetch_cells());
    add_layers(model, 20);
    model.layering.mixing = VerticalMixing::constant;
    model.layering.viscosity = 1e-4;
    model.viscosity.constant = 10;
    add_tracer(model, Tracer::Role::salinity, {{{0, 35}}, {{0, 28.5}}}, [](Point p) { return p.x > 32'000; });
    const Outcome exchange(model, time);
    const std::vector salinity = exchange.flow->layers()->values(salt_field);
    double front = 0;
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
      if (salinity[cell] > 31.75) front = std::max(front, centroid(model, cell).x - 32'000);
    }
    const double ratio = front / time / (0.5 * std::sqrt(6.5 * buoyancy_per_salinity(31.75) * depth));
    qInfo("front speed over theory: %.3f", ratio);
    FS_COMPARE_NEAR(ratio, 1, 0.1);
    QCOMPARE_GE(std::ranges::min(salinity), 28.5 - 1e-9);
    QCOMPARE_LE(std::ranges::max(salinity), 35 + 1e-9);
  }

  /// Kato and Phillips. The basin is so wide that no wave from its walls reaches the middle.
  void the_wind_deepens_a_mixed_layer() {
    constexpr double depth = 50;
    constexpr double frequency = 0.01;
    constexpr int layers = 100;
    Model model = basin({1e7, 1e7}, 7, 7, depth, Cells::quadrilaterals);
    add_layers(model, layers);
    add_wind(model, 1e-4);
    const double range = frequency * frequency * depth / buoyancy_per_salinity(35);
    add_tracer(model, Tracer::Role::salinity, {{{0, 35 - range / 2}, {depth, 35 + range / 2}}});
    for (const double hours : {10, 30}) {
      const std::vector salinity = Outcome(model, hours * 3600).profile(salt_field, {5e6, 5e6});
      int steepest = 1;
      for (int level = 1; level < layers; ++level) {
        if (salinity[level - 1] - salinity[level] > salinity[steepest - 1] - salinity[steepest]) steepest = level;
      }
      const double ratio = depth * (layers - steepest) / layers / (1.05 * 0.01 * std::sqrt(hours * 3600 / frequency));
      qInfo("mixed layer over theory after %.0f h: %.3f", hours, ratio);
      FS_COMPARE_NEAR(ratio, 1, 0.1);
    }
  }

  void a_salt_lake_with_islands_stays_at_rest_data() { add_cell_rows(); }
  void a_salt_lake_with_islands_stays_at_rest() {
    Model model = tidal_beach(fetch_cells());
    model.boundaries.clear();
    add_layers(model, 6);
    add_tracer(model, Tracer::Role::salinity, {{{0, 20}}});
    QCOMPARE_LT(Outcome(model, 500).fastest(), 1e-11);
  }

  void volume_and_salt_are_conserved_through_wetting_and_drying_data() { add_cell_rows(); }
  void volume_and_salt_are_conserved_through_wetting_and_drying() {
    for (const auto& [base, time] :
         {std::pair{tidal_beach(fetch_cells()), 1500.0}, {rough_dam_break(fetch_cells()), 30.0}}) {
      const Model model = with_salt_and_dye(base);
      const Outcome start(model, 0);
      const Outcome end(model, time);
      const double now = end.flow->clock().time;
      double inflow = 0;
      for (const BoundaryFlow& boundary : end.flow->boundary_flows(now)) inflow += boundary.volume;
      FS_COMPARE_NEAR((end.flow->volume(now) - inflow) / start.flow->volume(0), 1, 1e-12);
      const TracerBudget salt = end.flow->layers()->budgets().front();
      const double error = (salt.content - salt.inflow) / start.flow->layers()->budgets().front().content - 1;
      const auto [freshest, saltiest] = std::ranges::minmax(end.flow->layers()->values(salt_field));
      const auto [least, most] = std::ranges::minmax(end.flow->layers()->values(salt_field + 1));
      qInfo("salt: error %.1e, from %.6f to %.6f; fastest %.2f m/s", error, freshest, saltiest, end.fastest());
      FS_COMPARE_NEAR(error, 0, 1e-12);
      QVERIFY(freshest > 5 - 1e-9 && saltiest < 35 + 1e-9);
      QCOMPARE(most - least, 0.0);
    }
  }

  void a_stratified_sea_over_a_seamount_hardly_moves() {
    Model model = seamount(40);
    add_layers(model, 20);
    model.layering.mixing = VerticalMixing::constant;
    model.layering.diffusivity = 0;
    model.viscosity.constant = 100;
    model.coriolis.assign(model.bed.size(), 1e-4);
    model.numerics.longest_step = 600;
    Series profile;
    for (int depth = 0; depth <= 5000; ++depth) profile.push_back({1.0 * depth, 35 - 3.9 * std::exp(-depth / 1000.0)});
    add_tracer(model, Tracer::Role::salinity, {profile});
    const double speed = Outcome(model, 86'400).fastest();
    qInfo("spurious current after a day: %.1f mm/s", 1000 * speed);
    QCOMPARE_LT(speed, 0.1);
  }
};

FS_SUITE(HydroLayersTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_layers_test.moc"

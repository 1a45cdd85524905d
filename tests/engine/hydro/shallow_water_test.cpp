#include <algorithm>
#include <cmath>

#include "engine/hydro/method/friction.h"
#include "engine/hydro/method/predictor.h"
#include "engine/hydro/method/tiling.h"
#include "tests/support/flows.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

class ShallowWaterTest : public QObject {
  Q_OBJECT

 private slots:
  void volume_is_conserved_through_wetting_and_drying_data() { add_cell_rows(); }
  void volume_is_conserved_through_wetting_and_drying() {
    Model model = rough_dam_break(fetch_cells());
    model.boundaries.clear();
    const auto flow = ShallowWater::create(Executor(test_device()), model);
    const double initial = flow->volume(0);
    for (const double time : {3.0, 10.0, 60.0}) {
      QCOMPARE_GE(std::ranges::min(flow_until(*flow, time).depth), 0.0);
      FS_COMPARE_NEAR(flow->volume(time) / initial, 1, 1e-12);
    }
  }

  void the_budget_accounts_for_every_boundary() {
    const Model model = rough_dam_break(Cells::mixed);
    const auto flow = ShallowWater::create(Executor(test_device()), model);
    const double initial = flow->volume(0);
    flow_until(*flow, 40);
    const std::vector flows = flow->boundary_flows(40);
    FS_COMPARE_NEAR(flows[0].volume, 40.0 * 100 / 2, 0.01);  // under a ramp to 100 m³/s
    QCOMPARE_LT(flows[1].volume, -100.0);
    FS_COMPARE_NEAR((flow->volume(40) - flows[0].volume - flows[1].volume) / initial, 1, 1e-12);
  }

  /// Without friction no water can be faster than a fall from the reservoir's level, or than a dam-break front.
  void thin_films_on_rough_ground_stay_slow_data() { add_cell_rows(); }
  void thin_films_on_rough_ground_stay_slow() {
    Model model = rough_dam_break(fetch_cells());
    model.boundaries.clear();
    std::ranges::fill(model.roughness, 0);
    const double fall = 9 - std::ranges::min(model.bed);
    const auto flow = ShallowWater::create(Executor(test_device()), model);
    double fastest = 0;
    for (int time = 1; time <= 60; ++time) {
      const FlowState state = flow_until(*flow, time);
      for (std::size_t cell = 0; cell < state.depth.size(); ++cell) {
        if (state.depth[cell] > 0) fastest = std::max(fastest, length(state.discharge[cell]) / state.depth[cell]);
      }
    }
    qInfo("fastest water: %.1f m/s, in %ld steps", fastest, flow->clock().step);
    QCOMPARE_LT(fastest, 2 * std::sqrt(9.81 * fall));
  }

  void the_strongest_mixing_is_stable_at_the_longest_step_data() { add_cell_rows(); }
  void the_strongest_mixing_is_stable_at_the_longest_step() {
    Model model = filled_model(rough_mesh({{0, 0}, {30, 30}}, 30, 30, fetch_cells()), [](Point) { return 50; });
    std::ranges::fill(model.roughness, 1e-6);
    model.viscosity.mixing_length = 5;
    model.numerics.cfl = 1;
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
      model.initial.discharge[cell] = Point{std::sin(cell * cell), std::cos(7 * cell)} * 50;
    QCOMPARE_LT(largest_discharge(simulate(model, test_device(), 10)), 5.0);
  }

  void the_flow_does_not_depend_on_how_steps_are_batched() {
    const Model model = rough_dam_break(Cells::triangles);
    const auto stopping = ShallowWater::create(Executor(test_device()), model);
    for (int tick = 1; tick < 70; ++tick) flow_until(*stopping, tick / 7.0);
    const FlowState direct = simulate(model, test_device(), 10);
    QVERIFY(flow_until(*stopping, 10).depth == direct.depth);
    QVERIFY(stopping->state(10).discharge == direct.discharge);
  }

  void a_flow_that_blows_up_names_the_place() {
    Model model = rough_dam_break(Cells::triangles);
    model.initial.discharge[2] = {NAN, 0};
    FS_VERIFY_CONTAINS(error_of<RunError>([&] { simulate(model, test_device(), 1); }), "unstable at t = 0 s in cell 3");
  }

  /// q' = a - k q² from rest has the solution √(a/k) tanh(√(ak) t).
  void friction_is_second_order() {
    const auto error = [](int steps) {
      Point discharge;
      for (int i = 0; i < steps; ++i)
        discharge = with_friction<double>(discharge, Point{3, -4} * (1.0 / steps), 1, {0.4, 0}, 1.0 / steps);
      return std::abs(length(discharge) - std::sqrt(5 / 0.4) * std::tanh(std::sqrt(5 * 0.4)));
    };
    QCOMPARE_GT(error(20) / error(40), 3.6);
  }

  void friction_never_reverses_the_flow() {
    for (const double depth : {1e-9, 1e-5, 0.01, 1.0}) {
      for (const double dt : {1e-3, 1.0, 1e3}) {
        const Point after =
            with_friction<double>(Point{20, -10} * depth, {}, depth, drag_of(DragLaw::manning, 10.0, depth), dt);
        QVERIFY(after.x > 0 && after.x < 20 * depth && after.y < 0);
      }
    }
  }

  void the_limiter_is_van_albadas_on_a_line() {
    const Gradients<double, 4> gradient({{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}});
    const double a = 3;
    const double b = 0.5;
    FS_COMPARE_NEAR(gradient({a, 0, -b, 0}).x, (a * a * b + a * b * b) / (a * a + b * b), 1e-15);
    QCOMPARE(gradient({a, 0, b, 0}).x, 0.0);
  }

  void linear_data_is_not_limited_on_a_skewed_cell() {
    const std::array<Point, 3> offsets{{{1.3, 0.2}, {-0.2, 0.4}, {-0.6, -0.9}}};
    const Point slope{2, -7};
    const Point found =
        Gradients<double, 3>(offsets)({dot(slope, offsets[0]), dot(slope, offsets[1]), dot(slope, offsets[2])});
    QCOMPARE_LT(length(found - slope), 1e-13);
  }

  /// A slope towards the bank would feed on any dip beside the cell, and drive a jet.
  void a_film_on_a_bank_does_not_tilt_the_water_below() {
    const CellShape<double, 4> square{.corners = {{{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}}},
                                      .neighbours = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}};
    const Water<double> pool{0, 0.6};
    const Slopes slopes = limited_slopes<double, 4>(pool, {{{0.5, 1e-4}, pool, {-0.05, 0.55}, pool}}, square, 1e-5);
    FS_COMPARE_NEAR(slopes.level.x, 0, 2e-4);
  }

  void cells_are_numbered_along_a_continuous_curve() {
    const Mesh mesh = grid_mesh({{0, 0}, {32, 32}}, 32, 32, false);
    const Tiling tiling(mesh, find_neighbours(mesh), 4);
    for (std::int32_t cell = 1; cell < 32 * 32; ++cell)
      QCOMPARE(std::ranges::count(tiling.neighbours[cell], cell - 1), 1);
  }
};

FS_SUITE(ShallowWaterTest);

}  // namespace
}  // namespace fieldscope::test

#include "shallow_water_test.moc"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "engine/base/space.h"
#include "tests/support/flows.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;
using Complex = std::complex<double>;
using std::numbers::pi;

/// Lynch and Gray's harbour: a quarter of a ring, with a depth that grows as r² and a linear drag.
struct Annulus {
  static constexpr double inner = 60'960;
  static constexpr double outer = 152'400;
  static constexpr double inner_depth = 3.048;
  static constexpr double drag = 1e-4;
  static constexpr double period = 44'712;
  static constexpr double amplitude = 1e-5;  // so small that the equations are linear

  const Complex frequency{0, 2 * pi / period};
  const Complex spread = std::sqrt(1.0 + frequency * (frequency + drag) * (inner * inner / (gravity * inner_depth)));

  Complex shape(double r) const {
    return (spread + 1.0) * std::pow(r / inner, spread - 1.0) + (spread - 1.0) * std::pow(r / inner, -spread - 1.0);
  }
  Complex level(double r) const { return amplitude * shape(r) / shape(outer); }
  Complex velocity(double r) const { return -gravity * (level(r + 0.5) - level(r - 0.5)) / (frequency + drag); }

  /// The mean error of the level after two and a quarter periods, over the amplitude.
  double error(int rings, Cells cells, bool local_steps) const {
    Mesh mesh = rough_mesh({{inner, 0}, {outer, pi / 2}}, rings, rings * 3 / 2, cells,
                           [](Point p) { return -inner_depth * std::pow(p.x / inner, 2); });
    Model polar = filled_model(mesh, [](Point) { return 0; });
    add_boundary(polar, outer, BoundaryType::level, {{0, 0}});
    for (Point& p : mesh.nodes) p = Point{std::cos(p.y), std::sin(p.y)} * p.x;
    Model model = filled_model(std::move(mesh), [&](Point p) { return level(length(p)).real(); });
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
      const Point p = centroid(model, cell);
      model.initial.discharge[cell] = p * (velocity(length(p)).real() * model.initial.depth[cell] / length(p));
    }
    model.boundaries = polar.boundaries;
    add_tide(model, period, amplitude);
    model.drag_law = DragLaw::linear;
    std::ranges::fill(model.roughness, drag);
    model.numerics.longest_step = period;
    model.numerics.local_steps = local_steps;

    const FlowState state = simulate(model, test_device(), 2.25 * period);
    double sum = 0;
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
      sum += std::abs(model.bed[cell] + state.depth[cell] + level(length(centroid(model, cell))).imag());
    return sum / static_cast<double>(model.bed.size()) / amplitude;
  }
};

/// 10 m deep, and `columns` cells of 250 m long.
Model flat_channel(int columns, int rows = 4) {
  return filled_model(
      rough_mesh({{0, 0}, {250.0 * columns, 250.0 * rows}}, columns, rows, Cells::triangles, [](Point) { return -10; }),
      [](Point) { return 0; });
}

std::int32_t cell_at(const Model& model, Point point) { return nearest_cell(*model.mesh, point).cell; }

/// The slope of the plane that best fits the level within 4 km of `middle`.
Point level_slope(const Model& model, const FlowState& state, Point middle) {
  std::vector<Point3> samples;
  Point3 mean;
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
    const Point p = centroid(model, cell);
    if (std::abs(p.x - middle.x) < 4000)
      mean = mean + samples.emplace_back(p.x, p.y, model.bed[cell] + state.depth[cell]);
  }
  Point3 with_x;
  Point3 with_y;
  for (const Point3 sample : samples) {
    const Point3 offset = sample - mean * (1.0 / static_cast<double>(samples.size()));
    with_x = with_x + offset * offset.x;
    with_y = with_y + offset * offset.y;
  }
  return Point{with_x.z * with_y.y - with_y.z * with_x.y, with_y.z * with_x.x - with_x.z * with_x.y} *
         (1 / (with_x.x * with_y.y - with_x.y * with_x.y));
}

class HydroCoastTest : public QObject {
  Q_OBJECT

 private slots:
  void the_quarter_annulus_is_second_order_data() { add_cell_rows(); }
  void the_quarter_annulus_is_second_order() {
    for (const bool local_steps : {false, true}) {
      const double coarse = Annulus().error(12, fetch_cells(), local_steps);
      const double fine = Annulus().error(48, fetch_cells(), local_steps);
      qInfo("%s steps: error %.2e on 12 rings, %.2e on 48, order %.2f", local_steps ? "local" : "even", coarse, fine,
            std::log2(coarse / fine) / 2);
      QCOMPARE_GT(std::log2(coarse / fine) / 2, 1.8);
    }
  }

  /// With the level and the current of a wave given outside, that wave comes in whole and leaves at the far end.
  void a_tide_passes_between_flather_boundaries() {
    constexpr double period = 1500;
    const double celerity = std::sqrt(gravity * 10);
    Model model = flat_channel(80);
    add_boundary(model, 20'000, BoundaryType::flather, {{0, 0}});
    add_boundary(model, 0, BoundaryType::flather, {{0, 0}});
    add_tide(model, period, 0.01);
    model.boundaries.back().tide.back().inflow.assign(model.boundaries.back().sides.size(), 0.01 * celerity);
    model.ramp = period;
    const auto exact = [&](Point p) { return 10 + 0.01 * std::cos(2 * pi / period * (8000 - p.x / celerity)); };
    QCOMPARE_LT(mean_depth_error(model, simulate(model, test_device(), 8000), exact), 0.02 * 0.01);
  }

  void wind_piles_up_the_water_against_its_stress() {
    Model model = flat_channel(40);
    model.weather = {.times = {0, 1000}, .air = {{.wind = {0, 0}}, {.wind = {20, 0}}}};
    model.drag_law = DragLaw::linear;
    std::ranges::fill(model.roughness, 4e-3);
    const double stress = 1.225 * (0.75 + 0.067 * 20) * 1e-3 * 20 * 20;
    const FlowState state = simulate(model, test_device(), 8000);
    FS_COMPARE_NEAR(level_slope(model, state, {5000, 500}).x * 1025 * gravity * 10 / stress, 1, 0.002);
  }

  /// The pressure falls from 500 Pa above the normal in the west to 1500 below in the east.
  void the_sea_is_an_inverted_barometer() {
    Model model = flat_channel(40);
    model.weather = {.times = {0}, .columns = 2, .air = {{{}, {-0.2F, 0}, 500}, {{}, {-0.2F, 0}, -1500}}};
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
      model.weather.places.push_back({centroid(model, cell).x / 10'000, 0});
    add_boundary(model, 0, BoundaryType::open);
    model.ramp = 2000;
    const auto exact = [](Point p) { return 10 - (500 - 0.2 * p.x) / (1025 * gravity); };
    QCOMPARE_LT(mean_depth_error(model, simulate(model, test_device(), 10'000), exact), 0.003);
  }

  /// Along the channel the slope balances the drag, and across it the Coriolis force.
  void a_steady_current_is_geostrophic() {
    Model model = flat_channel(80, 8);
    model.coriolis.assign(model.bed.size(), 1e-4);
    model.drag_law = DragLaw::quadratic;
    std::ranges::fill(model.roughness, 0.0025);
    add_boundary(model, 0, BoundaryType::discharge, {{0, 0}, {8000, 10'000}});
    add_boundary(model, 20'000, BoundaryType::level, {{0, 0}});
    const FlowState state = simulate(model, test_device(), 80'000);
    const double depth = state.depth[cell_at(model, {10'000, 1000})];
    const double speed = 5 / depth;
    const Point slope = level_slope(model, state, {10'000, 1000});
    FS_COMPARE_NEAR(slope.y / (-1e-4 * speed / gravity), 1, 0.01);
    FS_COMPARE_NEAR(slope.x / (-0.0025 * speed * speed / (gravity * depth)), 1, 0.01);
  }

  /// The vortex ψ = sin kx sin ky between slip walls loses 2 ν k² of its speed each second. Smagorinsky's viscosity is
  /// C² A 2 k |cos kx cos ky| times the top speed, and acts like a uniform one of 2.5 (4/3π)² times its greatest.
  void viscosity_slows_a_vortex() {
    constexpr double k = pi / 1000;
    constexpr double time = 500;
    const auto decay_rate = [&](Viscosity viscosity) {
      Model model = filled_model(grid_mesh({{0, 0}, {1000, 1000}}, 50, 50, false), [](Point) { return 1; });
      for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
        const Point p = centroid(model, cell) * k;
        model.initial.discharge[cell] = Point{std::sin(p.x) * std::cos(p.y), -std::cos(p.x) * std::sin(p.y)} * 0.1;
      }
      model.viscosity = viscosity;
      const FlowState state = simulate(model, test_device(), time);
      double kept = 0;
      for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
        kept += dot(state.discharge[cell], model.initial.discharge[cell]);
      return -std::log(kept) / time;
    };
    const double numerical = decay_rate({});
    FS_COMPARE_NEAR((decay_rate({.constant = 5}) - numerical) / (2 * 5 * k * k), 1,
                    0.03);  // the cells along the walls, one in 50, feel no stress from them
    const double effective = 400 * 2 * k * 0.1 * 2.5 * std::pow(4 / (3 * pi), 2);
    FS_COMPARE_NEAR((decay_rate({.smagorinsky = 1}) - numerical) / (2 * effective * k * k), 1, 0.05);
  }

  void small_eddies_over_a_seamount_die_away() {
    Model model = seamount(30);
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
      model.initial.discharge[cell] =
          Point{std::sin(cell * cell), std::cos(7 * cell * cell)} * (1e-5 * model.initial.depth[cell]);
    QCOMPARE_LT(largest_discharge(simulate(model, test_device(), 100'000)), largest_discharge(model.initial) / 10);
  }

  void a_section_counts_what_passes() {
    Model model = flat_channel(20);
    add_boundary(model, 0, BoundaryType::discharge, {{0, 700}});
    add_boundary(model, 5000, BoundaryType::open);
    Section& section = model.sections.emplace_back();
    for (std::int32_t cell = 0; cell < std::ssize(model.bed); ++cell) {
      for (int side = 0; side < 3; ++side) {
        const std::int32_t other = (*model.neighbours)[cell][side];
        if (other != no_cell && centroid(model, cell).x < 2400 && centroid(model, other).x >= 2400)
          section.sides.push_back({cell, side});
      }
    }
    const auto flow = ShallowWater::create(Executor(test_device()), model);
    flow_until(*flow, 10'000);
    FS_COMPARE_NEAR(flow->gauge_records().discharges.back(), 700, 1e-3);
  }

  void local_steps_conserve_volume_and_keep_the_tide_data() { add_cell_rows(); }
  void local_steps_conserve_volume_and_keep_the_tide() {
    const Model even = tidal_beach(fetch_cells());
    Model local = even;
    local.numerics.local_steps = true;
    const auto flow = ShallowWater::create(Executor(test_device()), local);
    const auto reference = ShallowWater::create(Executor(test_device()), even);
    const double initial = flow->volume(0);
    for (const double time : {400.0, 900.0, 1700.0}) {
      const FlowState state = flow_until(*flow, time);
      QCOMPARE_GE(std::ranges::min(state.depth), 0.0);
      FS_COMPARE_NEAR((flow->volume(time) - flow->boundary_flows(time)[0].volume) / initial, 1, 1e-12);
      const FlowState expected = flow_until(*reference, time);
      const double difference =
          mean_depth_error(even, state, [&](Point p) { return expected.depth[cell_at(even, p)]; });
      qInfo("at %.0f s the levels differ by %.2g m", time, difference);
      QCOMPARE_LT(difference, 0.005 * 2);
    }
    QCOMPARE_LT(2 * flow->clock().step, reference->clock().step + 100);
  }

  void local_steps_keep_a_lake_at_rest() {
    Model model = tidal_beach(Cells::mixed);
    model.boundaries.clear();
    model.numerics.local_steps = true;
    QCOMPARE_LT(largest_discharge(simulate(model, test_device(), 1000)), 1e-11);
  }

  void an_open_boundary_may_fall_dry() {
    const auto bed = [](Point p) { return -10 + p.x / 500; };
    Model model =
        filled_model(rough_mesh({{0, 0}, {2000, 500}}, 16, 4, Cells::triangles, bed), [](Point) { return 0; });
    std::ranges::fill(model.roughness, 0.01);
    add_boundary(model, 0, BoundaryType::level, {{0, 0}, {5000, -12}, {40'000, -12}, {60'000, -5}});
    const auto flow = ShallowWater::create(Executor(test_device()), model);
    QCOMPARE_LT(std::ranges::max(flow_until(*flow, 40'000).depth), model.thresholds.wet_depth);
    QCOMPARE_LT(mean_depth_error(model, flow_until(*flow, 80'000), [&](Point p) { return -5 - bed(p); }), 0.1);
  }
};

FS_SUITE(HydroCoastTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_coast_test.moc"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "tests/support/flows.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

constexpr double g = 9.81;

/// The root of a function that changes sign within `bracket`.
double bisect(std::array<double, 2> bracket, const std::function<double(double)>& function) {
  auto [low, high] = bracket;
  for (int i = 0; i < 60; ++i)
    ((function((low + high) / 2) > 0) == (function(high) > 0) ? high : low) = (low + high) / 2;
  return low;
}

/// The depth at x/t after a dam at x = 0 breaks: Stoker's solution, or Ritter's if the right side is dry.
double dam_break_depth(double left, double right, double ray) {
  const double celerity = std::sqrt(g * left);
  const double fan = std::pow(std::clamp((2 * celerity - ray) / 3, 0.0, celerity), 2) / g;
  if (right == 0) return fan;
  const auto velocity = [&](double depth) { return 2 * (celerity - std::sqrt(g * depth)); };
  const double middle = bisect({right, left}, [&](double depth) {
    return (depth - right) * std::sqrt(g * (depth + right) / (2 * depth * right)) - velocity(depth);
  });
  return ray > middle * velocity(middle) / (middle - right) ? right : std::max(fan, middle);
}

double dam_break_error(double right, int columns, Cells cells, Precision precision = Precision::double_precision) {
  Model model = filled_model(rough_mesh({{-50, 0}, {50, 600.0 / columns}}, columns, 6, cells),
                             [&](Point p) { return p.x < 0 ? 1 : right; });
  model.numerics.precision = precision;
  return mean_depth_error(model, simulate(model, test_device(), 6),
                          [&](Point p) { return dam_break_depth(1, right, p.x / 6); });
}

/// A vortex in which the dip of the surface balances the centrifugal force, carried by a uniform stream over a flat
/// bed.
double vortex_error(int columns, Cells cells) {
  const Point stream{0.8, 0.5};
  const auto swirl = [](Point r) { return std::exp((1 - dot(r, r)) / 2); };
  const auto depth = [&](Point r) { return 1 - swirl(r) * swirl(r) / (2 * g); };
  Model model = filled_model(rough_mesh({{-8, -8}, {8, 8}}, columns, columns, cells), depth);
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
    const Point r = centroid(model, cell);
    model.initial.discharge[cell] = (stream - turned_right(r) * swirl(r)) * depth(r);
  }
  constexpr double time = 0.8;  // before waves from the walls come within 3 m
  return mean_depth_error(model, simulate(model, test_device(), time),
                          [&](Point p) { return length(p) < 3 ? depth(p - stream * time) : NAN; });
}

class HydroTheoryTest : public QObject {
  Q_OBJECT

 private slots:
  void a_lake_around_an_island_stays_at_rest_data() { add_cell_rows(); }
  void a_lake_around_an_island_stays_at_rest() {
    const auto bed = [](Point p) {
      return 310 + 6 * std::exp(-dot(p, p) / 400) + 0.4 * std::sin(p.x) * std::cos(0.7 * p.y);
    };
    Model model =
        filled_model(rough_mesh({{-50, -50}, {50, 50}}, 50, 50, fetch_cells(), bed), [](Point) { return 313.3; });
    add_boundary(model, -50, BoundaryType::level, {{0, 313.3}});
    add_boundary(model, 50, BoundaryType::open);
    QVERIFY(std::ranges::count(model.initial.depth, 0.0) > 100);

    const FlowState state = simulate(model, test_device(), 200);
    QCOMPARE_LT(largest_discharge(state), 1e-11);
    for (std::size_t cell = 0; cell < state.depth.size(); ++cell)
      FS_COMPARE_NEAR(state.depth[cell], model.initial.depth[cell], 1e-12);
  }

  void a_dam_break_onto_water_matches_stoker_data() { add_cell_rows(); }
  void a_dam_break_onto_water_matches_stoker() {
    const double coarse = dam_break_error(0.2, 100, fetch_cells());
    const double fine = dam_break_error(0.2, 400, fetch_cells());
    qInfo("mean depth error: %.2e and %.2e m", coarse, fine);
    QCOMPARE_LT(fine, 1e-3);
    QCOMPARE_LT(fine, coarse / 3);  // a bore at the wrong speed would not converge
  }

  void a_dam_break_onto_dry_land_matches_ritter_data() { add_cell_rows(); }
  void a_dam_break_onto_dry_land_matches_ritter() {
    const double coarse = dam_break_error(0, 100, fetch_cells());
    const double fine = dam_break_error(0, 400, fetch_cells());
    qInfo("mean depth error: %.2e and %.2e m", coarse, fine);
    QCOMPARE_LT(fine, 1e-3);
    QCOMPARE_LT(fine, coarse / 3);
  }

  void single_precision_matches_stoker_and_ritter_data() { add_cell_rows(); }
  void single_precision_matches_stoker_and_ritter() {
    for (const double right : {0.2, 0.0})
      QCOMPARE_LT(dam_break_error(right, 400, fetch_cells(), Precision::single_precision), 1e-3);
  }

  /// A tilted plane of water circles in a paraboloid, with a moving shoreline.
  void water_in_a_bowl_matches_thacker_data() { add_cell_rows(); }
  void water_in_a_bowl_matches_thacker() {
    constexpr double middle_depth = 0.1;
    constexpr double offset = 0.5;
    const double frequency = std::sqrt(2 * g * middle_depth);
    const auto bed = [](Point p) { return middle_depth * (dot(p, p) - 1); };
    const auto depth = [&](Point p, double time) {
      return std::max(-bed(p - Point{std::cos(frequency * time), std::sin(frequency * time)} * offset), 0.0);
    };
    Model model = filled_model(rough_mesh({{-2, -2}, {2, 2}}, 100, 100, fetch_cells(), bed), [](Point) { return -1; });
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
      model.initial.depth[cell] = depth(centroid(model, cell), 0);
      model.initial.discharge[cell] = {0, offset * frequency * model.initial.depth[cell]};
    }
    const auto flow = ShallowWater::create(Executor(test_device()), model);
    const double volume = flow->volume(0);
    const double time = 2.25 * 2 * std::numbers::pi / frequency;
    const FlowState state = flow_until(*flow, time);

    const double relative_error = mean_depth_error(model, state, [&](Point p) { return depth(p, time); }) * 16 / volume;
    qInfo("misplaced share of the water after 2.25 periods: %.4f, in %ld steps", relative_error, flow->clock().step);
    QCOMPARE_LT(relative_error, 0.03);
    QCOMPARE_GE(std::ranges::min(state.depth), 0.0);
    FS_COMPARE_NEAR(flow->volume(time) / volume, 1, 1e-12);
  }

  void a_smooth_flow_converges_at_second_order_data() { add_cell_rows(); }
  void a_smooth_flow_converges_at_second_order() {
    const double coarse = vortex_error(64, fetch_cells());
    const double fine = vortex_error(256, fetch_cells());
    const double order = std::log2(coarse / fine) / 2;
    qInfo("mean depth error: %.2e and %.2e m, order %.2f", coarse, fine, order);
    QCOMPARE_GE(order, 1.8);
  }

  void steady_flow_over_a_bump_follows_bernoulli() {
    constexpr double discharge = 4.42;
    const auto bed = [](Point p) { return 0.2 * std::exp(-std::pow((p.x - 10) / 1.5, 2)); };
    Model model = filled_model(rough_mesh({{0, 0}, {25, 1}}, 100, 4, Cells::triangles, bed), [](Point) { return 2; });
    add_boundary(model, 0, BoundaryType::discharge, {{0, 0}, {20, discharge}});
    add_boundary(model, 25, BoundaryType::level, {{0, 2}});
    const auto head = [&](double depth) { return depth + discharge * discharge / (2 * g * depth * depth); };
    const auto exact = [&](Point p) {
      return bisect({1.3, 3}, [&](double depth) { return head(depth) + bed(p) - head(2); });
    };
    QCOMPARE_LT(mean_depth_error(model, simulate(model, test_device(), 300), exact), 2e-3);
  }

  /// Also where the bed falls by more than the depth from one cell to the next.
  void a_dry_channel_fills_to_mannings_normal_depth() {
    struct Channel {
      double slope;
      double discharge;
    };
    for (const auto [slope, discharge] : {Channel{0.002, 1.0}, {0.05, 0.01}}) {
      constexpr double manning = 0.03;
      const double normal_depth = std::pow(discharge * manning / std::sqrt(slope), 0.6);
      Model model = filled_model(
          rough_mesh({{0, 0}, {500, 20}}, 100, 4, Cells::triangles, [&](Point p) { return slope * (500 - p.x); }),
          [](Point) { return -1; });
      std::ranges::fill(model.roughness, manning);
      add_boundary(model, 0, BoundaryType::discharge, {{0, 20 * discharge}});
      add_boundary(model, 500, BoundaryType::level, {{0, normal_depth}});
      const double error = mean_depth_error(model, simulate(model, test_device(), 4000),
                                            [&](Point p) { return std::abs(p.x - 250) < 200 ? normal_depth : NAN; });
      qInfo("normal depth %.4f m, relative error %.4f", normal_depth, error / normal_depth);
      QCOMPARE_LT(error / normal_depth, 0.02);
    }
  }

  /// Under u' = (l² |u_y| u_y)_y a shear layer keeps a cubic profile, and widens with the cube root of time.
  void a_shear_layer_spreads_as_the_mixing_length_says_data() { add_cell_rows(); }
  void a_shear_layer_spreads_as_the_mixing_length_says() {
    constexpr double stream = 0.1;
    Model model = filled_model(rough_mesh({{-24, -2}, {24, 2}}, 360, 32, fetch_cells()), [](Point) { return 1; });
    std::ranges::fill(model.roughness, 1e-6);
    const auto velocity = [&](double y, double time) {
      const double across =
          std::clamp(y / std::cbrt(18 * stream * std::pow(model.viscosity.mixing_length, 2) * time), -1.0, 1.0);
      return stream * across * (3 - across * across) / 2;
    };
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
      model.initial.discharge[cell].x = velocity(centroid(model, cell).y, 1);
    const FlowState state = simulate(model, test_device(), 6);
    double error = 0;
    double change = 0;
    for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
      const Point p = centroid(model, cell);
      if (std::abs(p.x) > 2) continue;
      error += std::abs(state.discharge[cell].x - velocity(p.y, 7));
      change += std::abs(velocity(p.y, 7) - velocity(p.y, 1));
    }
    qInfo("error over change: %.3f", error / change);
    QCOMPARE_LT(error / change, 0.1);
  }

  /// Over the crest it passes about as much as a broad weir: (2/3)^(3/2) √g H^(3/2) a metre.
  void a_dike_one_node_wide_holds_up_to_its_crest() {
    const auto behind_dike = [](double level) {
      Mesh mesh = grid_mesh({{-20, 0}, {20, 10}}, 20, 5, true);
      std::ranges::transform(mesh.nodes, mesh.heights.begin(), [](Point p) { return p.x == 0 ? 3 : 0; });
      Model model = filled_model(std::move(mesh), [&](Point p) { return p.x < 0 ? level : 0; });
      add_boundary(model, -20, BoundaryType::level, {{0, level}});
      return 20 *
             mean_depth_error(model, simulate(model, test_device(), 100), [](Point p) { return p.x > 0 ? 0 : NAN; });
    };
    QCOMPARE(behind_dike(2.99), 0.0);
    FS_COMPARE_NEAR(behind_dike(3.3) / (100 * std::sqrt(g) * std::pow(0.3 * 2 / 3, 1.5)), 1, 0.25);
  }

  void a_wave_leaves_through_an_open_boundary() {
    constexpr double height = 0.01;
    const auto level = [](Point p) { return 2 + height * std::exp(-p.x * p.x / 25); };
    Model model = filled_model(rough_mesh({{-50, 0}, {50, 4}}, 100, 4, Cells::triangles), level);
    add_boundary(model, -50, BoundaryType::open);
    add_boundary(model, 50, BoundaryType::open);
    const auto [lowest, highest] = std::ranges::minmax(simulate(model, test_device(), 20).depth);
    QCOMPARE_LT(std::max(highest - 2, 2 - lowest), 0.01 * height);
  }

  /// A level that rises slowly enough fills a basin evenly, up its dry beach.
  void a_level_series_fills_a_basin() {
    Model model = filled_model(rough_mesh({{0, 0}, {40, 8}}, 40, 8, Cells::mixed, [](Point p) { return p.x / 20; }),
                               [](Point) { return -1; });
    std::ranges::fill(model.roughness, 0.03);
    add_boundary(model, 0, BoundaryType::level, {{0, -0.5}, {1500, 1.0}});
    const auto exact = [](Point p) { return std::max(0.8 - p.x / 20, 0.0); };
    QCOMPARE_LT(mean_depth_error(model, simulate(model, test_device(), 1300), exact), 2e-3);
  }
};

FS_SUITE(HydroTheoryTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_theory_test.moc"

#include <cmath>
#include <numbers>

#include <fmt/format.h>

// The kernels have members named as Qt's macro.
#pragma push_macro("slots")
#undef slots
#include "engine/plasma/method/plasma.h"
#pragma pop_macro("slots")
#include "engine/plasma/setup/setup.h"
#include "tests/support/discharges.h"

namespace fieldscope::test {
namespace {

using namespace plasma;
using std::numbers::pi;
using Exact = std::function<double(Point)>;

constexpr double density_of_unit_curvature = vacuum_permittivity / elementary_charge;  // -∇²φ = 1

/// The field of fixed charges and electrodes in a box of 1 by 0.8 m.
struct Electrostatics {
  Electrostatics(const std::string& lines, int cells)
      : setup(read_settings(plasma_case(fmt::format(
            "domain = {{ size = [1, 0.8], cells = [{}, {}] }}\nspecies = [{{ name = 'probes', density = 1 }}]\n"
            "particles.per_cell = 0.1\ntime = {{ end = 1, step = 1 }}\nfield.space_charge = false\n{}",
            cells, cells / 2, lines)))),
        plasma(Executor(test_device()), setup.model, [] {}) {
    plasma.sample();
    nodes = plasma.observer().survey_latest({1, 1});
  }

  /// The largest, on the nodes where `exact` has a value.
  double error(const Exact& exact, int quantity = Sheet::potential) const {
    const Domain& domain = setup.model.domain;
    double largest = 0;
    for (int node = 0; node < domain.node_count(); ++node) {
      if (const double value = exact(domain.position(domain.node_at(node))); !std::isnan(value))
        largest = larger(largest, std::abs(nodes.mean(quantity, node) - value));
    }
    return largest;
  }

  Setup setup;
  Plasma plasma;
  Survey nodes;
};

/// Of the error, between 32 and 128 cells.
double order_of(const std::string& lines, const Exact& exact, int quantity = Sheet::potential) {
  return std::log2(Electrostatics(lines, 32).error(exact, quantity) /
                   Electrostatics(lines, 128).error(exact, quantity)) /
         2;
}

/// cos(k x - shift), which meets the conditions at both ends of an axis.
struct Mode {
  const char* low;
  const char* high;
  double half_waves;
  double shift;
};

constexpr std::array modes{Mode{"periodic", "periodic", 2, 0.3}, Mode{"dirichlet", "dirichlet", 2, pi / 2},
                           Mode{"neumann", "neumann", 1, 0}, Mode{"dirichlet", "neumann", 1.5, pi / 2},
                           Mode{"neumann", "dirichlet", 1.5, 0}};

class PlasmaFieldTest : public QObject {
  Q_OBJECT

 private slots:
  void is_of_second_order_with_any_edges() {
    for (const Mode& across : modes) {
      for (const Mode& up : modes) {
        const Point k{pi * across.half_waves, pi * up.half_waves / 0.8};
        const std::string lines = fmt::format(
            "field.background = '{} * cos({} * x - {}) * cos({} * y - {})'\n"
            "edges = {{ x_min.type = '{}', x_max.type = '{}', y_min.type = '{}', y_max.type = '{}' }}",
            density_of_unit_curvature * dot(k, k), k.x, across.shift, k.y, up.shift, across.low, across.high, up.low,
            up.high);
        FS_COMPARE_NEAR(
            order_of(lines,
                     [&](Point p) { return std::cos(k.x * p.x - across.shift) * std::cos(k.y * p.y - up.shift); }),
            2, 0.1);
        FS_COMPARE_NEAR(
            order_of(
                lines,
                [&](Point p) { return k.x * std::sin(k.x * p.x - across.shift) * std::cos(k.y * p.y - up.shift); },
                Sheet::field_x),
            2, 0.15);
      }
    }
  }

  void leaves_out_the_mean_charge_of_a_closed_box() {
    const std::string lines = fmt::format(
        "field.background = '{} * (7 + cos(2 * pi * x))'\nedges = {{ x_min.type = 'periodic', x_max.type = 'periodic' "
        "}}",
        density_of_unit_curvature * 4 * pi * pi);
    QCOMPARE_LT(Electrostatics(lines, 600).error([](Point p) { return std::cos(2 * pi * p.x); }), 2e-5);
  }

  // φ = (r² - R²) sin(πx) sin(πy / 0.8) is zero on the circle and on all edges.
  void is_of_second_order_around_a_round_electrode() {
    const auto exact = [](Point p) {
      const double ring = std::pow(p.x - 0.47, 2) + std::pow(p.y - 0.41, 2) - 0.04;
      return ring < 0 ? NAN : ring * std::sin(pi * p.x) * std::sin(pi * p.y / 0.8);
    };
    const std::string charge =
        "(pi^2 * (1 + 1 / 0.64) * ((x - 0.47)^2 + (y - 0.41)^2 - 0.04) - 4) * sin(pi * x) * sin(pi * y / 0.8)"
        " - 4 * pi * (x - 0.47) * cos(pi * x) * sin(pi * y / 0.8) - 5 * pi * (y - 0.41) * sin(pi * x) * cos(pi * y / "
        "0.8)";
    const std::string lines = fmt::format(
        "field.background = '{} * ({})'\nedges = {{ y_min.type = 'dirichlet', y_max.type = 'dirichlet' }}\n"
        "solids = [{{ name = 'rod', shape = {{ centre = [0.47, 0.41], radius = 0.2 }} }}]",
        density_of_unit_curvature, charge);
    QCOMPARE_GT(order_of(lines, exact), 1.85);
    QCOMPARE_LT(Electrostatics(lines, 128).error(exact), 5e-5);
  }

  // A wave along y in the gas, over a dielectric on a grounded plate. Its surface lies between the nodes.
  void is_of_second_order_over_a_dielectric() {
    for (const double thickness : {0.25, 0.2537}) {
      constexpr double k = 2 * pi / 0.8;
      constexpr double permittivity = 6;
      // Inside sinh(kx) is harmonic. Outside a parabola meets it with the same potential and displacement, and ends at
      // zero.
      const double value = std::sinh(k * thickness);
      const double slope = permittivity * k * std::cosh(k * thickness);
      const double bend = -(value + slope * (1 - thickness)) / std::pow(1 - thickness, 2);
      const auto exact = [&](Point p) {
        const double s = p.x - thickness;
        return std::cos(k * p.y) * (s < 0 ? std::sinh(k * p.x) : value + slope * s + bend * s * s);
      };
      const std::string lines = fmt::format(
          "field.background = '{0} * cos({1} * y) * ({1}^2 * ({2} + {3} * (x - {5}) + {4} * (x - {5})^2) - 2 * {4})'\n"
          "solids = [{{ name = 'glass', type = 'dielectric', permittivity = 6, shape = {{ min = [0, 0], max = [{5}, "
          "0.8] }} }}]",
          density_of_unit_curvature, k, value, slope, bend, thickness);
      QCOMPARE_GT(order_of(lines, exact), 1.85);
    }
  }

  void gives_the_exact_capacitance_of_layers_between_electrodes() {
    const Electrostatics layers(R"(
edges = { x_min.type = "neumann", x_max.type = "neumann" }
solids = [{ name = "left", shape = { min = [-1, -1], max = [0.1234, 2] }, voltage = 10 },
          { name = "glass", type = "dielectric", permittivity = 4, shape = { min = [0, 0], max = [0.3567, 0.8] } },
          { name = "right", shape = { min = [0.9011, 0], max = [1, 0.8] } }])",
                                40);
    const double field = 10 / ((0.3567 - 0.1234) / 4 + 0.9011 - 0.3567);
    QCOMPARE_LT(layers.error([&](Point p) { return p.x > 0.3567 && p.x < 0.9011 ? field * (0.9011 - p.x) : NAN; }),
                1e-5);
    QCOMPARE_LT(layers.error([&](Point p) { return p.x > 0.34 && p.x < 0.93 ? field : NAN; }, Sheet::field_x), 1e-4);
    QCOMPARE_LT(layers.error([&](Point p) { return p.x > 0.14 && p.x < 0.33 ? field / 4 : NAN; }, Sheet::field_x),
                1e-4);
    FS_COMPARE_WITHIN(layers.plasma.field().electrodes()[0].charge, vacuum_permittivity * field * 0.8, 1e-6);
  }

  void divides_a_voltage_between_capacitors() {
    const double gap = vacuum_permittivity * 0.8 / 0.7;  // the floating slab fills 0.3 of it
    const Electrostatics divider(
        fmt::format(
            "edges.x_min = {{ circuit = 'capacitor', capacitance = {}, voltage = 8 }}\n"
            "solids = [{{ name = 'slab', circuit = 'floating', shape = {{ min = [0.2, 0], max = [0.5, 0.8] }} }}]",
            3 * gap),
        40);
    const std::vector electrodes = divider.plasma.field().electrodes();
    FS_COMPARE_NEAR(electrodes[0].voltage, 6, 1e-9);
    FS_COMPARE_NEAR(electrodes[2].voltage, 6 * 0.5 / 0.7, 1e-9);
  }
};

FS_SUITE(PlasmaFieldTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_field_test.moc"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/solvers.h"
#include "tests/support/discharges.h"

namespace fieldscope::test {
namespace {

/// The largest difference, over the largest value.
double difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = 0;
  double size = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    largest = std::max(largest, std::abs(a[i] - b.at(i)));
    size = std::max(size, std::abs(a[i]));
  }
  return largest / size;
}

class PlasmaDevicesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_CUDA(); }

  void agree_without_collisions() {
    const Case plain = plasma_case(R"toml(
domain = { size = [0.005, 0.004], cells = [100, 80] }
species = [{ name = "electrons", density = 5e16, temperature = 10 }, { name = "ions", type = "ion", mass = 4, density = 5e16, temperature = 1, subcycle = 3 }]
particles.per_cell = 30
edges.x_max = { circuit = "capacitor", capacitance = 1e-10, waves = [{ amplitude = 50, frequency = 1e9 }] }
sources = [{ name = "pairs", species = "electrons", partner = "ions", rate = 1e25 }]
field = { magnetic_z = "0.02 * exp(-x / 0.003)", magnetic_x = 0.005 }
time = { step = 5e-12, end = 5e-10 }
average = { from = 4.95e-10, every = 1 })toml");
    const Case with_solids = changed(
        plain, {"solids=[{ name = 'rod', shape = { centre = [0.002, 0.002], radius = 4e-4 }, circuit = 'floating' },"
                "{ name = 'glass', type = 'dielectric', permittivity = 4, shape = { min = [0.0045, 0], max = [0.005, "
                "0.004] } }]"});
    for (const Case& the_case : {plain, with_solids}) {
      const PlasmaOutcome cpu(the_case, Device::cpu());
      const PlasmaOutcome gpu(the_case, Device::cuda());
      double largest = 0;
      for (const char* name : {"potential", "field_x", "density_electrons", "density_ions", "temperature_electrons"})
        largest = std::max(largest, difference(cpu.profile(name), gpu.profile(name)));
      for (const char* name : {"particles_electrons", "kinetic_energy_electrons", "field_energy", "voltage_x_max"})
        largest = std::max(largest, difference(cpu.history(name), gpu.history(name)));
      qInfo("largest difference %.2g", largest);
      QCOMPARE_LT(largest, 1e-10);
    }
  }

  void agree_within_three_standard_errors_with_collisions() {
    constexpr int runs = 8;
    const ScratchFolder folder;
    const Case discharge =
        changed(create_example("plasma-rf-discharge", folder.path()), {"time.end=7.4e-8", "particles.per_cell=20"});
    const std::array figures{"species.electrons.particles", "species.electrons.mean_energy",
                             "species.ions.power.collisions", "walls.driven.mean_voltage"};
    std::array<std::array<Point, 2>, figures.size()> sums{};  // of the values and of their squares
    for (int run = 0; run < 2 * runs; ++run) {
      const PlasmaOutcome outcome(changed(discharge, {"particles.seed=" + std::to_string(run)}),
                                  run % 2 == 0 ? Device::cpu() : Device::cuda());
      for (std::size_t k = 0; k < figures.size(); ++k) {
        const double value = outcome.figure(figures.at(k));
        sums.at(k).at(run % 2) = sums.at(k).at(run % 2) + Point{value, value * value} * (1.0 / runs);
      }
    }
    for (const auto& [cpu, gpu] : sums) {
      const double error = std::sqrt((cpu.y - cpu.x * cpu.x + gpu.y - gpu.x * gpu.x) / (runs - 1));
      qInfo("%.5g and %.5g, %.1f standard errors apart", cpu.x, gpu.x, std::abs(cpu.x - gpu.x) / error);
      FS_COMPARE_NEAR(cpu.x, gpu.x, 3 * error);
    }
  }
};

FS_SUITE(PlasmaDevicesTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_devices_test.moc"

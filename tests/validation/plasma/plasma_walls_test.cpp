#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "engine/plasma/constants.h"
#include "tests/support/discharges.h"

namespace fieldscope::test {
namespace {

using namespace plasma;
using std::numbers::pi;

/// Test electrons of 100 eV cross a box from the left, with 1 A/m.
Case beam(std::string_view more) {
  return plasma_case(std::string(R"(
domain = { size = [0.01, 0.01], cells = [40, 40] }
species = [{ name = "electrons" }, { name = "freed" }]
particles = { per_cell = 40, density = 1e14 }
sources = [{ name = "gun", type = "surface", species = "electrons", wall = "x_min", current_density = 100, energy = 100 }]
field.space_charge = false
time = { step = 2e-11, end = 2e-8 }
average.from = 1e-8
)") + std::string(more));
}

double amperes(const PlasmaOutcome& outcome, std::string_view path) { return outcome.figure(path) * elementary_charge; }

class PlasmaWallsTest : public QObject {
  Q_OBJECT

 private slots:
  void absorbs_reflects_and_frees_electrons_in_the_given_shares() {
    const PlasmaOutcome outcome(
        beam("edges.x_max = { electron_reflection = 0.25, electron_yield = [[0, 0], [200, 3]], secondaries = 'freed', "
             "secondary_temperature = 3 }"));
    FS_COMPARE_WITHIN(amperes(outcome, "walls.x_min.species.electrons.emitted"), 1, 0.001);
    FS_COMPARE_WITHIN(amperes(outcome, "walls.x_max.species.electrons.absorbed"), 0.75, 0.01);
    FS_COMPARE_WITHIN(amperes(outcome, "walls.x_min.species.electrons.absorbed"), 0.25, 0.02);
    FS_COMPARE_WITHIN(amperes(outcome, "walls.x_max.species.freed.emitted"), 0.75 * 1.5, 0.01);
    FS_COMPARE_WITHIN(
        -outcome.figure("species.freed.power.walls") + outcome.figure("walls.x_min.species.freed.mean_energy") *
                                                           amperes(outcome, "walls.x_min.species.freed.absorbed"),
        0.75 * 1.5 * 2 * 3, 0.02);
  }

  void frees_electrons_under_ions_that_fall_through_a_gap() {
    const PlasmaOutcome outcome(plasma_case(R"(
domain = { size = [0.01, 0.01], cells = [50, 1] }
species = [{ name = "electrons" }, { name = "ions", type = "ion", mass = 0.01, charge = 2, subcycle = 4 }]
particles = { per_cell = 2000, density = 1e14 }
sources = [{ name = "gun", type = "surface", species = "ions", wall = "x_min", current_density = 20 }]
edges.x_max = { voltage = -50, ion_yield = 0.3 }
field.space_charge = false
time = { step = 2e-11, end = 5e-8 }
average.from = 2e-8)"));
    FS_COMPARE_WITHIN(amperes(outcome, "walls.x_min.species.electrons.absorbed"), 0.1 * 0.3, 0.01);
    FS_COMPARE_WITHIN(outcome.figure("walls.x_max.species.ions.mean_energy"), 100, 0.001);
    FS_COMPARE_WITHIN(outcome.figure("walls.x_min.species.electrons.mean_energy"), 50 + 2 * 2, 0.003);
  }

  void shades_a_beam_with_solids_and_finds_the_angles_on_them() {
    const PlasmaOutcome outcome(beam(R"(solids = [{ name = "rod", shape = { centre = [0.003, 0], radius = 0.0013 } },
      { name = "wedge", type = "dielectric", permittivity = 2, shape = [[0.005, 0.004], [0.008, 0.007], [0.008, 0.004]] }])"));
    FS_COMPARE_WITHIN(amperes(outcome, "walls.rod.species.electrons.absorbed"), 0.26, 0.01);
    FS_COMPARE_WITHIN(amperes(outcome, "walls.wedge.species.electrons.absorbed"), 0.3, 0.01);
    FS_COMPARE_WITHIN(amperes(outcome, "walls.x_max.species.electrons.absorbed"), 0.44, 0.01);
    const std::vector on_wedge = outcome.column("wall_angle.csv", "electrons_on_wedge");
    FS_COMPARE_NEAR((on_wedge[89] + on_wedge[90]) / 2, 1, 1e-9);
    const std::vector on_rod = outcome.column("wall_angle.csv", "electrons_on_rod");
    FS_COMPARE_NEAR(std::reduce(on_rod.begin(), on_rod.begin() + 60) / 2, std::sin(pi / 6), 0.01);
    const std::vector energies = outcome.column("wall_energy.csv", "electrons_on_rod");
    FS_COMPARE_NEAR(outcome.column("wall_energy.csv", "energy")[std::ranges::max_element(energies) - energies.begin()],
                    100, 0.5);
  }

  void keeps_every_particle_between_mirrors() {
    const PlasmaOutcome outcome(plasma_case(R"(
domain = { size = [0.01, 0.01], cells = [50, 50] }
species = [{ name = "electrons", density = 1e14, temperature = 20 }]
particles.per_cell = 8
edges = { x_min.type = "neumann", x_max.type = "neumann", y_min.type = "neumann", y_max = { type = "dirichlet", electron_reflection = 1 } }
solids = [{ name = "rod", shape = { centre = [0.003, 0.003], radius = 0.002 }, electron_reflection = 1 },
          { name = "hook", shape = [[0.006, 0], [0.006, 0.008], [0.009, 0.008], [0.009, 0.0075], [0.0063, 0.007], [0.0063, 0]], electron_reflection = 1 }]
field.space_charge = false
time = { step = 1e-10, end = 5e-8 })"));
    QCOMPARE(outcome.history("particles_electrons").back(), outcome.history("particles_electrons").front());
    FS_COMPARE_WITHIN(outcome.history("mean_energy_electrons").back(), outcome.history("mean_energy_electrons").front(),
                      1e-8);
  }

  // Its surface is a capacitor towards both plates, which a weak beam charges at a constant rate.
  void charges_a_dielectric() {
    const PlasmaOutcome outcome(
        changed(beam(R"(probes = [{ name = "surface", position = [0.008, 0.005] }]
      solids = [{ name = "glass", type = "dielectric", permittivity = 5, shape = { min = [0.008, 0], max = [0.01, 0.01] } }])"),
                {"field.space_charge=true", "sources.gun.current_density=1", "particles.density=2e12"}));
    const std::vector times = outcome.history("time");
    const std::vector potentials = outcome.history("potential_surface");
    FS_COMPARE_WITHIN(slope_of(std::span(times).last(50), std::span(potentials).last(50)),
                      -1 / (vacuum_permittivity * (1 / 0.008 + 5 / 0.002)), 0.01);
  }

  void charges_a_blocking_capacitor() {
    const PlasmaOutcome outcome(
        changed(beam("edges.x_max = { circuit = 'capacitor', capacitance = 1e-9, voltage = 20 }"),
                {"field.space_charge=true", "sources.gun.current_density=10", "particles.density=2e13"}));
    const std::vector times = outcome.history("time");
    const std::vector voltages = outcome.history("voltage_x_max");
    FS_COMPARE_WITHIN(slope_of(std::span(times).last(50), std::span(voltages).last(50)),
                      -0.1 / (1e-9 + vacuum_permittivity), 0.005);
  }

  // The gap's capacitance discharges through the resistor, until that carries the beam.
  void drops_a_voltage_over_a_resistor() {
    const PlasmaOutcome outcome(
        changed(beam("edges.x_max = { circuit = 'resistor', resistance = 100, voltage = 20 }"),
                {"field.space_charge=true", "sources.gun.current_density=10", "particles.density=2e13"}));
    FS_COMPARE_WITHIN(outcome.figure("walls.x_max.mean_voltage"), 20 - 0.1 * 100, 0.002);
    const PlasmaOutcome empty(changed(beam("edges.x_max = { circuit = 'resistor', resistance = 1000, voltage = 20 }"),
                                      {"sources.gun.current_density=1e-9"}));
    FS_COMPARE_WITHIN(empty.history("voltage_x_max").back(), 20 * (1 - std::exp(-2e-8 / (1000 * vacuum_permittivity))),
                      0.002);
  }

  void drives_the_sum_of_a_table_and_waves() {
    const PlasmaOutcome outcome(
        beam(R"(edges.x_max = { voltage = [[1e-9, 0], [3e-9, 8], [5e-9, 0]], repeats = true, waves = [
      { amplitude = 5, frequency = 5e8 }, { amplitude = 2, frequency = 1e9, phase = 90 }] })"));
    const std::vector times = outcome.history("time");
    const std::vector voltages = outcome.history("voltage_x_max");
    for (std::size_t row = 0; row < times.size(); ++row) {
      const double ns = times[row] * 1e9;
      FS_COMPARE_NEAR(voltages[row],
                      8 - 4 * std::abs(std::fmod(ns + 3, 4) - 2) + 5 * std::sin(pi * ns) + 2 * std::cos(2 * pi * ns),
                      1e-6);
    }
  }

  void resolves_the_displacement_current_by_phase() {
    const PlasmaOutcome outcome(changed(beam("edges.x_max.waves = [{ amplitude = 5, frequency = 5e8 }]"),
                                        {"sources.gun.current_density=1e-9", "average.phases=20", "average.every=1"}));
    const std::vector currents = outcome.column("waveforms.csv", "current_x_max");
    const std::vector potentials = outcome.column("phase_profiles.csv", "potential");
    for (int phase = 0; phase < 20; ++phase) {
      FS_COMPARE_NEAR(currents[phase] / (vacuum_permittivity * 5 * 2 * pi * 5e8), std::cos(pi * phase / 10), 0.01);
      FS_COMPARE_NEAR(potentials[phase * 41 + 20], 2.5 * std::sin(pi * phase / 10), 0.02);
    }
  }

  void gives_back_the_anodes_current_from_a_cathode_at_a_set_potential() {
    const PlasmaOutcome outcome(plasma_case(R"toml(
domain = { size = [0.01, 0.005], cells = [50, 4] }
species = [{ name = "electrons", temperature = 3 }, { name = "ions", type = "ion", mass = 0.05 }]
particles = { per_cell = 40, density = 1e14 }
edges = { x_min.voltage = 30, x_max.voltage = -2 }
sources = [{ name = "pairs", species = "electrons", partner = "ions", rate = "x < 0.004 ? 2e21 * (1 + cos(2 * pi * y / 0.005)) : 0" },
           { name = "cathode", type = "cathode", species = "electrons", line = [[0.009, 0], [0.009, 0.005]], anode = "x_min", reference = "x_max" }]
time = { step = 4e-11, end = 1.2e-7 }
average.from = 4e-8)toml"));
    FS_COMPARE_NEAR(outcome.profile("potential")[45], -2, 1e-6);
    const double anode =
        -outcome.figure("walls.x_min.species.electrons.current") - outcome.figure("walls.x_min.species.ions.current");
    const double pairs = 2e21 * 0.004 * 0.005 * elementary_charge;
    FS_COMPARE_WITHIN(outcome.figure("species.electrons.power.sources"), 4.5 * (pairs + anode), 0.02);
  }
};

FS_SUITE(PlasmaWallsTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_walls_test.moc"

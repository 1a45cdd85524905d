#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "engine/plasma/constants.h"
#include "tests/support/discharges.h"

namespace fieldscope::test {
namespace {

using namespace plasma;

/// Test particles in a closed box.
Case swarm(const std::string& lines) {
  return plasma_case(
      "domain = { size = [1, 1], cells = [4, 1] }\nedges = { x_min.type = 'periodic', x_max.type = 'periodic' "
      "}\nfield.space_charge = false\n" +
      lines);
}

std::string block(const char* heading, const char* rows) {
  return fmt::format("{}\n-----\n{}\n-----\n", heading, rows);
}

double mean_drift(const PlasmaOutcome& outcome, const std::string& species, int axis) {
  return outcome.value("species." + species + ".drift").list().at(axis).number();
}

class PlasmaCollisionsTest : public QObject {
  Q_OBJECT

  Site site_;

  std::string gas_file(const std::string& text) const { return site_.write("gas.txt", text).string(); }

 private slots:
  // The reference is an independent Monte Carlo program's, with standard errors of 0.1 to 0.3%.
  void gives_the_swarm_values_of_reids_ramp_gas() {
    const std::string file =
        gas_file(block("ELASTIC\nA\n1.37145e-4", "0 6e-20") + block("EXCITATION\nA\n0.2", "0.2 0\n100.2 1e-17"));
    for (const auto& [townsends, tesla, energy, along, across] : {std::array{12.0, 0.0, 0.2691, 6.832e4, 0.0},
                                                                  {24, 0, 0.4086, 8.884e4, 0},
                                                                  {12, 2e-4, 0.1809, 2.553e4, 4.216e4}}) {
      const PlasmaOutcome outcome(swarm(
          fmt::format("species = [{{ name = 'electrons', density = 1, temperature = {} }}]\nparticles.per_cell = 2500\n"
                      "gases = [{{ name = 'A', files = '{}', density = 1e21, temperature = 0 }}]\n"
                      "field.applied = [{}, 0, 0]\nfield.magnetic_z = {}\ntime = {{ step = 2.5e-10, end = 1.2e-5 "
                      "}}\naverage.from = 3e-6",
                      energy / 1.5, file, -townsends, tesla)));
      qInfo("%.4f eV, %.0f and %.0f m/s", outcome.figure("species.electrons.mean_energy"),
            mean_drift(outcome, "electrons", 0), mean_drift(outcome, "electrons", 1));
      FS_COMPARE_WITHIN(outcome.figure("species.electrons.mean_energy"), energy, 0.015);
      FS_COMPARE_WITHIN(mean_drift(outcome, "electrons", 0), along, 0.015);
      FS_COMPARE_NEAR(mean_drift(outcome, "electrons", 1), across, 0.015 * std::max(across, along));
    }
  }

  void brings_ions_to_the_maxwellian_of_a_warm_gas() {
    const PlasmaOutcome outcome(
        swarm("species = [{ name = 'ions', type = 'ion', mass = 39.95, density = 1, temperature = 0.5 "
              "}]\nparticles.per_cell = 2000\n"
              "gases = [{ name = 'Ar', data = 'argon', pressure = 10, temperature = 500 }]\ntime = { step = 1e-8, end "
              "= 6e-5 }\naverage.from = 2e-5"));
    const double temperature = 500 * boltzmann / elementary_charge;
    FS_COMPARE_WITHIN(outcome.figure("species.ions.temperature"), temperature, 0.005);
    const std::vector energies = outcome.column("energy_distribution.csv", "energy");
    const std::vector probabilities = outcome.column("energy_distribution.csv", "epf_ions");
    for (const int bin : {15, 30, 50})
      FS_COMPARE_WITHIN(
          probabilities[bin],
          2 * std::numbers::inv_sqrtpi * std::pow(temperature, -1.5) * std::exp(-energies[bin] / temperature), 0.03);
  }

  // Phelps and Petrović (1999) fit the measured drift by 4 E/N / (1 + (0.007 E/N)^1.5)^0.33 m/s, with E/N in Td.
  void gives_the_measured_drift_of_argon_ions() {
    for (const double townsends : {100, 1000}) {
      const PlasmaOutcome outcome(
          swarm(fmt::format("species = [{{ name = 'ions', type = 'ion', mass = 39.948, density = 1, temperature = 0.05 "
                            "}}]\nparticles.per_cell = 2000\n"
                            "gases = [{{ name = 'Ar', data = 'argon', density = 1e22 }}]\nfield.applied = [{}, 0, "
                            "0]\ntime = {{ step = 2e-9, end = 8e-6 }}",
                            10 * townsends)));
      FS_COMPARE_WITHIN(mean_drift(outcome, "ions", 0),
                        4 * townsends / std::pow(1 + std::pow(0.007 * townsends, 1.5), 0.33), 0.1);
    }
  }

  // With only charge exchange on a cold gas and a constant cross section, the drift is √(2 a λ / π).
  void drifts_ions_by_charge_exchange() {
    const std::string file =
        gas_file(block("SPECIES: X^+ / X\nPROCESS: X+ + X -> , Backscat\nPARAM.: Mi = 20, Mi/M = 1", "0 5e-19"));
    const PlasmaOutcome outcome(swarm(
        fmt::format("species = [{{ name = 'ions', type = 'ion', mass = 20, density = 1 }}]\nparticles.per_cell = 2000\n"
                    "gases = [{{ name = 'X', files = '{}', density = 1e21, temperature = 0 }}]\nfield.applied = [5000, "
                    "0, 0]\ntime = {{ step = 1e-9, end = 8e-6 }}",
                    file)));
    FS_COMPARE_WITHIN(mean_drift(outcome, "ions", 0),
                      std::sqrt(2 * 5000 * elementary_charge / (20 * atomic_mass) / (1e21 * 5e-19) / std::numbers::pi),
                      0.01);
  }

  // In one step a beam meets ν Δt = 0.1. The cross section is four times larger at four times its energy.
  void collides_with_either_chance() {
    const std::string file = gas_file(block("ELASTIC\nA\n1e-5", "0 0") + block("ATTACHMENT\nA", "0 0\n400 4e-20"));
    const double speed = std::sqrt(200 * elementary_charge / electron_mass);
    for (const auto& [chance, expected] :
         {std::pair{"own_rate", 1 - std::exp(-0.1)}, {"classic", (1 - std::exp(-0.8)) / 8}}) {
      const PlasmaOutcome outcome(swarm(
          fmt::format("species = [{{ name = 'electrons', density = 1, drift = [{1}, 0, 0] }}]\ngases = [{{ name = 'A', "
                      "files = '{0}', density = 1e21 }}]\n"
                      "particles = {{ per_cell = 250000, collisions = '{3}' }}\ntime = {{ step = {2}, end = {2} }}",
                      file, speed, 0.01 / speed, chance)));
      FS_COMPARE_WITHIN(1 - outcome.history("particles_electrons").back() / 1e6, expected, 0.015);
    }
  }

  // A beam of 100 eV is too fast for its products to collide again, as the cross sections begin at 90 eV.
  void ionises_and_attaches_in_a_mixture() {
    const std::string file = gas_file(block("ELASTIC\nA\n1e-5", "0 0") + block("IONIZATION\nA -> A^+\n20", "90 2e-20") +
                                      block("ELASTIC\nB\n2e-5", "0 0") + block("ATTACHMENT\nB -> B^-", "90 3e-20"));
    const double speed = std::sqrt(200 * elementary_charge / electron_mass);
    const double time = 1 / (speed * (1e21 * 2e-20 + 2e21 * 3e-20));
    for (const char* sharing : {"opal", "equal"}) {
      const PlasmaOutcome outcome(swarm(
          fmt::format("species = [{{ name = 'electrons', density = 1, drift = [{1}, 0, 0] }}, {{ name = 'plus', type = "
                      "'ion', mass = 54.86 }}, {{ name = 'minus', type = 'ion', mass = 27, charge = -1 }}]\n"
                      "gases = [{{ name = 'A', files = '{0}', density = 1e21, sharing = '{3}' }}, {{ name = 'B', files "
                      "= '{0}', density = 2e21, temperature = 900 }}]\n"
                      "particles.per_cell = 50000\ntime = {{ step = {2}, end = {4} }}\naverage.from = 0",
                      file, speed, time / 200, sharing, time)));
      const double collided = 200'000 * (1 - std::exp(-1));
      const double ionised = outcome.history("particles_plus").back();
      const double attached = outcome.history("particles_minus").back();
      FS_COMPARE_WITHIN(ionised, collided / 4, 0.02);
      FS_COMPARE_WITHIN(attached, collided * 3 / 4, 0.01);
      const double electrons = outcome.history("particles_electrons").back();
      QCOMPARE(electrons, 200'000 + ionised - attached);
      FS_COMPARE_WITHIN(electrons * outcome.history("mean_energy_electrons").back(),
                        100 * (200'000 - attached) - 20 * ionised, 1e-4);
      FS_COMPARE_WITHIN(outcome.history("mean_energy_minus").back(), 1.5 * 900 * boltzmann / elementary_charge, 0.03);
      // Opal's pair keeps the momentum of one electron of 80 eV, and the equal pair is isotropic.
      const double kept = std::string_view(sharing) == "opal" ? std::sqrt(0.8) : 0;
      FS_COMPARE_WITHIN(electrons * outcome.history("drift_x_electrons").back(),
                        speed * (200'000 - attached - ionised * (1 - kept)), 0.005);
    }
  }
};

FS_SUITE(PlasmaCollisionsTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_collisions_test.moc"

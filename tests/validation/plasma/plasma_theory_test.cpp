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

constexpr double density = 1e15;
const double plasma_frequency =
    std::sqrt(density * elementary_charge * elementary_charge / (vacuum_permittivity * electron_mass));
const std::string closed_box = "edges = { x_min.type = 'periodic', x_max.type = 'periodic' }\n";

/// The field's amplitude against time, in units of the plasma frequency.
struct Wave {
  explicit Wave(const PlasmaOutcome& outcome)
      : times(outcome.history("time")), logarithms(outcome.history("field_energy")) {
    for (double& time : times) time *= plasma_frequency;
    for (double& energy : logarithms) energy = std::log(energy) / 2;
  }

  /// Those between two times, each from a parabola through three rows.
  void keep_peaks(double from, double to) {
    Wave peaks = *this;
    peaks.times.clear();
    peaks.logarithms.clear();
    for (std::size_t i = 1; i + 1 < times.size(); ++i) {
      const double rise = logarithms[i] - logarithms[i - 1];
      const double fall = logarithms[i] - logarithms[i + 1];
      if (rise < 0 || fall < 0 || times[i] < from || times[i] > to) continue;
      peaks.times.push_back(times[i] + (times[1] - times[0]) * (rise - fall) / (2 * (rise + fall)));
      peaks.logarithms.push_back(logarithms[i]);
    }
    *this = peaks;
  }

  std::vector<double> times;
  std::vector<double> logarithms;
};

std::string timing(double step, double end) {
  return fmt::format("time = {{ step = {}, end = {} }}\noutput.every = 1\nparticles.quiet = true\n",
                     step / plasma_frequency, end / plasma_frequency);
}

class PlasmaTheoryTest : public QObject {
  Q_OBJECT

 private slots:
  void damps_a_wave_as_landau_found() {
    const double size = 4 * pi * std::sqrt(vacuum_permittivity / (density * elementary_charge));  // at 1 eV
    Wave wave(PlasmaOutcome(
        plasma_case(fmt::format("domain = {{ size = [{0}, {0}], cells = [64, 1] }}\nparticles.per_cell = 16384\n"
                                "species = [{{ name = 'electrons', temperature = 1, density = '1e15 * (1 + 0.01 * "
                                "cos(2 * pi * x / {0}))' }}]\n",
                                size) +
                    closed_box + timing(0.1, 15))));
    wave.keep_peaks(4, 15);
    const double frequency = pi * static_cast<double>(wave.times.size() - 1) / (wave.times.back() - wave.times.front());
    const double rate = -slope_of(wave.times, wave.logarithms);
    qInfo("frequency %.4f, rate %.4f", frequency, rate);
    FS_COMPARE_WITHIN(frequency, 1.4157, 0.03);
    FS_COMPARE_WITHIN(rate, 0.1534, 0.03);
  }

  // The fastest wave has k v = √(3/8) ω_p, and grows at ω_p / √8.
  void grows_the_two_stream_instability() {
    const double size = 2 * pi * 1e6 / (std::sqrt(3.0 / 8) * plasma_frequency);
    const Wave wave(PlasmaOutcome(
        plasma_case(fmt::format("domain = {{ size = [{0}, {0}], cells = [64, 1] }}\nparticles.per_cell = 256\n"
                                "species = [{{ name = 'right', drift = [1e6, 0, 0], density = '5e14 * (1 + 1e-6 * "
                                "cos(2 * pi * x / {0}))' }},\n"
                                "           {{ name = 'left', drift = [-1e6, 0, 0], density = 5e14 }}]\n",
                                size) +
                    closed_box + timing(0.1, 30))));
    const double rate = slope_of(std::span(wave.times).subspan(200), std::span(wave.logarithms).subspan(200));
    qInfo("rate %.4f", rate);
    FS_COMPARE_WITHIN(rate, 0.3536, 0.03);
  }

  void drifts_across_crossed_fields() {
    const Point3 electric{300, -200, 500};
    const Point3 magnetic{0.004, 0.011, 0.002};
    const PlasmaOutcome outcome(plasma_case(closed_box + R"(
domain = { size = [0.01, 0.01], cells = [8, 8] }
species = [{ name = "electrons", density = 1e15 }, { name = "ions", type = "ion", mass = 0.002, density = 1e15, subcycle = 3 }]
particles.per_cell = 1
field = { applied = [300, -200, 500], magnetic_x = 0.004, magnetic_y = 0.011, magnetic_z = 0.002, space_charge = false }
time = { step = 5e-11, end = 2e-6 }
average.from = 0)"));
    const Point3 expected = cross(electric, magnetic) * (1 / dot(magnetic, magnetic));
    for (const char* name : {"electrons", "ions"}) {
      const Value::List& drift = outcome.value(fmt::format("species.{}.drift", name)).list();
      QCOMPARE_LT(length(Point3{drift[0].number(), drift[1].number(), drift[2].number()} - expected),
                  0.002 * length(expected));
    }
  }

  // Electrons of 10 eV turn in circles of 1 mm, and drift at E |∇B| / (e B²).
  void drifts_along_a_gradient_of_the_magnetic_field() {
    const double speed = std::sqrt(20 * elementary_charge / electron_mass);
    const PlasmaOutcome outcome(plasma_case(fmt::format(R"toml(
domain = {{ size = [0.02, 0.02], cells = [100, 1] }}
species = [{{ name = "electrons", density = "abs(x - 0.01) < 2e-4 ? 1e15 : 0", drift = [{}, 0, 0] }}]
particles.per_cell = 1
field = {{ magnetic_z = "0.01 * (1 + 40 * (x - 0.01))", space_charge = false }}
time = {{ step = 2e-11, end = 6e-6 }}
average.from = 0)toml",
                                                        speed)));
    FS_COMPARE_WITHIN(outcome.value("species.electrons.drift").list()[1].number(), -10 * 0.4 / 1e-4, 0.01);
  }

  // Twice the limit is emitted, at 0.01 eV. The cells must resolve the barrier before the cathode, 4 µm away.
  void limits_a_diode_to_the_current_of_child_and_langmuir() {
    const double limit =
        4.0 / 9 * vacuum_permittivity * std::sqrt(2 * elementary_charge / electron_mass) * std::pow(1000, 1.5) / 1e-4;
    const PlasmaOutcome outcome(plasma_case(fmt::format(R"(
domain = {{ size = [0.01, 0.01], cells = [2000, 1] }}
species = [{{ name = "electrons", temperature = 0.01 }}]
particles = {{ per_cell = 5, density = 4e14 }}
edges.x_max.voltage = 1000
sources = [{{ name = "cathode", type = "surface", species = "electrons", wall = "x_min", current_density = {} }}]
time = {{ step = 5e-13, end = 7e-9 }}
average.from = 5e-9)",
                                                        2 * limit)));
    const double current = -outcome.figure("walls.x_max.species.electrons.current") / 0.01;
    qInfo("%.4f of the limit", current / limit);
    FS_COMPARE_WITHIN(current, limit, 0.03);
    FS_COMPARE_WITHIN(outcome.figure("walls.x_max.current"), current * 0.01, 0.01);
    FS_COMPARE_WITHIN(outcome.figure("walls.x_max.species.electrons.mean_energy"), 1000, 0.002);
    FS_COMPARE_WITHIN(outcome.profile("potential")[1000], 1000 * std::pow(0.5, 4.0 / 3), 0.02);
    QCOMPARE_LT(std::abs(outcome.figure("power.unaccounted")), 0.002 * outcome.figure("power.supplied"));
  }

  // The ions oscillate at their own plasma frequency against fixed charges, and keep their amplitude.
  void subcycles_ions_without_changing_their_motion() {
    const double ion_frequency = plasma_frequency * std::sqrt(electron_mass / atomic_mass);
    for (const int subcycle : {1, 7}) {
      Wave wave(PlasmaOutcome(
          plasma_case(fmt::format("domain = {{ size = [1, 1], cells = [64, 1] }}\nparticles.per_cell = 64\n"
                                  "species = [{{ name = 'ions', type = 'ion', mass = 1, subcycle = {}, density = '1e15 "
                                  "* (1 + 0.01 * cos(2 * pi * x))' }}]\n"
                                  "time = {{ step = {}, end = {} }}\noutput.every = 7\nparticles.quiet = true\n",
                                  subcycle, 0.02 / ion_frequency, 33 / ion_frequency) +
                      closed_box)));
      wave.keep_peaks(1, 1e9);
      FS_COMPARE_WITHIN(pi * 9 / (wave.times[9] - wave.times[0]) * plasma_frequency, ion_frequency, 0.003);
      FS_COMPARE_NEAR(wave.logarithms[9], wave.logarithms[0], 0.005);
    }
  }
};

FS_SUITE(PlasmaTheoryTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_theory_test.moc"

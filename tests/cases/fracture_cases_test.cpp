#include <algorithm>

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/solvers.h"
#include "tests/support/specimens.h"

namespace fieldscope::test {
namespace {

/// The case of these lines, in which {} stands for the folder of the data.
Case case_on_data(fmt::format_string<std::string> lines) {
  return fracture_case(fmt::format(lines, shared_data("fracture").string()));
}

/// In metres.
double median_virkler_crack(double kilocycles) {
  const Table panels(shared_data("fracture/fatigue/VirklerData.csv"));
  const std::vector cycles = panels.numbers(1);
  std::vector<double> lengths;
  for (std::size_t row = 0; const double length : panels.numbers(2)) {
    if (cycles[row++] == kilocycles) lengths.push_back(length / 1000);
  }
  return median(lengths);
}

/// The cases of tests/cases, and others, on public data.
class FractureCasesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  void the_beam_with_published_values_peaks_alike_at_two_spacings() {
    FS_IS_LONG();
    const Case published = changed(stored_case("fracture-beam.toml"),
                                   {"materials[0].fracture_energy=143.2", "loads.punch.y=-5e-5", "analysis.steps=36"});
    const double coarse = std::ranges::max(Outcome(changed(published, {"body.spacing=0.0025"})).history("load"));
    const double fine = std::ranges::max(Outcome(published).history("load"));
    qInfo("%.0f N, and %.0f N at half the spacing", coarse, fine);
    FS_COMPARE_NEAR(coarse, 1130, 200);
    FS_COMPARE_NEAR(fine, 1130, 200);
    FS_COMPARE_NEAR(fine / coarse, 1, 0.1);
  }

  void the_calibrated_beam_lies_in_the_measured_envelope() {
    const Outcome beam(stored_case("fracture-beam.toml"));
    const Table measured(shared_data("fracture/concrete_beam/half_notched_beam.csv"));
    const std::vector openings = measured.numbers(0);
    for (const double millimetres : {0.02, 0.05, 0.1}) {
      const auto row = std::ranges::lower_bound(openings, millimetres) - openings.begin();
      const double load = beam.when("cmod", millimetres / 1000, "load");
      qInfo("%g mm: %.0f N, of %.0f to %.0f", millimetres, load, measured.numbers(1)[row], measured.numbers(2)[row]);
      QCOMPARE_GT(load, 0.9 * measured.numbers(1)[row]);
      QCOMPARE_LT(load, 1.1 * measured.numbers(2)[row]);
    }
  }

  void the_first_half_of_virkler_s_curves_foretells_the_second() {
    const Outcome panel(stored_case("fracture-virkler.toml"));
    const double halfway = panel.when("cycles", 1e5, "crack_length");
    qInfo("%.1f mm at 100,000 cycles and %.1f at 200,000", 1000 * halfway, 1000 * panel.last("crack_length"));
    FS_COMPARE_NEAR(halfway / median_virkler_crack(100), 1, 0.1);
    FS_COMPARE_NEAR(panel.last("crack_length") / median_virkler_crack(200), 1, 0.2);
  }

  void peridigm_s_tensile_bar_has_its_modulus() {
    const Outcome bar(case_on_data(R"(
body = {{ mesh = "{}/tensile_exodus/tensile_test.g", unit = "cm" }}
materials = [{{ young_modulus = 180e9, poisson_ratio = 0.3 }}]
loads = [{{ name = "bottom", where = "set", set = "block_1", x = 0, y = 0, z = 0 }},
         {{ name = "top", where = "set", set = "block_3", x = 0, y = 1e-4, z = 0 }}]
probes = [{{ name = "gauge", type = "opening", position = [0, -0.01, 0], other = [0, 0.01, 0] }}]
analysis = {{ type = "quasi_static", steps = 1 }}
)"));
    const double modulus = bar.last("top_force_y") / (0.00635 * 0.00315) / (bar.last("gauge") / 0.02);
    qInfo("%.1f GPa", modulus / 1e9);
    FS_COMPARE_NEAR(modulus / 180e9, 1, 0.03);
  }

  void peridigm_s_ball_strikes_its_disc() {
    const Outcome impact(case_on_data(R"(
body.mesh = "{}/disk_impact/disk_impact.g"
materials = [{{ young_modulus = 22.35e9, density = 2200, critical_stretch = 5e-4 }},
             {{ young_modulus = 201e9, poisson_ratio = 0.29, density = 7700, where = "set", set = "block_2" }}]
loads = [{{ name = "throw", type = "initial_velocity", where = "set", set = "block_2", z = -100 }}]
analysis.end = 100e-6
)"));
    qInfo("energy to %.1e in %g steps", impact.figure("energy_error").number(), impact.figure("steps").number());
    QCOMPARE_GT(impact.figure("broken_bonds").number(), 1e4);
    FS_COMPARE_NEAR(impact.last("momentum_z") / impact.history("momentum_z").front(), 1, 1e-9);
    QCOMPARE_LT(impact.figure("energy_error").number(), 0.01);
  }

  void a_beam_of_tetrahedra_stretches_by_its_modulus() {
    const Outcome beam(case_on_data(R"(
body.mesh = "{}/gmsh/1650beam13539.msh"
materials = [{{ young_modulus = 30e9, poisson_ratio = 0.2 }}]
loads = [{{ name = "left", type = "traction", where = "x_min", x = -3e6 }},
         {{ name = "right", type = "traction", where = "x_max", x = 3e6 }}]
analysis = {{ type = "quasi_static", steps = 1 }}
)"));
    const double strain = (beam.last("right_displacement_x") - beam.last("left_displacement_x")) / 1.65;
    qInfo("%+.1f%%", strain * 1e6 - 100);
    FS_COMPARE_NEAR(strain, 1e-4, 3e-6);
  }
};

FS_SUITE(FractureCasesTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_cases_test.moc"

#include <cmath>
#include <numeric>

#include "engine/plasma/gases/gas.h"
#include "engine/solvers.h"
#include "tests/support/discharges.h"

namespace fieldscope::test {
namespace {

constexpr double period = 1 / 13.56e6;

Case averaged_between(Case the_case, double from, double end) {
  the_case.set("average.from", from);
  the_case.set("time.end", end);
  return the_case;
}

class PlasmaCasesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  // A GPU runs it whole. The CPU averages over 100 periods from the 500th, where the mean still scatters by 1%.
  void reproduces_turners_first_case() {
    const bool whole = test_device().is_cuda();
    const Case the_case = stored_case("plasma-turner1.toml");
    const PlasmaOutcome outcome(whole ? the_case : averaged_between(the_case, 500 * period, 600 * period));
    QCOMPARE(outcome.history("particles_ions").front(), 65'536);
    const std::vector reference = Table(shared_data("plasma/turner_he/Benchmark_A.csv")).numbers(4);
    const std::vector density = outcome.profile("density_ions");
    QCOMPARE(density.size(), reference.size());
    double squares = 0;
    for (std::size_t i = 0; i < density.size(); ++i) squares += std::pow(density[i] / reference[i] - 1, 2) / 129;
    qInfo("mid-plane %.4f of the reference, %.4f rms", density[64] / reference[64], std::sqrt(squares));
    const double tolerance = whole ? 0.02 : 0.04;
    FS_COMPARE_WITHIN(density[64], reference[64], tolerance);
    QCOMPARE_LT(std::sqrt(squares), tolerance);
    FS_COMPARE_WITHIN(outcome.figure("species.electrons.power.heating") / 0.02, 34.3, 0.02);
    FS_COMPARE_WITHIN(outcome.figure("species.ions.power.heating") / 0.02, 90.6, 0.02);
    FS_COMPARE_WITHIN(outcome.figure("walls.x_max.species.ions.current") / 0.02, 0.219, 0.02);
    QCOMPARE_LT(std::abs(outcome.figure("power.unaccounted")), 0.003 * outcome.figure("power.supplied"));
    QCOMPARE(outcome.warnings(), "");
  }

  void ignites_as_edupic_does() {
    constexpr int periods = 30;
    const PlasmaOutcome outcome(
        averaged_between(stored_case("plasma-edupic.toml"), (periods - 1) * period, periods * period));
    const Table reference(shared_data("plasma/edupic_ar/Figure9_conv.dat"));
    FS_COMPARE_WITHIN(outcome.figure("weight"), 7e4, 1e-9);
    qInfo("%.0f ions against %.0f", outcome.history("particles_ions").back(), reference.numbers(2)[periods - 1]);
    FS_COMPARE_WITHIN(outcome.history("particles_electrons").back(), reference.numbers(1)[periods - 1], 0.1);
    FS_COMPARE_WITHIN(outcome.history("particles_ions").back(), reference.numbers(2)[periods - 1], 0.1);
  }

  void starts_and_resumes_charoys_case() {
    const Case narrow = changed(stored_case("plasma-charoy.toml"), {"domain.size=0.025,0.0008", "domain.cells=500,16",
                                                                    "particles.per_cell=10", "output.frames=1"});
    const ScratchFolder folder;
    run_to_end(averaged_between(narrow, 1e-9, 6e-9), folder / "whole", test_device());
    run_to_end(averaged_between(narrow, 1e-9, 2e-9), folder / "parts", test_device());
    run_to_end(averaged_between(narrow, 1e-9, 6e-9), folder / "parts", test_device(), Existing::resume);
    QCOMPARE(read_file(folder / "parts/profiles.csv"), read_file(folder / "whole/profiles.csv"));
    const std::vector potential = column(folder / "whole/profiles.csv", "potential");
    FS_COMPARE_NEAR(potential[0], 200, 1e-9);
    FS_COMPARE_NEAR(potential[480], 0, 1e-6);
    // The source's 400 A/m² of pairs, each ion with 1.5 times 0.5 eV.
    FS_COMPARE_WITHIN(read_summary(folder / "whole")["results"]["species"]["ions"]["power"]["sources"].number(),
                      400 * 0.0008 * 0.75, 0.1);
  }

  void has_built_in_gases_that_match_the_tables() {
    using plasma::GasData;
    std::vector<LogEntry> notes;
    const auto from_file = [&](const char* name, const char* file) {
      return plasma::load_gas({.name = name, .files = {shared_data(file)}}, "gas", 1e20, notes);
    };
    const auto argon = plasma::load_gas({.data = GasData::argon}, "gas", 1e20, notes);
    const auto helium = plasma::load_gas({.data = GasData::helium}, "gas", 1e20, notes);
    const auto edupic = from_file("Ar", "plasma/edupic_ar/Ar_edupic_lxcat_layout.txt");
    const auto turner = from_file("He", "plasma/turner_he/He_turner_lxcat_layout.txt");
    for (const double energy : {0.1, 3.0, 17.0, 60.0, 400.0}) {
      for (int process = 0; process < 3; ++process)
        FS_COMPARE_NEAR(argon.electrons[process].at(energy), edupic.electrons[process].at(energy),
                        0.002 * edupic.electrons[process].at(energy));
      for (int process = 0; process < 2; ++process)
        FS_COMPARE_WITHIN(helium.ions.at("He+")[process].at(energy), turner.ions.at("He+")[1 - process].at(energy),
                          0.005);
      if (energy < 100) FS_COMPARE_WITHIN(helium.electrons[0].at(energy), turner.electrons[0].at(energy), 0.4);
    }
  }
};

FS_SUITE(PlasmaCasesTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_cases_test.moc"

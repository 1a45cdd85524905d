#include <numeric>

#include <fmt/format.h>

#include "engine/io/netcdf_file.h"
#include "engine/plasma/setup/magnetic_map.h"
#include "engine/solvers.h"
#include "tests/support/discharges.h"

namespace fieldscope::test {
namespace {

/// A few periods of a discharge that has one of everything.
Case discharge() {
  return plasma_case(R"toml(
domain = { size = [0.02, 0.02], cells = [48, 40] }
species = [{ name = "electrons", density = 1e14, temperature = 8 },
           { name = "ions", type = "ion", mass = 4, density = 1e14, temperature = 2, subcycle = 7 }]
particles.per_cell = 10
gases = [{ name = "He", data = "helium", pressure = 20 }]
edges.x_max = { circuit = "capacitor", capacitance = 1e-10, waves = [{ amplitude = 200, frequency = 2e8 }], ion_yield = 0.5 }
solids = [{ name = "glass", type = "dielectric", permittivity = 4, shape = { centre = [0.01, 0.01], radius = 0.002 }, electron_yield = 0.4 }]
sources = [{ name = "pairs", species = "electrons", partner = "ions", rate = 5e21 },
           { name = "cathode", type = "cathode", species = "electrons", line = [[0.002, 0], [0.002, 0.02]], anode = "x_max" }]
field.magnetic_z = "0.005 * x / 0.02"
time = { step = 5e-11, end = 2e-8 }
average = { from = 5e-9, phases = 4 }
output = { frames = 2, every = 50, particles = 1000 })toml");
}

std::string problem_of(const Case& the_case) {
  const std::vector problems = solver_for(the_case).previewer()->preview(the_case, Device::cpu()).problems;
  return problems.empty() ? "none" : problems.front().key + ": " + problems.front().message;
}

class PlasmaRunTest : public QObject {
  Q_OBJECT

  Site site_;

  std::filesystem::path run(const Case& the_case, const std::string& name, Existing existing = Existing::refuse) const {
    const RunStatus status = run_to_end(the_case, site_ / name, test_device(), existing);
    if (status.state != RunState::finished) throw RunError(status.failure.message);
    return site_ / name;
  }

  void compare_results(const std::string& first, const std::string& second) const {
    for (const char* file : {"profiles.csv", "phase_profiles.csv", "wall_energy_angle.csv", "collisions.csv",
                             "waveforms.csv", "openpmd/data_400.h5"})
      QVERIFY2(read_file(site_ / first / file) == read_file(site_ / second / file), file);
    QVERIFY(read_summary(site_ / first)["results"] == read_summary(site_ / second)["results"]);
  }

 private slots:
  void initTestCase() { run(discharge(), "whole"); }

  void gives_the_same_bits_whatever_is_written() {
    run(changed(discharge(), {"output.every=7", "output.frames=5"}), "busy");
    compare_results("whole", "busy");
  }

  void resumes_exactly_before_and_during_the_averages() {
    run(changed(discharge(), {"time.end=2.5e-9", "average.from=1e-9"}), "parts");
    run(changed(discharge(), {"time.end=1.25e-8"}), "parts", Existing::resume);
    run(discharge(), "parts", Existing::resume);
    compare_results("whole", "parts");
    QCOMPARE(read_file(site_ / "parts/history.csv"), read_file(site_ / "whole/history.csv"));
  }

  void averages_over_whole_periods_or_says_so() {
    const auto steps = [&](const Case& the_case, Existing existing) {
      const Value summary = read_summary(run(changed(the_case, {"edges.x_max.circuit=direct"}), "periods", existing));
      return std::tuple{summary["results"]["steps"].number(),
                        summary["results"]["walls"]["x_max"]["mean_voltage"].number(),
                        summary["warnings"].list().size()};
    };
    Case usual = discharge();
    usual.set("average.from", {});
    for (const auto& [the_case, existing, expected] :
         {std::tuple{changed(usual, {"average.from=1.3e-8"}), Existing::overwrite, 460},
          {usual, Existing::overwrite, 400},
          {changed(usual, {"time.end=2.1e-8"}), Existing::resume, 500},
          {changed(usual, {"time.end=2.1e-8"}), Existing::resume, 500}}) {
      const auto [taken, mean_voltage, warnings] = steps(the_case, existing);
      QCOMPARE(taken, expected);
      FS_COMPARE_NEAR(mean_voltage, 0, 1e-9);
      QCOMPARE(warnings, 0);
    }
    FS_VERIFY_CONTAINS(PlasmaOutcome(changed(usual, {"average.from=1.8e-8"})).warnings(),
                       "The averages span 0.4 periods");
  }

  void finds_the_pulses_of_a_table_and_the_fundamental_of_waves() {
    Case automatic =
        changed(discharge(), {"edges.x_max.circuit=direct", "edges.x_max.waves=[]",
                              "edges.x_max.voltage=[[0, 0], [1e-9, 0], [1.001e-9, -9], [1.1e-9, -9], [1.101e-9, 0]]",
                              "average.phases=1", "average.from=0", "time.end=2e-9"});
    automatic.set("time.step", {});
    FS_COMPARE_WITHIN(PlasmaOutcome(automatic).figure("walls.x_max.mean_voltage"), -0.45, 0.02);
    const PlasmaOutcome two(changed(
        discharge(), {"edges.x_max.waves=[{ amplitude = 9, frequency = 4e8 }, { amplitude = 9, frequency = 6e8 }]",
                      "average.from=1.25e-8"}));
    QCOMPARE(two.figure("steps"), 450);
  }

  void warns_of_what_spoils_a_result() {
    const Case brief = changed(discharge(), {"time.end=1e-10", "average.from=0"});
    FS_VERIFY_CONTAINS(PlasmaOutcome(changed(brief, {"edges.x_max.voltage=1e5"})).warnings(),
                       "the push is not relativistic: their speed is then 14% too high");
    FS_VERIFY_CONTAINS(PlasmaOutcome(changed(brief, {"species.ions.temperature=300"})).warnings(),
                       "300 eV, not kelvin");
    FS_VERIFY_CONTAINS(
        PlasmaOutcome(changed(discharge(), {"sources=[]", "species.electrons.density=1e10", "species.ions.density=1e10",
                                            "field.magnetic_z=0", "gases=[]", "time.end=1e-7"}))
            .warnings(),
        "simulated electrons are left");
  }

  void accounts_for_all_power() {
    const Value power = read_summary(site_ / "whole")["results"]["power"];
    QCOMPARE_LT(std::abs(power["unaccounted"].number()), 0.05 * power["supplied"].number());
  }

  // libnetcdf reads HDF5, and has no part in writing these files.
  void writes_openpmd() {
    const NetcdfFile file(site_ / "whole/openpmd/data_400.h5", NetcdfFile::Mode::read);
    const auto values = [&](const char* path, const char* name, std::size_t count) {
      int group = 0;
      int variable = 0;
      std::vector<double> numbers(count);
      file.call(nc_inq_grp_full_ncid, path, &group);
      file.call([&](int) { return nc_inq_varid(group, name, &variable); });
      file.call([&](int) { return nc_get_var_double(group, variable, numbers.data()); });
      return numbers;
    };
    const std::vector potential = values("/data/400/meshes", "phi", 49 * 40);
    const std::vector field = values("/data/400/meshes/E", "x", 49 * 40);
    FS_COMPARE_WITHIN(potential[48], column(site_ / "whole/history.csv", "voltage_x_max").back(), 1e-9);
    FS_COMPARE_WITHIN(field[49 + 5], (potential[49 + 4] - potential[49 + 6]) / (2 * 0.02 / 48), 1e-9);
    const std::vector weights = values("/data/400/particles/ions", "weighting", 2000);
    const double real = column(site_ / "whole/history.csv", "particles_ions").back() *
                        read_summary(site_ / "whole")["results"]["weight"].number();
    FS_COMPARE_WITHIN(std::reduce(weights.begin(), weights.end()), real, 1e-9);
  }

  void grows_its_storage_and_drops_no_particle() {
    const PlasmaOutcome outcome(plasma_case(R"(
domain = { size = [1, 1], cells = [64, 64] }
species = [{ name = "electrons", temperature = 1 }]
particles = { per_cell = 1, density = 4096 }
edges = { x_min.type = "neumann", x_max.type = "neumann" }
sources = [{ name = "flood", species = "electrons", rate = 4.0005e11 }]
time = { step = 1e-8, end = 1e-6 }
average.from = 2e-7)"));
    QCOMPARE(outcome.history("particles_electrons").back(), 400'050);
    QCOMPARE(outcome.figure("samples"), 7);
    FS_COMPARE_WITHIN(outcome.figure("species.electrons.particles"), 4000.5 * 64, 1e-5);
  }

  void says_what_is_not_resolved_and_what_would_do() {
    const Case coarse = changed(discharge(), {"species.electrons.density=1e16", "species.ions.density=1e16",
                                              "species.electrons.temperature=2", "time.step=1e-10", "time.end=1e-9",
                                              "average.from=0", "field.magnetic_z=0.05", "gases.He.pressure=200"});
    const PlasmaOutcome outcome(coarse);
    FS_VERIFY_CONTAINS(outcome.warnings(),
                       "The Debye length of 0.000105 m is not resolved: a cell is 4.8 times as long. domain.cells = "
                       "[191, 191] would do.");
    FS_VERIFY_CONTAINS(
        outcome.warnings(),
        "The plasma frequency is not resolved: its rate times the step is 0.56. time.step = 3.5e-11 would do.");
    FS_VERIFY_CONTAINS(
        outcome.warnings(),
        "The gyration of electrons is not resolved: its rate times the step is 0.88. time.step = 2.2e-11 would do.");
    FS_VERIFY_CONTAINS(outcome.warnings(), "The collision rate of electrons is not resolved");
    FS_VERIFY_CONTAINS(problem_of(changed(coarse, {"time.step=4e-10"})),
                       "time.step: The plasma frequency is not resolved, so the run cannot be trusted");
  }

  void warns_and_then_stops_when_the_plasma_outgrows_the_step() {
    const Case growing =
        changed(discharge(), {"sources.pairs.rate=2e25", "particles.density=2e16", "particles.per_cell=2"});
    FS_VERIFY_CONTAINS(PlasmaOutcome(changed(growing, {"time.end=2.5e-9", "average.from=0"})).warnings(),
                       "At 2.5e-09 s: The plasma frequency is not resolved");
    FS_VERIFY_CONTAINS(error_of<RunError>([&] { PlasmaOutcome(changed(growing, {"time.end=1e-7"})); }),
                       "cannot be trusted");
  }

  void chooses_a_step_that_divides_the_period() {
    Case automatic = discharge();
    automatic.set("time.step", {});
    const PlasmaOutcome outcome(automatic);
    FS_COMPARE_NEAR(std::remainder(5e-9 / outcome.figure("time_step"), 1), 0, 1e-9);
    QCOMPARE(outcome.warnings(), "");
  }

  void reads_a_magnetic_map_in_any_order_and_unit() {
    const plasma::MagneticMap map(site_.write(
        "map.csv", "y (mm);x (mm);Bz (mT);Bx_G\n10;4;7;0\n0;0;1;10\n0;4;3;10\n10;0;5;0\n0;1;1,5;10\n10;1;5,5;0\n"));
    FS_COMPARE_NEAR(length(map.at({0.002, 0.0025}) - Point3{0.75e-3, 0, 3e-3}), 0, 1e-15);
    FS_VERIFY_CONTAINS(
        error_of([&] { plasma::MagneticMap(site_.write("holed.csv", "x,y,Bz\n0,0,1\n1,0,1\n0,1,1\n")); }),
        "do not fill a grid of 2 by 2");
    const auto with_header = [&](const std::string& header) {
      return plasma::MagneticMap(site_.write("line.csv", header + "\n0,1,2\n1,1,2\n"));
    };
    QCOMPARE(with_header("% x (mm),mf.Bx (mT),B y (mT)").at({}), (Point3{1e-3, 2e-3, 0}));
    FS_VERIFY_CONTAINS(error_of([&] { with_header("x,Br,Bz"); }), "'br' is none of Bx, By and Bz");
    FS_VERIFY_CONTAINS(error_of([&] { with_header("x,Bx (mT),By"); }), "to all columns of a kind");
    FS_VERIFY_CONTAINS(problem_of(changed(discharge(), {"field.magnetic_map=" + (site_ / "map.csv").string()})),
                       "field.magnetic_map: it covers x from 0 to 0.004 m");
  }

  void names_the_key_of_a_fault() {
    for (const auto& [assignment, problem] : std::vector<std::pair<std::string, std::string>>{
             {"edges.y_max.type=neumann", "edges.y_min.type: y_min is periodic and y_max is not"},
             {"domain.cells=48.5,40", "domain.cells: must be whole numbers"},
             {"species.ions.mass=6.6e-27", "species[1].mass: must be at least"},
             {"species.ions.mass=40", "gases[0].ion: ionisation needs a species for its ions: add one with type"},
             {"species.ions.name=He+", "species[1].name: may hold only letters"},
             {"species.ions.density=1e14*(x-0.01)", "species[1].density: it is negative at x ="},
             {"species.ions.density=1e14*z", "species[1].density: is no formula of x and y"},
             {"field.magnetic_z=0,01", "field.magnetic_z: a comma parts two formulas"},
             {"field.magnetic_z=1e-5/x", "field.magnetic_z: the formula has no value at x = 0, y = 0"},
             {"gases.He.density=1e21", "gases[0].pressure: give either a pressure or a density"},
             {"sources.pairs.partner=ion",
              "sources[0].partner: there is no species 'ion'; choose from electrons, ions"},
             {"sources.cathode.anode=glass", "sources[1].anode: must be an electrode"},
             {"solids.glass.shape={ centre = [10, 10], radius = 2 }", "solids[0].shape: it fills no cell"},
             {"edges.y_min.voltage=1", R"(edges.y_min.voltage: is used only when type is "dirichlet")"},
             {"particles.per_cell=1e7", "particles.per_cell: that makes"},
             {"average.from=1", "average.from: must be before time.end"}}) {
      FS_VERIFY_CONTAINS(problem_of(changed(discharge(), {assignment})), problem);
    }
  }

  void runs_each_example_without_a_warning() {
    for (const Example& example : solver_named("plasma").examples()) {
      const Case whole = create_example(example.name, site_ / example.name);
      QCOMPARE(
          PlasmaOutcome(changed(whole, {fmt::format("time.end={}", 500 * whole.get("time.step").number())})).warnings(),
          "");
    }
  }
};

FS_SUITE(PlasmaRunTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_run_test.moc"

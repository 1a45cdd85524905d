#include <fmt/format.h>

#include "engine/case/parameter.h"
#include "engine/fracture/settings.h"
#include "engine/solvers.h"
#include "tests/support/runs.h"
#include "tests/support/specimens.h"

namespace fieldscope::test {
namespace {

using Changes = std::vector<std::string>;

Case notched_plate() {
  return fracture_case(R"(
body = { space = "plane_stress", thickness = 0.01, spacing = 0.001 }
solids = [{ min = [0, 0], max = [0.06, 0.04] }]
cracks = [{ line = [[0, 0.02], [0.02, 0.02]] }]
materials = [{ young_modulus = 30e9, poisson_ratio = 0.2, density = 2400, fracture_energy = 100 }]
loads = [{ name = "bottom", where = "y_min", x = 0, y = 0 }, { name = "top", type = "traction", where = "y_max", y = 4e6 }]
probes = [{ name = "corner", position = [0, 0.04] }]
analysis.end = 400e-6
)");
}

/// 40 by 20 squares in Abaqus's form. Of the 21 nodes at x = 20, the right half has its own copies of the lowest.
std::string strip_with_seam(int doubled_nodes) {
  std::string text = "*Node\n";
  for (int k = 0; k < 41 * 21; ++k) text += fmt::format("{}, {}, {}\n", k + 1, k % 41, k / 41);
  for (int y = 0; y < doubled_nodes; ++y) text += fmt::format("{}, 20, {}\n", 1000 + y, y);
  text += "*Element, type=CPS4\n";
  for (int k = 0; k < 40 * 20; ++k) {
    const int x = k % 40;
    const int y = k / 40;
    const auto left = [&](int row) { return x == 20 && row < doubled_nodes ? 1000 + row : 41 * row + x + 1; };
    text += fmt::format("{}, {}, {}, {}, {}\n", k + 1, left(y), 41 * y + x + 2, 41 * (y + 1) + x + 2, left(y + 1));
  }
  return text + "*Elset, elset=last, generate\n40, 800, 40\n*Surface, name=end\nlast, S2\n";
}

class FractureRunTest : public QObject {
  Q_OBJECT

 private slots:
  void a_stopped_run_resumes_to_the_same_files_data() {
    QTest::addColumn<Changes>("changes");
    QTest::newRow("transient") << Changes{"output.rows=1000"};
    QTest::newRow("single") << Changes{"output.rows=1000", "analysis.precision=single"};
    QTest::newRow("softening") << Changes{
        "analysis.type=quasi_static",  "materials[0].law=softening", "materials[0].tensile_strength=4e6",
        "loads.top.type=displacement", "loads.top.y=4e-5",           "materials[0].fracture_energy=15"};
    QTest::newRow("fatigue") << Changes{"analysis.type=fatigue", "loads.top.y=1e6", "analysis.stop_length=0.028",
                                        "materials[0].fatigue.paris_coefficient=1e-6",
                                        "materials[0].fatigue.paris_exponent=3"};
  }
  void a_stopped_run_resumes_to_the_same_files() {
    QFETCH(Changes, changes);
    const ScratchFolder folder;
    const Case the_case = changed(notched_plate(), changes);
    QCOMPARE(run_to_end(the_case, folder / "whole", test_device()).failure.message, "");
    Run run(solver_for(the_case), the_case, {folder / "broken", test_device()});
    while (run.wait(0.001).progress.fraction < 0.3) QVERIFY(!run.status().ended());
    run.stop();
    QCOMPARE(run.wait().state, RunState::stopped);
    QCOMPARE(run_to_end(the_case, folder / "broken", test_device(), Existing::resume).state, RunState::finished);
    QCOMPARE_GT(column(folder / "whole/history.csv", "crack_length").back(), 0.025);
    for (const char* name : {"history.csv", "series.pvd", "vtk/frame_00005.vtp"})
      QVERIFY2(read_file(folder / "whole" / name) == read_file(folder / "broken" / name), name);
    QVERIFY(read_summary(folder / "whole")["results"] == read_summary(folder / "broken")["results"]);
  }

  void a_load_that_the_cracked_body_cannot_carry_ends_the_run() {
    const Outcome plate(changed(notched_plate(), {"analysis.type=quasi_static", "loads.top.y=10e6"}));
    QVERIFY(plate.figure("collapsed") == Value(true));
    QCOMPARE_LT(plate.last("top_force_y"), 3000);
    FS_COMPARE_NEAR(plate.last("bottom_force_y") / plate.last("top_force_y"), -1, 1e-3);
  }

  /// Lists are found particle by particle, without the lattice's short cuts.
  void a_lattice_has_the_bonds_that_lists_would_have() {
    Case block = fracture_case(R"(
body.spacing = 0.001
solids = [{ min = [0, 0, 0], max = [0.05, 0.02, 0.008] }]
holes = [{ shape = "sphere", centre = [0.03, 0.01, 0.004], radius = 0.003 }, { min = [0.035, 0.015], max = [1, 0.016] }]
cracks = [{ line = [[0, 0.008], [0.015, 0.008]] }]
materials = [{ young_modulus = 30e9, density = 2400 },
             { young_modulus = 10e9, density = 2400, where = "box", min = [0.018, -1], max = [1, 0.005] }]
loads = [{ name = "top", type = "traction", where = "y_max", y = 4e6 }]
analysis = { end = 10e-6, time_step = 1e-7 }
)");
    const Outcome shared(block);
    block.assign("body.jitter=1e-12");
    const Outcome listed(block);
    QVERIFY(shared.figure("bonds") == listed.figure("bonds"));
    QCOMPARE_LT(std::abs(shared.last("strain_energy") / listed.last("strain_energy") - 1), 1e-6);
  }

  void no_bond_breaks_in_a_no_fail_zone() {
    Case the_case = changed(notched_plate(), {"analysis.end=100e-6"});
    QCOMPARE_GT(Outcome(the_case).last("crack_length"), 0.05);
    the_case.append("no_fail");
    const Outcome held(changed(the_case, {"no_fail[0].min=0.03,0", "no_fail[0].max=1,1"}));
    QVERIFY(std::ranges::none_of(held.damaged(0), [](Point3 place) { return place.x > 0.03; }));
  }

  void a_closed_crack_carries_compression() {
    const Case squeezed =
        changed(notched_plate(), {"cracks[0].line=[[0, 0.02], [0.06, 0.02]]", "loads.top.y=[[0, 0], [3e-4, -1e6]]"});
    FS_COMPARE_NEAR(Outcome(squeezed).last("bottom_force_y"), 600, 60);
    FS_COMPARE_NEAR(Outcome(changed(squeezed, {"analysis.contact=false"})).last("bottom_force_y"), 0, 1e-6);
  }

  void parts_of_a_mesh_that_touch_are_bonded_but_a_seam_stays_open() {
    const ScratchFolder folder;
    const auto force_with = [&](int doubled_nodes) {
      write_file(folder / "strip.inp", strip_with_seam(doubled_nodes));
      const Case strip = fracture_case(fmt::format(R"(
body = {{ space = "plane_stress", thickness = 1, mesh = "{}", unit = "mm" }}
materials = [{{ young_modulus = 1e9 }}]
loads = [{{ name = "left", where = "x_min", x = 0 }}, {{ name = "right", where = "x_max", x = 1e-6 }}]
analysis = {{ type = "quasi_static", steps = 1 }}
)",
                                                   (folder / "strip.inp").string()));
      return Outcome(strip).last("right_force_x");
    };
    FS_COMPARE_NEAR(force_with(0) / (1e9 * 0.02 * 1e-6 / 0.039), 1, 0.02);
    FS_COMPARE_NEAR(force_with(21) / force_with(0), 1, 1e-3);
    QCOMPARE_LT(force_with(10) / force_with(0), 0.8);
  }

  void a_traction_on_a_mesh_s_surface_leaves_the_other_sides_of_its_elements_alone() {
    const ScratchFolder folder;
    write_file(folder / "strip.inp", strip_with_seam(0));
    const Outcome strip(changed(fracture_case(R"(
body = { space = "plane_stress", thickness = 1, unit = "mm" }
materials = [{ young_modulus = 1e9 }]
loads = [{ name = "left", where = "x_min", x = 0 }, { name = "right", type = "traction", where = "set", set = "end", x = 1e3 }]
analysis = { type = "quasi_static", steps = 1 }
)"),
                                {"body.mesh=" + (folder / "strip.inp").string()}));
    FS_COMPARE_NEAR(strip.last("right_force_x"), 20, 1e-6);
  }

  void a_ball_does_not_swallow_a_soft_body() {
    const Outcome impact(fracture_case(R"(
body = { space = "plane_stress", thickness = 0.01, spacing = 0.001 }
solids = [{ min = [-0.03, -0.04], max = [0.03, 0] }]
materials = [{ young_modulus = 5e6, density = 1000, critical_stretch = 0.3 }]
impactors = [{ name = "ball", centre = [0, 0.006], radius = 0.005, velocity = [0, -30] }]
analysis.end = 0.0006
)"));
    const Point3 ball{0, 0.006 + impact.last("ball_displacement_y"), 0};
    for (std::size_t i = 0; i < impact.field("damage").size(); ++i) {
      const Point3 moved{impact.field("displacement_x")[i], impact.field("displacement_y")[i], 0};
      QCOMPARE_GT(length(impact.position(i) + moved - ball), 0.004);
    }
  }

  void faults_of_a_case_are_refused_before_anything_is_written() {
    const ScratchFolder folder;
    for (const auto& [change, message] : {std::pair{"body.spacing=1e-7", "the limit is"},
                                          {"body.spacing=0.04", "one particle thick"},
                                          {"cracks[0].line=[[0, 20], [20, 20]]", "outside the body"},
                                          {"materials[0].model=bond", "choose the state-based model"},
                                          {"materials[0].critical_stretch=0.01", "not both"},
                                          {"loads.top.z=1", "has no z"},
                                          {"loads.top.where=z_max", "no such face"},
                                          {"probes.corner.position=0,40", "outside the body"},
                                          {"probes.corner.name=work", "a column work already"},
                                          {"probes.corner.name=top_force_y", "already"},
                                          {"analysis.type=fatigue", "S-N or Paris data"}}) {
      const Case the_case = changed(notched_plate(), {change});
      const RunStatus status = run_to_end(the_case, folder / "results", test_device());
      FS_VERIFY_CONTAINS(status.failure.message, message);
      QVERIFY(status.bad_input && !exists(folder / "results"));
      FS_VERIFY_CONTAINS(solver_for(the_case).previewer()->preview(the_case, test_device()).problems.at(0).message,
                         message);
    }
  }

  void a_body_that_nothing_holds_is_refused() {
    Case loose = changed(notched_plate(), {"analysis.type=quasi_static"});
    loose.remove("loads", 0);
    FS_VERIFY_CONTAINS(error_of<RunError>([&] { const Outcome outcome(loose); }), "do not balance");
  }

  void the_reference_page_is_current() {
    QVERIFY(read_file(source_folder() / "docs/fracture-parameters.md") == reference_page(fracture::schema()));
  }
};

FS_SUITE(FractureRunTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_run_test.moc"

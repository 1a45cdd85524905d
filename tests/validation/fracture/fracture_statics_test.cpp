#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "tests/support/specimens.h"

namespace fieldscope::test {
namespace {

constexpr double pi = std::numbers::pi;

/// 60 by 30 by 8 mm, and free but for 100 MPa along x.
Case pulled_plate(const std::string& space) {
  return fracture_case(fmt::format(R"(
body = {{ space = "{0}", spacing = 0.001{1} }}
solids = [{{ min = [0, 0, 0], max = [0.06, 0.03, 0.008] }}]
materials = [{{ young_modulus = 200e9 }}]
loads = [{{ name = "left", type = "traction", where = "x_min", x = -100e6 }},
         {{ name = "right", type = "traction", where = "x_max", x = 100e6 }}]
probes = [{{ name = "length", type = "opening", position = [0.01, 0.015, 0.004], other = [0.05, 0.015, 0.004] }},
          {{ name = "width", type = "opening", position = [0.03, 0, 0.004], other = [0.03, 0.03, 0.004] }},
          {{ name = "middle", type = "stress", position = [0.03, 0.015, 0.004] }}]
analysis = {{ type = "quasi_static", steps = 1 }}
)",
                                   space, space == "3d" ? "" : ", thickness = 0.008"));
}

/// 20 by 60 mm under 10 MPa along y.
Case cracked_strip(const std::string& line) {
  return fracture_case(fmt::format(R"(
body = {{ space = "plane_stress", thickness = 0.002, spacing = 0.0002 }}
solids = [{{ min = [0, -0.03, 0], max = [0.02, 0.03, 0.002] }}]
cracks = [{{ line = {} }}]
materials = [{{ young_modulus = 70e9 }}]
loads = [{{ name = "top", type = "traction", where = "y_max", y = 10e6 }},
         {{ name = "bottom", type = "traction", where = "y_min", y = -10e6 }}]
analysis = {{ type = "quasi_static", steps = 1 }}
)",
                                   line));
}

/// Tada's factor for an edge crack in a strip under tension, at a share of its width.
double edge_crack_factor(double share) {
  return 1.122 + share * (-0.231 + share * (10.55 + share * (-21.71 + share * 30.382)));
}

class FractureStaticsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_plate_in_tension_follows_hooke_data() {
    QTest::addColumn<QString>("space");
    QTest::addColumn<double>("poisson");
    QTest::addColumn<double>("jitter");
    for (const char* space : {"plane_stress", "plane_strain", "3d"}) {
      for (const double poisson : {0.0, 0.1, 0.25, 1.0 / 3, 0.45, 0.49})
        QTest::addRow("%s, %.2f", space, poisson) << space << poisson << 0.0;
      QTest::addRow("%s, jittered", space) << space << 0.3 << 0.2;
    }
  }
  void a_plate_in_tension_follows_hooke() {
    QFETCH(QString, space);
    QFETCH(double, poisson);
    QFETCH(double, jitter);
    const Outcome plate(
        changed(pulled_plate(space.toStdString()),
                {fmt::format("materials[0].poisson_ratio={}", poisson), fmt::format("body.jitter={}", jitter)}));
    const bool constrained = space == "plane_strain";
    const double strain = 100e6 / 200e9 * (constrained ? 1 - poisson * poisson : 1);
    const double along = plate.last("length") / 0.04 / strain;
    const double narrowing = -plate.last("width") / 0.03 / strain;
    qInfo("strain %+.2f%%, narrowing %.4f, stress %+.2f%%, %g iterations", 100 * (along - 1), narrowing,
          plate.last("middle_xx") / 1e6 - 100, plate.figure("iterations").number());
    FS_COMPARE_NEAR(along, 1, jitter == 0 ? 0.01 : 0.03);
    FS_COMPARE_NEAR(narrowing, constrained ? poisson / (1 - poisson) : poisson, jitter == 0 ? 0.01 : 0.03);
    FS_COMPARE_NEAR(plate.last("right_force_x"), 100e6 * 0.03 * 0.008, 1e-3);
    FS_COMPARE_NEAR(plate.last("middle_xx"), 100e6, jitter == 0 ? 3e6 : 5e6);
  }

  void two_materials_in_a_row_add_their_stretches() {
    Case the_case = changed(pulled_plate("plane_stress"), {"materials[0].poisson_ratio=0.3"});
    the_case.append("materials");
    const Outcome plate(
        changed(the_case, {"materials[1].young_modulus=4e9", "materials[1].poisson_ratio=0.006",
                           "materials[1].where=box", "materials[1].min=0.03,0", "materials[1].max=1,1"}));
    FS_COMPARE_NEAR(plate.last("length") / (0.02 * 100e6 * (1 / 200e9 + 1 / 4e9)), 1, 0.025);
  }

  /// The tractions' moments cancel on the surface, but not on the particles half a spacing below it.
  void a_plate_without_supports_takes_pure_shear() {
    const Outcome plate(fracture_case(R"(
body = { space = "plane_strain", thickness = 1, spacing = 0.001 }
solids = [{ min = [0, 0], max = [0.09, 0.04] }]
materials = [{ young_modulus = 260e9, poisson_ratio = 0.3 }]
loads = [{ name = "a", type = "traction", where = "x_min", y = -1e8 }, { name = "b", type = "traction", where = "x_max", y = 1e8 },
         { name = "c", type = "traction", where = "y_min", x = -1e8 }, { name = "d", type = "traction", where = "y_max", x = 1e8 }]
probes = [{ name = "diagonal", type = "opening", position = [0.035, 0.01], other = [0.055, 0.03] }]
analysis = { type = "quasi_static", steps = 1 }
)"));
    FS_COMPARE_NEAR(plate.last("diagonal") / std::hypot(0.02, 0.02) / (1e8 / (2 * 100e9)), 1, 0.025);
  }

  void a_warmed_body_expands_freely_or_pushes_its_supports() {
    const std::string bar = R"(
body.spacing = 0.001
solids = [{ min = [0, 0, 0], max = [0.06, 0.01, 0.01] }]
materials = [{ young_modulus = 200e9, poisson_ratio = 0.3, thermal_expansion = 1e-5 }]
prestress = [{ type = "thermal", temperature_change = 50 }]
probes = [{ name = "length", type = "opening", position = [0, 0.005, 0.005], other = [0.06, 0.005, 0.005] }]
analysis = { type = "quasi_static", steps = 1 }
)";
    const Outcome loose(fracture_case(bar));
    FS_COMPARE_NEAR(loose.last("length") / (0.06 * 5e-4), 1, 1e-3);
    QCOMPARE_LT(std::ranges::max(loose.field("von_mises")), 1e5);
    const Outcome held(fracture_case(
        bar + R"(loads = [{ name = "left", where = "x_min", x = 0 }, { name = "right", where = "x_max", x = 0 }])"));
    FS_COMPARE_NEAR(held.last("left_force_x") / (200e9 * 5e-4 * 1e-4), 1, 0.02);
  }

  void a_column_carries_its_own_weight() {
    const Outcome column(fracture_case(R"(
body = { space = "plane_stress", thickness = 0.5, spacing = 0.05 }
solids = [{ min = [0, 0], max = [1, 10] }]
materials = [{ young_modulus = 30e9, poisson_ratio = 0.2 }]
loads = [{ name = "weight", type = "body_force", where = "everywhere", y = -24000 },
         { name = "ground", where = "y_min", y = 0 }]
probes = [{ name = "top", position = [0.5, 10] }]
analysis = { type = "quasi_static", steps = 2 }
)"));
    FS_COMPARE_NEAR(column.last("ground_force_y") / (24000 * 5), 1, 1e-3);
    FS_COMPARE_NEAR(column.last("top_y") / (-24000 * 100 / (2 * 30e9)), 1, 0.015);
  }

  void a_thick_ring_under_pressure_follows_lame() {
    const Outcome ring(fracture_case(R"(
body = { space = "plane_stress", thickness = 1, spacing = 0.01 }
solids = [{ shape = "cylinder", centre = [0, 0], radius = 1 }]
holes = [{ shape = "cylinder", centre = [0, 0], radius = 0.5 }]
materials = [{ young_modulus = 1e9, poisson_ratio = 0.3 }]
loads = [{ name = "bore", type = "pressure", pressure = 1e6, where = "cylinder", centre = [0, 0], radius = 0.6 }]
probes = [{ name = "diameter", type = "opening", position = [-1, 0], other = [1, 0] }]
analysis = { type = "quasi_static", steps = 1 }
)"));
    FS_COMPARE_NEAR(ring.last("diameter") / (4 * 1e-3 * 0.25 / 0.75), 1, 0.02);
  }

  /// Along the ligament, within a radius of the hole. The plate is 32 radii wide, which adds 0.5% to Kirsch's stress.
  void the_stress_beside_a_hole_converges_to_kirsch() {
    const Case plate = fracture_case(R"(
body = { space = "plane_stress", thickness = 1 }
solids = [{ min = [0, 0], max = [16, 16] }]
holes = [{ shape = "cylinder", centre = [0, 0], radius = 1 }]
materials = [{ young_modulus = 191e9 }]
loads = [{ name = "pull", type = "traction", where = "y_max", y = 1 },
         { name = "axis", where = "x_min", x = 0 }, { name = "ligament", where = "y_min", y = 0 }]
analysis = { type = "quasi_static", steps = 1 }
)");
    double last_error = 1;
    for (const double spacing : {0.2, 0.1, 0.05}) {
      const Outcome run(changed(plate, {fmt::format("body.spacing={}", spacing)}));
      double error = 0;
      double peak = 0;
      for (std::size_t i = 0; const double stress : run.field("stress_yy")) {
        const Point3 place = run.position(i++);
        peak = std::max(peak, stress);
        if (place.y > spacing || place.x > 2) continue;
        const double ratio = 1 / (place.x * place.x);
        error += spacing * std::abs(stress / (1 + ratio / 2 + 1.5 * ratio * ratio) - 1);
      }
      qInfo("%g spacings a radius: peak %.3f, mean error %.1f%%", 1 / spacing, peak, 100 * error);
      QCOMPARE_LT(error, last_error);
      last_error = error;
      if (spacing < 0.06) FS_COMPARE_NEAR(peak, 3, 0.1);
    }
    QCOMPARE_LT(last_error, 0.02);
  }

  void the_stress_intensity_is_the_handbook_s() {
    const Outcome centre(cracked_strip("[[0.005, 0], [0.015, 0]]"));
    const double centre_share = centre.last("stress_intensity") / (10e6 * std::sqrt(pi * 0.005 / std::cos(pi / 4)));
    const Outcome edge(changed(cracked_strip("[[0, 0], [0.008, 0]]"), {"materials[0].poisson_ratio=0.2"}));
    const double edge_share = edge.last("stress_intensity") / (10e6 * std::sqrt(pi * 0.008) * edge_crack_factor(0.4));
    qInfo("centre crack %+.1f%%, edge crack %+.1f%%", 100 * (centre_share - 1), 100 * (edge_share - 1));
    FS_COMPARE_NEAR(centre.last("crack_length"), 0.005, 1e-5);
    FS_COMPARE_NEAR(centre_share, 1, 0.03);
    FS_COMPARE_NEAR(edge_share, 1, 0.03);
  }

  void another_tip_nearby_gives_the_right_stress_intensity_or_none() {
    for (const double half : {0.0004, 0.0006, 0.0008, 0.001, 0.0012, 0.0016, 0.0024}) {
      const double found =
          Outcome(cracked_strip(fmt::format("[[{}, 0], [{}, 0]]", 0.01 - half, 0.01 + half))).last("stress_intensity");
      if (std::isnan(found) && half < 0.001) continue;
      FS_COMPARE_NEAR(found / (10e6 * std::sqrt(pi * half / std::cos(pi * half / 0.02))), 1, 0.06);
    }
  }

  /// The clamped strip of Rivlin and Thomas has G = ½ E' ε² h, and pulled slowly it tears when that is its toughness.
  void a_brittle_crack_runs_at_its_fracture_energy_data() {
    QTest::addColumn<double>("poisson");
    for (const double poisson : {0.1, 0.4}) QTest::addRow("%.2f", poisson) << poisson;
  }
  void a_brittle_crack_runs_at_its_fracture_energy() {
    QFETCH(double, poisson);
    const Outcome strip(changed(fracture_case(R"(
body = { space = "plane_stress", thickness = 1, spacing = 0.001 }
solids = [{ min = [0, -0.02], max = [0.16, 0.02] }]
cracks = [{ line = [[0, 0], [0.05, 0]] }]
materials = [{ young_modulus = 10e9, fracture_energy = 100 }]
loads = [{ name = "bottom", where = "y_min", x = 0, y = 0 }, { name = "top", where = "y_max", x = 0, y = 4e-5 }]
analysis = { type = "quasi_static", steps = 100 }
)"),
                                {fmt::format("materials[0].poisson_ratio={}", poisson)}));
    const double pull = strip.when("crack_length", 0.07, "top_displacement_y");
    const double release = 10e9 / (1 - poisson * poisson) * pull * pull / (2 * 0.039);
    qInfo("it tears at %.0f J/m²", release);
    FS_COMPARE_NEAR(std::sqrt(release / 100), 1, 0.1);
  }
};

FS_SUITE(FractureStaticsTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_statics_test.moc"

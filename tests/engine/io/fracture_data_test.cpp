#include "engine/base/geometry.h"
#include "engine/io/rail_profile.h"
#include "engine/io/table.h"
#include "tests/engine/io/solid_checks.h"

namespace fieldscope::test {
namespace {

std::filesystem::path data(const std::string& name) { return shared_data("fracture") / name; }

class FractureDataTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  void meshes_have_the_published_counts_and_are_closed() {
    struct Sample {
      std::string file;
      std::size_t nodes;
      std::size_t elements;  ///< zero where no count is published
      std::size_t sets;
    };
    for (const Sample& sample : std::vector<Sample>{{"disk_impact/disk_impact.g", 20359, 14445 + 2522, 3},
                                                    {"tensile_exodus/tensile_test.g", 16524, 12625, 9},
                                                    {"abaqus/TensileTestMesh.inp", 21420, 16900, 2},
                                                    {"abaqus/CubeC3D4.inp", 265, 0, 0},
                                                    {"abaqus/CubeC3D8.inp", 216, 125, 2},
                                                    {"abaqus/CubeC3D10.inp", 1729, 0, 0},
                                                    {"gmsh/1650beam13539.msh", 13539, 66467, 0}}) {
      QVERIFY(is_solid_mesh(data(sample.file)));
      const SolidMesh mesh = read_solid_mesh(data(sample.file));
      QCOMPARE(mesh.nodes, sample.nodes);
      if (sample.elements > 0) QCOMPARE(mesh.sizes.size(), sample.elements);
      QCOMPARE(mesh.sets.size(), sample.sets);
      check_closed_body(mesh, sample.file.starts_with("abaqus/Cube") ? 8000 : total_size(mesh), 1e-6);
    }
  }

  void sets_have_the_published_counts() {
    QCOMPARE(set_of(read_solid_mesh(data("disk_impact/disk_impact.g")), "block_2").size(), 2522U);
    QCOMPARE(set_of(read_solid_mesh(data("abaqus/TensileTestMesh.inp")), "top").size(), 4200U);
  }

  void the_bar_of_points_is_ten_cubic_millimetres() {
    QVERIFY(is_solid_mesh(data("peridigm_text/wave_in_bar.txt")) &&
            !is_solid_mesh(data("peridigm_text/node_set_1.txt")));
    const SolidMesh mesh = read_solid_mesh(data("peridigm_text/wave_in_bar.txt"));
    QCOMPARE(mesh.sizes.size(), 10000U);
    FS_COMPARE_NEAR(total_size(mesh), 1e-8, 1e-18);
    QCOMPARE(read_element_numbers(data("peridigm_text/node_set_2.txt"), 10000).front(), 9400);
  }

  void rail_outlines_are_in_metres_and_upright() {
    Box rail;
    for (const NamedPoint& corner : read_points(data("rail/UIC60.csv"))) rail.include(corner.position);
    FS_COMPARE_NEAR(rail.width(), 0.150, 1e-4);
    FS_COMPARE_NEAR(rail.height(), 0.172, 1e-4);
    const Box head = bounds_of(read_rail_profile(data("rail/MBench_UIC60_v3.prr")));
    FS_COMPARE_NEAR(head.width(), 0.0743, 1e-4);
    FS_COMPARE_NEAR(head.min.y, -0.0385, 1e-4);
  }
};

FS_SUITE(FractureDataTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_data_test.moc"

#include <QAbstractButton>

#include "engine/io/mesh_file.h"
#include "tests/support/generated_meshes.h"
#include "tests/support/processes.h"
#include "tests/ui/workbench.h"

namespace fieldscope::test {
namespace {

/// Opens a bay in degrees, with an island, and asks for a generated mesh.
struct Bay : Workbench {
  Bay() {
    write_bed(folder / "bay.tif", {200, 120, {8, 54}, {0.001, 0}, {0, 0.001}, crs_as_wkt("EPSG:4326")}, [](Point p) {
      const double island = 16 * std::exp(-std::pow(length(p - Point{8.08, 54.07}) / 0.012, 2));
      return 150 * (p.x - 8.15) + 3 * std::sin(90 * p.y) + island;
    });
    window.open(folder / "bay.tif");
    FS_AWAIT(showsPicture());
    user.type("initial.level", "0");
    user.choose("mesh.kind", "generated");
  }

  bool isReady() const { return says("Ready to run") && showsPicture(); }
  const Mesh& mesh() const { return *viewport().view().scene()->mesh_of("bed"); }

  void draw(const QString& key, std::vector<Point> degrees) const {
    transform_points("EPSG:4326", viewport().view().scene()->crs, degrees);
    place("draw " + key, degrees);
  }
};

class MeshingWalkTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void aBayIsMeshedMarkedExportedAndRun() {
    Bay bay;
    const User& user = bay.user;
    user.type("mesh.size", "500");
    user.type("mesh.shore_size", "120");
    user.type("mesh.contour", "1");
    FS_AWAIT(bay.isReady());
    bay.draw("mesh.outline", {{8.02, 54.02}, {8.17, 54.005}, {8.17, 54.115}, {8.02, 54.1}});
    FS_AWAIT(bay.isReady());
    const Mesh* const mesh = &bay.mesh();

    user.click("add to boundaries");
    user.choose("boundaries[0].where", "along");
    bay.draw("boundaries[0].line", {{8.02, 54.02}, {8.02, 54.1}});
    FS_AWAIT(bay.isReady());
    QVERIFY(&bay.mesh() == mesh);
    user.click("show Cells");
    user.choose("Cells: Field", "Local time step");
    FS_AWAIT(bay.showsPicture());
    user.screenshot("meshing-time-step");

    user.click("Export");
    User::pickFile(bay.folder / "bay.2dm");
    FS_AWAIT(exists(bay.folder / "bay.2dm"));
    const Mesh saved = mesh_format_of("bay.2dm")->read(bay.folder / "bay.2dm");
    QCOMPARE(saved.cells.size(), mesh->cells.size());
    Box marked;
    for (const auto& edge : saved.boundaries.at(0).edges) {
      for (const std::int32_t node : edge) marked.include(saved.nodes[node]);
    }
    QCOMPARE_LT(length(marked.min - Point{8.02, 54.02}) + length(marked.max - Point{8.02, 54.1}), 0.002);

    user.type("time.end", "60");
    user.click("Run");
    FS_AWAIT(bay.says("Finished") && bay.showsPicture());
    QVERIFY(bay.mesh().cells == saved.cells);
  }

  void aLongMeshingEndsOnStopOnAnEditAndOnClosing() {
    auto bay = std::make_unique<Bay>();
    const auto beginMeshing = [&](const QString& size) {
      bay->user.type("mesh.size", size);
      FS_AWAIT(bay->says("Meshing…") && !children_of().empty());
    };
    beginMeshing("8");
    std::filesystem::path folder;
    FS_AWAIT(!(folder = folder_of_meshing()).empty());
    bay->user.type("time.end", "60");
    QTest::qWait(600);
    QVERIFY(exists(folder));
    bay->user.screenshot("meshing-busy");
    bay->user.click("Stop");
    FS_AWAIT(bay->says("Stopped until the next edit"));
    QVERIFY(children_of().empty() && !exists(folder));

    beginMeshing("7");
    bay->user.type("mesh.size", "700");
    FS_AWAIT(bay->isReady());
    QCOMPARE_LT(bay->mesh().cells.size(), 2000U);

    beginMeshing("7");
    bay.reset();
    QTRY_VERIFY_WITH_TIMEOUT(children_of().empty(), 10'000);
  }
};

FS_SUITE(MeshingWalkTest);

}  // namespace
}  // namespace fieldscope::test

#include "meshing_walk_test.moc"

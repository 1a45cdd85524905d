#include <QTextDocumentFragment>

#include "tests/ui/workbench.h"
#include "ui/common/strings.h"

namespace fieldscope::test {
namespace {

std::size_t filesAt(const Case& content, const std::string& key) {
  return content.files(content.parameter(key), content.given(key)).size();
}

/// Real data becomes a case that is filled in and on show, and says what it lacks.
class OpeningTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    FS_NEEDS_SHARED_DATA();
  }

  void dataStartsTheRightCase_data() {
    QTest::addColumn<QString>("paths");
    QTest::addColumn<QString>("key");
    QTest::addColumn<int>("files");
    QTest::addColumn<QString>("missing");
    const auto add = [](const char* name, const char* paths, const char* key, int files, const char* missing) {
      QTest::newRow(name) << paths << key << files << missing;
    };
    add("selafin", "hydro/malpasset/geo_malpasset-small.slf", "input.terrain", 1, "initial.level");
    add("grid", "hydro/monai/Benchmark_2_Bathymetry.asc", "input.terrain", 1, "initial.level");
    add("adcirc", "hydro/shinnecock/fort.14", "input.terrain", 1, "initial.level");
    add("gamma", "unwrap/thessaly_2021/greece.diff", "input.interferogram", 1, "");
    add("gamma-folder", "unwrap/thessaly_2021", "input.interferogram", 1, "");
    add("roipac", "unwrap/sydney_formats/geo_060619-061002.unw", "input.interferogram", 1, "");
    add("sydney", "unwrap/sydney_formats/20060619-20061002_utm.unw", "input.coherence", 1, "");
    add("stack", "unwrap/mexico_city_stack", "input.coherence", 30, "");
    add("openptv", "piv/openptv_cavity", "cameras[3].images", 4, "volume.min");
    add("images", "piv/openptv_cavity/img", "cameras[3].calibration", 1, "volume.min");
    add("two-images", "piv/openptv_cavity/img/cam1_10001.tif piv/openptv_cavity/img/cam2_10001.tif",
        "cameras[0].images", 4, "volume.min");
    add("plates", "piv/fluidimage_tomo", "cameras[3].calibration", 3, "calibration.spacing");
    add("one-camera", "piv/fluidimage_tomo/particle/cam1.pre", "cameras[3].images", 2, "calibration.spacing");
    add("lxcat", "plasma/turner_he/He_turner_lxcat_layout.txt", "gases[0].files", 1, "");
    add("abaqus", "fracture/abaqus/TensileTestMesh.inp", "body.mesh", 1, "materials[0].young_modulus");
    add("exodus", "fracture/disk_impact/disk_impact.g", "body.mesh", 1, "materials[0].young_modulus");
    add("gmsh", "fracture/gmsh/1650beam13539.msh", "body.mesh", 1, "materials[0].young_modulus");
    add("peridigm", "fracture/peridigm_text/wave_in_bar.txt", "body.mesh", 1, "materials[0].young_modulus");
    add("rail", "fracture/rail/MBench_UIC60_v3.prr", "solids[0].outline", 1, "materials[0].young_modulus");
  }

  void dataStartsTheRightCase() {
    QFETCH(const QString, paths);
    QFETCH(const QString, key);
    QFETCH(const int, files);
    QFETCH(const QString, missing);
    Workbench bench;
    std::vector<std::filesystem::path> dropped;
    for (const QString& path : paths.split(' ')) dropped.push_back(shared_data(ui::toPath(path)));
    bench.window.openAll(dropped);
    FS_AWAIT(bench.user.sees("failure") || (bench.window.page() && !bench.session().preview().pending()));
    QCOMPARE(bench.user.reads("failure"), "");
    const QString listed = bench.user.reads("things to fix");
    qInfo("%s", qPrintable(QTextDocumentFragment::fromHtml(listed).toPlainText()));
    QCOMPARE(bench.content().schema().solver, paths.section('/', 0, 0).toStdString());
    QVERIFY(bench.session().source());
    FS_AWAIT(bench.showsPicture());
    bench.user.screenshot(QString("opening-") + QTest::currentDataTag());
    QCOMPARE(filesAt(bench.content(), key.toStdString()), files);
    QVERIFY(missing.isEmpty() ? bench.says("Ready to run") : listed.contains(missing));
  }

  void camerasAreShownBeforeTheyAreCalibrated() {
    Workbench bench;
    std::filesystem::copy(shared_data("piv/openptv_cavity/img"), bench.folder / "run [1]");
    bench.window.open(bench.folder / "run [1]");
    FS_AWAIT(bench.says("4 things to fix") && bench.showsPicture());
    QCOMPARE(bench.user.reads("cameras[1].images"), "cam2_*.tif");
    QVERIFY(bench.user.sees("problem of cameras[1].calibration"));
  }

  void aFolderWithoutDataIsExplained() {
    Workbench bench;
    bench.window.open(bench.folder.path());
    FS_AWAIT(bench.user.reads("failure").contains("open a file in it"));
  }
};

FS_SUITE(OpeningTest);

}  // namespace
}  // namespace fieldscope::test

#include "opening_test.moc"

#include <QScreen>
#include <QStatusBar>

#include "tests/ui/workbench.h"
#include "ui/common/strings.h"

namespace fieldscope::test {
namespace {

/// One of the tutorials, in docs/tutorials.
struct Journey {
  const char* data;
  std::function<void(const Workbench&)> setUp;
  /// Made after the run, from above.
  std::function<void(const Workbench&)> look;
  Point probed;
  const char* reading;
  const char* dataset;
};

void fill(const User& user, std::initializer_list<std::pair<const char*, const char*>> entries) {
  for (const auto& [name, text] : entries) user.type(name, text);
}

void fillTheReservoir(const Workbench& bench) {
  fill(bench.user, {{"time.end", "900"}, {"friction.manning", "0.033"}});
  bench.user.click("add to initial.zones");
  fill(bench.user, {{"initial.zones[0].region", "[[5094, 2000], [4177, 7000], [0, 7000], [0, 2000]]"},
                    {"initial.zones[0].level", "100"}});
  bench.user.click("add to initial.zones");
  bench.user.type("initial.zones[1].region", "centre = [4500, 5350], radius = 200");
  bench.user.choose("initial.zones[1].water", "dry");
}

void giveTheWavelength(const Workbench& bench) { bench.user.type("displacement.wavelength", "0.05546576"); }

void boundTheVolume(const Workbench& bench) {
  fill(bench.user, {{"volume.min", "-40, -30, -20"},
                    {"volume.max", "40, 45, 20"},
                    {"volume.voxel", "0.3"},
                    {"correlation.window", "32"}});
  bench.user.choose("preprocessing.background", "both");
}

void shortenTheDischarge(const Workbench& bench) { bench.user.type("time.end", "3e-7"); }

void pullTheSpecimen(const Workbench& bench) {
  const User& user = bench.user;
  fill(user, {{"materials[0].young_modulus", "70e9"},
              {"materials[0].density", "2700"},
              {"materials[0].fracture_energy", "100"},
              {"analysis.end", "1.5e-4"}});
  for (int i = 0; const auto& [end, speed] : {std::pair{"bottom", "-0.6"}, {"top", "0.6"}}) {
    const QString load = QString("loads[%1].").arg(i++);
    user.click("add to loads");
    user.type(load + "name", end);
    user.choose(load + "type", "velocity");
    user.choose(load + "where", "set");
    user.type(load + "set", end);
    user.type(load + "x", speed);
  }
}

void lookFromAbove(const Workbench& bench) {
  if (bench.user.sees("Top")) bench.user.click("Top");
}

void photograph(const User& user, const QString& step) {
  if (qEnvironmentVariableIsEmpty("FIELDSCOPE_SCREENSHOTS")) return;
  for (const QString theme : {"Light", "Dark"}) {
    user.pick("Theme", {theme});
    user.screenshot(QString("journey-%1-%2-%3").arg(QTest::currentDataTag(), step, theme.toLower()));
  }
}

/// What the status bar says with the pointer at a place.
QString readingAt(const Workbench& bench, Point place) {
  QTest::mouseMove(bench.canvas(), bench.pixelOf(place) + QPoint(1, 0));
  QTest::mouseMove(bench.canvas(), bench.pixelOf(place));
  QTest::qWait(100);
  return bench.window.statusBar()->currentMessage();
}

/// A new user's way from a real file to a figure and a dataset, and back to the result on another day.
class JourneyTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    FS_NEEDS_SHARED_DATA();
  }

  void fromAFileToAFigure_data() {
    QTest::addColumn<Journey>("journey");
    QTest::newRow("hydro") << Journey{
        "hydro/malpasset/geo_malpasset-small.slf", fillTheReservoir, lookFromAbove, {7000, 3000}, "Depth", "flood.nc"};
    QTest::newRow("unwrap") << Journey{
        "unwrap/thessaly_2021/greece.diff", giveTheWavelength, lookFromAbove, {22.2, 39.7}, "", "shift.tif"};
    QTest::newRow("piv") << Journey{
        "piv/openptv_cavity/img/cam1_10001.tif", boundTheVolume, lookFromAbove, {0, 5}, "", "flow.vti"};
    QTest::newRow("plasma") << Journey{"plasma/turner_he/He_turner_lxcat_layout.txt", shortenTheDischarge,
                                       lookFromAbove, {0.012, 0.005}, "Potential", "potential.tif"};
    QTest::newRow("fracture") << Journey{
        "fracture/abaqus/TensileTestMesh.inp", pullTheSpecimen, lookFromAbove, {0, 0}, "Damage", "specimen.vtp"};
  }

  void fromAFileToAFigure() {
    QFETCH(const Journey, journey);
    Workbench bench(test_device());
    const User& user = bench.user;
    bench.window.resize(bench.window.screen()->availableSize());

    user.click("Open…");
    User::pickFile(shared_data(journey.data));
    FS_AWAIT(bench.showsPicture() && !bench.session().preview().pending());
    photograph(user, "1-opened");

    journey.setUp(bench);
    FS_AWAIT(bench.says("Ready to run") && bench.showsPicture());
    user.click("Save");
    User::pickFile(bench.folder / "mine.toml");
    FS_AWAIT(!bench.window.isWindowModified() && bench.says("Ready to run"));
    photograph(user, "2-set-up");

    user.click("Run");
    FS_AWAIT((bench.says("Finished") && bench.showsPicture()) || user.sees("failure"));
    QCOMPARE(user.reads("failure"), "");
    photograph(user, "3-finished");

    journey.look(bench);
    bench.place("Histogram", {});
    const QString reading = readingAt(bench, journey.probed);
    qInfo("%s", qPrintable(reading));
    photograph(user, "4-probed");
    QVERIFY2(reading.contains(journey.reading), qPrintable(reading));

    user.click("Export view");
    user.saveFigure(bench.folder / "figure.png");
    FS_AWAIT(exists(bench.folder / "figure.png"));
    QCOMPARE(QImage(ui::toQt(bench.folder / "figure.png")).size(), QSize(2400, 1600));
    user.click("Export data");
    User::pickFile(bench.folder / journey.dataset);
    FS_AWAIT(exists(bench.folder / journey.dataset));
    QCOMPARE_GT(file_size(bench.folder / journey.dataset), 1000U);

    user.press("Ctrl+W");
    FS_AWAIT(!bench.window.page());
    user.click("Open result…");
    User::pickFile(bench.folder / "mine-results");
    FS_AWAIT(bench.showsPicture());
    photograph(user, "5-reopened");
    QCOMPARE(readingAt(bench, journey.probed), reading);
  }
};

FS_SUITE(JourneyTest);

}  // namespace
}  // namespace fieldscope::test

#include "journey_test.moc"

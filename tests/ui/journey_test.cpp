#include <QMouseEvent>
#include <QScreen>
#include <QStatusBar>

#include "tests/ui/workbench.h"
#include "ui/common/strings.h"

namespace fieldscope::test {
namespace {

/// One of the tutorials in docs/.
struct Journey {
  const char* data;
  std::function<void(const Workbench&)> setUp;
  /// The probe is at the first of these, and the profile runs from there to the second.
  std::vector<Point> places;
  /// What they read.
  const char* field;
  const char* dataset;
};

void fill(const User& user, std::initializer_list<std::pair<const char*, const char*>> entries) {
  for (const auto& [name, text] : entries) user.type(name, text);
}

void fillTheReservoir(const Workbench& bench) {
  fill(bench.user, {{"time.end", "600"}, {"friction.manning", "0.033"}});
  bench.user.click("add to initial.zones");
  fill(bench.user, {{"initial.zones[0].region", "[[5094, 2000], [4177, 7000], [0, 7000], [0, 2000]]"},
                    {"initial.zones[0].level", "100"}});
  bench.user.click("add to initial.zones");
  bench.user.type("initial.zones[1].region", "centre = [4500, 5350], radius = 200");
  bench.user.choose("initial.zones[1].water", "dry");
}

void placeTheScene(const Workbench& bench) {
  fill(bench.user, {{"input.raw.corner", "-40050, -40050"},
                    {"input.raw.pixel_size", "100, 100"},
                    {"displacement.wavelength", "0.05546576"}});
}

void boundTheVolume(const Workbench& bench) {
  fill(bench.user, {{"volume.min", "-40, -30, -20"},
                    {"volume.max", "40, 45, 20"},
                    {"volume.voxel", "0.3"},
                    {"correlation.window", "32"}});
  bench.user.choose("preprocessing.background", "both");
  bench.user.click("refinement.enabled");
}

void shortenTheDischarge(const Workbench& bench) { bench.user.type("time.end", "3e-7"); }

void pullTheSpecimen(const Workbench& bench) {
  const User& user = bench.user;
  fill(user, {{"materials[0].young_modulus", "70e9"},
              {"materials[0].density", "2700"},
              {"materials[0].fracture_energy", "100"},
              {"analysis.end", "1e-4"}});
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

void photograph(const User& user, const QString& step) {
  if (qEnvironmentVariableIsEmpty("FIELDSCOPE_SCREENSHOTS")) return;
  for (const QString theme : {"Light", "Dark"}) {
    user.pick("Theme", {theme});
    user.screenshot(QString("journey-%1-%2-%3").arg(QTest::currentDataTag(), step, theme.toLower()));
  }
}

/// What the status bar says of the field with the pointer at the first place, or empty if it says nothing.
QString readingOf(const Workbench& bench, const Journey& journey) {
  const QPoint pixel = bench.pixelOf(journey.places.front());
  QMouseEvent move(QEvent::MouseMove, pixel, bench.canvas()->mapToGlobal(pixel), Qt::NoButton, {}, {});
  const auto told = [&] {
    QCoreApplication::sendEvent(bench.canvas(), &move);
    return bench.window.statusBar()->currentMessage().contains(journey.field);
  };
  return QTest::qWaitFor(told, 20'000) ? bench.window.statusBar()->currentMessage() : QString();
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
    const auto add = [](const char* name, const Journey& journey) { QTest::newRow(name) << journey; };
    add("hydro", {"hydro/malpasset/geo_malpasset-small.slf",
                  fillTheReservoir,
                  {{5550, 4400}, {4000, 4200}},
                  "Depth",
                  "flood.nc"});
    add("unwrap", {"unwrap/thessaly_2021/greece.diff",
                   placeTheScene,
                   {{-10000, -12000}, {12000, 12000}},
                   "Displacement",
                   "shift.tif"});
    add("piv", {"piv/openptv_cavity/img/cam1_10001.tif", boundTheVolume, {{5, -23}, {5, 35}}, "Speed", "flow.vti"});
    add("plasma", {"plasma/turner_he/He_turner_lxcat_layout.txt",
                   shortenTheDischarge,
                   {{0.002, 0.005}, {0.024, 0.005}},
                   "Potential",
                   "potential.tif"});
    add("fracture",
        {"fracture/abaqus/TensileTestMesh.inp", pullTheSpecimen, {{-0.05, 0}, {0.05, 0}}, "Damage", "specimen.vtp"});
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
    QVERIFY(QTest::qWaitFor([&] { return bench.says("Finished") || user.sees("failure"); }, 300'000));
    QCOMPARE(user.reads("failure"), "");
    FS_AWAIT(bench.showsPicture());
    photograph(user, "3-finished");

    if (user.sees("show Slice")) user.click("show Slice");
    if (user.sees("Top")) user.click("Top");
    FS_AWAIT(bench.showsPicture());
    bench.place("Profile", journey.places);
    FS_AWAIT(!bench.viewport().picture().profile.curves.empty());
    const QString reading = readingOf(bench, journey);
    qInfo("%s", qPrintable(reading));
    photograph(user, "4-probed");
    QVERIFY2(reading.contains(journey.field), qPrintable(reading));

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
    QCOMPARE(readingOf(bench, journey), reading);
  }
};

FS_SUITE(JourneyTest);

}  // namespace
}  // namespace fieldscope::test

#include "journey_test.moc"

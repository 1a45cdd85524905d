#include "engine/run/stored_result.h"
#include "tests/ui/workbench.h"
#include "ui/common/strings.h"

namespace fieldscope::test {
namespace {

/// From a mesh file to a figure of the Malpasset flood, as a new user would go. Each step builds on the last.
class WalkTest : public QObject {
  Q_OBJECT

  double simulatedTime() const { return bench_->session().status().value_or(RunStatus{}).progress.time; }

  std::unique_ptr<Workbench> bench_;

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    FS_NEEDS_SHARED_DATA();
    bench_ = std::make_unique<Workbench>(test_device());
    bench_->user.screenshot("1-start");
  }

  void cleanupTestCase() { bench_.reset(); }

  void openingTheMeshShowsItsTerrain() {
    bench_->user.click("Open…");
    User::pickFile(shared_data("hydro/malpasset/geo_malpasset-small.slf"));
    FS_AWAIT(bench_->showsPicture());
    QCOMPARE(bench_->viewport().picture().subject()->field.key, "bed");
    bench_->user.screenshot("2-opened");
  }

  void theFormFillsTheReservoir() {
    const User& user = bench_->user;
    user.type("time.end", "400000");  // the run must outlast the walk, on a GPU too
    user.type("output.gauge_interval", "5");
    user.type("friction.manning", "0.033");
    user.click("add to initial.zones");
    user.type("initial.zones[0].region", "[[5094.44, 2000], [4177.06, 7000], [0, 7000], [0, 2000]]");
    user.type("initial.zones[0].level", "100");
    user.click("add to initial.zones");
    user.type("initial.zones[1].region", "centre = [4500, 5350], radius = 200");
    user.choose("initial.zones[1].water", "dry");
    for (int i = 0; const char* position : {"5550, 4400", "11900, 3250", "13000, 2700"}) {
      user.click("add to gauges");
      user.type(QString("gauges[%1].name").arg(i), QChar('A' + i));
      user.type(QString("gauges[%1].position").arg(i++), position);
    }
    FS_AWAIT(bench_->says("Ready to run") && bench_->showsPicture());
    FS_COMPARE_NEAR(bench_->viewport().picture().subject()->image->values.max, 55, 3);

    user.click("Save");
    User::pickFile(bench_->folder / "malpasset.toml");
    FS_AWAIT(!bench_->window.isWindowModified());
    QCOMPARE(load_case(bench_->folder / "malpasset.toml").get("gauges.C.position"), Value(Value::List{13000, 2700}));
    user.screenshot("3-set-up");
  }

  void thePictureChangesDuringTheRun() {
    bench_->viewport().setFixedSize(600, 400);  // or it shrinks when the timeline appears
    FS_AWAIT(bench_->showsPicture());
    const QImage before = bench_->viewport().grabPicture();
    int frames = 0;
    const QObject counter;
    connect(&bench_->viewport(), &ui::Viewport::frameShown, &counter, [&] { ++frames; });
    bench_->user.click("Run");
    FS_AWAIT(simulatedTime() > 150 && frames > 3);
    QCOMPARE_GT(shareChanged(before, bench_->viewport().grabPicture()), 0.003);
    QCOMPARE(bench_->user.reads("transfer"),
             test_device().is_cuda() ? "Display: CUDA–OpenGL interop" : "Display: host copy");
    bench_->user.screenshot("4-running");
  }

  void aPauseHoldsThePicture() {
    bench_->user.click("Pause");
    FS_AWAIT(bench_->says("Paused") && bench_->showsPicture());
    const QImage held = bench_->viewport().grabFigure();
    QTest::qWait(300);
    QCOMPARE(shareChanged(held, bench_->viewport().grabFigure()), 0);
    bench_->user.click("3D");
    FS_AWAIT(bench_->showsPicture());
    bench_->user.screenshot("5-paused-3d");
  }

  void theViewIsExported() {
    bench_->user.click("Export view");
    bench_->user.choose("figure theme", "Dark");
    bench_->user.saveFigure(bench_->folder / "flood");
    FS_AWAIT(exists(bench_->folder / "flood.png"));
    QCOMPARE(QImage(ui::toQt(bench_->folder / "flood.png")).size(), QSize(2400, 1600));
  }

  void theRunGoesOnAndStopsWithItsResults() {
    const double pausedAt = simulatedTime();
    bench_->user.click("Resume");
    FS_AWAIT(simulatedTime() > pausedAt);
    bench_->user.click("Stop");
    FS_AWAIT(bench_->says("Stopped"));
    QVERIFY(is_resumable(bench_->folder / "malpasset-results"));
    QVERIFY(!bench_->user.sees("failure"));
    bench_->user.screenshot("6-stopped");
  }
};

FS_SUITE(WalkTest);

}  // namespace
}  // namespace fieldscope::test

#include "walk_test.moc"

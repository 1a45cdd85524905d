#include <QProgressDialog>
#include <QSlider>
#include <QSpinBox>

#include "engine/io/netcdf_reader.h"
#include "engine/io/program.h"
#include "tests/ui/workbench.h"
#include "ui/common/strings.h"
#include "ui/export/figure_dialog.h"
#include "ui/plots/plot_widget.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

/// Runs the dam break on a coarse mesh for 100 s, which saves a frame every 5 s.
std::filesystem::path runBriefly(const Workbench& bench, const QString& level) {
  bench.session().document().edit([&](Case& content) {
    for (const char* change : {"input.coarsen=4", "time.end=100"}) content.assign(change);
    content.assign("initial.zones[0].level=" + level.toStdString());
  });
  bench.user.click("Run");
  return QTest::qWaitFor([&] { return bench.says("Finished") && bench.showsPicture(); }, 60'000)
             ? bench.session().resultFolder()
             : "";
}

void goToFrame(const Workbench& bench, int index) {
  auto& slider = bench.user.find<QSlider>("timeline");
  QTest::keyClick(&slider, Qt::Key_Home);
  for (int step = 0; step < index; ++step) QTest::keyClick(&slider, Qt::Key_Right);
}

class TimelineTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void savedFramesAreScrubbedAndPlayed() {
    Workbench bench(test_device());
    bench.openExample();
    QVERIFY(!bench.user.sees("timeline"));
    runBriefly(bench, "72");
    const ui::Picture& picture = bench.viewport().picture();
    const QImage last = bench.viewport().grabPicture();
    goToFrame(bench, 4);
    FS_AWAIT(picture.caption == "t = 20.0 s");
    QCOMPARE(bench.user.reads("frame"), "Frame 5 of 21");
    QCOMPARE_GT(shareChanged(last, bench.viewport().grabPicture()), 0.01);
    bench.user.screenshot("timeline");

    bench.user.click("Play");
    FS_AWAIT(picture.caption != "t = 20.0 s");
    FS_AWAIT(bench.user.reads("frame") == "Last view" && bench.showsPicture());
    QCOMPARE(picture.caption, "t = 100.0 s");
  }

  void anEditIsUndoneFromItsFieldAndTheResultComesBack() {
    Workbench bench(test_device());
    bench.openExample();
    runBriefly(bench, "72");
    bench.user.type("time.end", "301");
    FS_AWAIT(bench.says("Ready to run") && !bench.user.sees("timeline"));
    bench.user.press("Ctrl+Z");
    QCOMPARE(bench.user.reads("time.end"), "100");
    bench.user.click("Back to the result");
    FS_AWAIT(bench.user.sees("timeline") && bench.viewport().picture().caption == "t = 100.0 s");
  }

  void aPastFrameIsExportedAsData() {
    Workbench bench(test_device());
    bench.openExample();
    const std::filesystem::path results = runBriefly(bench, "72");
    goToFrame(bench, 4);
    FS_AWAIT(bench.viewport().picture().caption == "t = 20.0 s");
    bench.user.click("Export data");
    User::pickFile(bench.folder / "frame.nc");
    FS_AWAIT(exists(bench.folder / "frame.nc"));
    const std::vector one = NetcdfReader(bench.folder / "frame.nc").reals("depth");
    const std::vector all = NetcdfReader(results / "flow.nc").reals("depth");
    QVERIFY(!one.empty() && std::ranges::equal(one, std::span(all).subspan(4 * one.size(), one.size())));
  }

  /// FFmpeg takes the video apart again.
  void aVideoHasEverySavedFrame() {
    Workbench bench(test_device());
    bench.openExample();
    runBriefly(bench, "72");
    bench.user.click("Export video");
    auto* dialog = bench.window.findChild<ui::FigureDialog*>();
    dialog->findChild<QSpinBox*>("figure width")->setValue(321);
    dialog->findChild<QSpinBox*>("figure height")->setValue(200);
    QTest::mouseClick(dialog->findChild<QWidget*>("save figure"), Qt::LeftButton);
    User::pickFile(bench.folder / "flood.mp4");
    FS_AWAIT(exists(bench.folder / "flood.mp4") || bench.user.sees("failure"));
    QVERIFY(run_program(find_program("ffmpeg").value_or(""), {"-i", "flood.mp4", "%d.png"}, bench.folder.path(), [] {
            }).succeeded);
    QVERIFY(!exists(bench.folder / "22.png"));
    const QImage last(ui::toQt(bench.folder / "21.png"));
    QCOMPARE(last.size(), QSize(322, 200));
    QCOMPARE_GT(shareChanged(QImage(ui::toQt(bench.folder / "1.png")), last), 0.01);
  }

  void thePastIsShownWhileTheRunGoesOn() {
    Workbench bench(test_device());
    bench.openExample();
    bench.session().document().edit([](Case& content) {
      for (const char* change : {"input.coarsen=2", "time.end=20000", "output.interval=20"}) content.assign(change);
    });
    bench.user.click("Run");
    FS_AWAIT(bench.user.sees("timeline") && bench.user.find<QSlider>("timeline").maximum() > 2);
    goToFrame(bench, 1);
    const int saved = bench.user.find<QSlider>("timeline").maximum();
    FS_AWAIT(bench.viewport().picture().caption == "t = 20 s" &&
             bench.user.find<QSlider>("timeline").maximum() > saved);
    bench.user.click("Newest");
    FS_AWAIT(bench.viewport().picture().caption != "t = 20 s");
  }

  void twoRunsShareTheCameraTheColoursAndTheTime() {
    Workbench bench(test_device());
    bench.openExample();
    const std::filesystem::path higher = runBriefly(bench, "72");
    runBriefly(bench, "66");
    bench.user.click("Compare");
    User::pickFile(higher);
    FS_AWAIT(bench.user.sees("compared view"));
    ui::Viewport& left = bench.viewport();
    auto& right = bench.user.find<ui::Viewport>("compared view");
    goToFrame(bench, 6);
    FS_AWAIT(right.picture().caption == "t = 30.0 s" && right.upToDate() && left.upToDate());
    FS_AWAIT(right.picture().subject()->range() == left.picture().subject()->range());
    QVERIFY(left.view().camera().banded() && right.view().camera().banded());
    bench.user.screenshot("side-by-side");

    for (const auto& [moved, follower] : {std::pair{&left, &right}, {&right, &left}}) {
      const double before = follower->view().camera().scale();
      moved->view().moveCamera([](ui::Camera& camera) { camera.zoom(2, {90, 80}); });
      QCOMPARE(follower->view().camera().scale(), moved->view().camera().scale());
      QCOMPARE_LT(follower->view().camera().scale(), 0.6 * before);
    }
    left.view().moveCamera(&ui::Camera::fit);

    // At the start the reservoir is 6 m shallower, or less on the shore that only the other run floods.
    goToFrame(bench, 0);
    bench.user.choose("comparison", "difference");
    FS_AWAIT(right.upToDate() && right.picture().caption == "case-results-2 − case-results, t = 0.0 s" &&
             right.picture().subject()->field.label == "Depth, difference");
    FS_COMPARE_NEAR(right.picture().subject()->summary.values.min, -6, 1e-4);
    QCOMPARE_GT(right.picture().subject()->summary.values.max, -0.5);
    goToFrame(bench, 12);
    FS_AWAIT(right.upToDate() && right.picture().caption.ends_with("t = 60.0 s"));
    bench.user.screenshot("difference");

    bench.user.click("End the comparison");
    FS_AWAIT(!bench.user.sees("compared view") && !bench.user.sees("difference"));
    QVERIFY(!left.view().camera().banded());
  }

  void aDifferenceIsColouredProbedAndExported() {
    Workbench bench(test_device());
    bench.openExample();
    const User& user = bench.user;
    const std::filesystem::path higher = runBriefly(bench, "72");
    const std::filesystem::path lower = runBriefly(bench, "66");
    user.click("Compare");
    User::pickFile(higher);
    FS_AWAIT(user.sees("compared view"));
    auto& right = user.find<ui::Viewport>("compared view");
    user.choose("comparison", "difference");
    FS_AWAIT(user.sees("difference"));

    const User colourist(user.find("difference"));
    colourist.choose("Water: Colour map", "Inferno");
    colourist.type("Water: Lowest value", "-7");
    colourist.type("Water: Highest value", "1");
    goToFrame(bench, 4);
    FS_AWAIT(right.upToDate() && right.picture().caption.ends_with("t = 20.0 s"));
    QVERIFY(right.picture().subject()->colourMap->name == "Inferno" &&
            right.picture().subject()->range() == (ui::Interval{-7, 1}));
    QCOMPARE(bench.viewport().picture().subject()->colourMap->name, "Water");

    bench.place("Probe", {{400, 800}});
    const auto& probes = user.find<ui::PlotWidget>("probe plot");
    FS_AWAIT(probes.plot().x.size() == 21 && probes.plot().y_label == "Depth, difference (m)");
    FS_COMPARE_NEAR(probes.plot().curves[0].y.front(), -6, 1e-4);
    QCOMPARE(probes.plot().title, "case-results-2 − case-results");
    FS_AWAIT(right.upToDate());
    user.screenshot("difference-probed");

    user.click("Export the right half's data");
    User::pickFile(bench.folder / "less.nc");
    FS_AWAIT(exists(bench.folder / "less.nc"));
    const std::vector less = NetcdfReader(bench.folder / "less.nc").reals("depth_difference");
    const std::vector first = NetcdfReader(lower / "flow.nc").reals("depth");
    const std::vector second = NetcdfReader(higher / "flow.nc").reals("depth");
    const auto deepest = std::ranges::min_element(less) - less.begin();
    QCOMPARE_LT(less[deepest], -5);
    FS_COMPARE_NEAR(less[deepest], first[4 * less.size() + deepest] - second[4 * less.size() + deepest], 1e-4);

    user.click("Export the right half");
    user.choose("figure format", "SVG");
    user.saveFigure(bench.folder / "less.svg");
    FS_AWAIT(exists(bench.folder / "less.svg"));
    FS_VERIFY_CONTAINS(read_file(bench.folder / "less.svg"), "case-results-2 − case-results");

    user.choose("comparison", "other");
    FS_AWAIT(!user.sees("difference") && probes.plot().y_label == "Depth (m)");
  }

  void closingDuringAVideoAsksAndLeavesNoFile() {
    Workbench bench;
    bench.openExample();
    runBriefly(bench, "72");
    bench.user.click("Save");
    FS_AWAIT(!bench.window.isWindowModified());
    bench.user.click("Export video");
    bench.user.type("figure width", "4000");
    bench.user.type("figure height", "3000");
    bench.user.saveFigure(bench.folder / "flood.mp4");
    FS_AWAIT(bench.window.findChild<QProgressDialog*>());
    bench.window.close();
    User::answer("Cancel");
    QVERIFY(bench.window.isVisible() && bench.window.findChild<QProgressDialog*>());
    bench.window.close();
    User(*QApplication::activeModalWidget()).screenshot("question-video");
    User::answer("Give up the video");
    FS_AWAIT(!bench.window.isVisible() && !bench.window.findChild<QProgressDialog*>());
    ui::finishBackgroundWork();
    for (const auto& entry : std::filesystem::directory_iterator(bench.folder.path()))
      QVERIFY2(!entry.path().filename().string().contains("flood"), entry.path().c_str());
  }
};

FS_SUITE(TimelineTest);

}  // namespace
}  // namespace fieldscope::test

#include "timeline_test.moc"

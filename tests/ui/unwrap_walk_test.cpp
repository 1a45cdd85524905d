#include "tests/ui/workbench.h"

namespace fieldscope::test {
namespace {

/// From an interferogram to displacement. Each step builds on the last.
class UnwrapWalkTest : public QObject {
  Q_OBJECT

  std::string shownField() const { return bench_->viewport().picture().subject()->field.key; }

  std::unique_ptr<Workbench> bench_;

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    bench_ = std::make_unique<Workbench>(test_device());
    create_example("unwrap-earthquake", bench_->folder.path());
  }

  void cleanupTestCase() { bench_.reset(); }

  void openingTheInterferogramShowsItsFringesAndFindsItsCoherence() {
    bench_->user.click("Open…");
    User::pickFile(bench_->folder / "interferogram.tif");
    FS_AWAIT(bench_->showsPicture() && bench_->says("Ready to run"));
    QCOMPARE(shownField(), "wrapped");
    QCOMPARE(bench_->content().get("input.coherence"), Value("coherence.tif"));
    bench_->user.screenshot("unwrap-1-opened");
  }

  void aMaskAndAFaultShowAtOnce() {
    const User& user = bench_->user;
    const QImage before = bench_->viewport().grabPicture();
    user.click("add to masks");
    user.type("masks[0].region", "centre = [6000, 5000], radius = 3000");
    user.click("add to faults");
    user.type("faults[0].trace", "[[0, 17200], [5000, 15000]]");
    user.type("displacement.wavelength", "0.0555");
    FS_AWAIT(bench_->says("Ready to run") && bench_->showsPicture() &&
             shareChanged(before, bench_->viewport().grabPicture()) > 0.01);
    user.screenshot("unwrap-2-drawn");
  }

  void regionsGrowAndThenTheDisplacementShows() {
    bench_->user.click("view.slow_motion");
    bench_->user.click("Save");
    User::pickFile(bench_->folder / "quake.toml");
    FS_AWAIT(!bench_->window.isWindowModified());
    int framesOfRegions = 0;
    const QObject counter;
    connect(&bench_->viewport(), &ui::Viewport::frameShown, &counter,
            [&] { framesOfRegions += shownField() == "components"; });
    bench_->user.click("Run");
    FS_AWAIT(framesOfRegions >= 5);
    bench_->user.screenshot("unwrap-3-growing");
    FS_AWAIT(bench_->says("Finished") && bench_->showsPicture());
    QCOMPARE(shownField(), "displacement");
    QVERIFY(exists(bench_->folder / "quake-results/displacement.tif"));
    bench_->user.screenshot("unwrap-4-finished");
  }
};

FS_SUITE(UnwrapWalkTest);

}  // namespace
}  // namespace fieldscope::test

#include "unwrap_walk_test.moc"

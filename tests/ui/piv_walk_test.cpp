#include "engine/piv/builtin/laboratory.h"
#include "tests/ui/workbench.h"

namespace fieldscope::test {
namespace {

/// From camera files to vectors. Each step builds on the last.
class PivWalkTest : public QObject {
  Q_OBJECT

  bool captionHas(std::string_view part) const { return bench_->viewport().picture().caption.contains(part); }

  std::unique_ptr<Workbench> bench_;

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    bench_ = std::make_unique<Workbench>(test_device());
    const piv::SyntheticRecording experiment({.voxels = {260, 260, 120}, .noise = 0.02, .ring_radius = 70});
    write_file(bench_->folder / "ring.toml",
               "format = 1\nsolver = \"piv\"\n" + piv::write_laboratory(experiment, bench_->folder.path()));
  }

  void cleanupTestCase() { bench_.reset(); }

  void openingTheCaseShowsTheCleanedImages() {
    bench_->user.click("Open…");
    User::pickFile(bench_->folder / "ring.toml");
    FS_AWAIT(bench_->showsPicture() && bench_->says("Ready to run"));
    QCOMPARE(bench_->viewport().picture().subject()->field.label, "First exposure, cleaned");
    bench_->user.screenshot("piv-1-images");
  }

  void thePlateShowsWithItsMarks() {
    bench_->user.choose("view.show", "calibration");
    FS_AWAIT(captionHas("Calibration 1") && bench_->showsPicture());
    const auto& layers = bench_->viewport().picture().scene->layers;
    QCOMPARE(std::get<MarkerLayer>(std::ranges::find(layers, "Marks", &Layer::name)->content).positions.size(), 4 * 49);
    bench_->user.screenshot("piv-2-plate");
  }

  void theVolumeSharpensAndThenArrowsShow() {
    bench_->user.click("view.slow_motion");
    bench_->user.click("Run");
    FS_AWAIT(captionHas("MART iteration"));
    bench_->user.screenshot("piv-3-reconstructing");
    FS_AWAIT(captionHas("pass"));
    FS_AWAIT(bench_->says("Finished") && bench_->showsPicture());
    QVERIFY(exists(bench_->folder / "ring-results/vectors.csv"));
    bench_->user.screenshot("piv-4-finished");
  }
};

FS_SUITE(PivWalkTest);

}  // namespace
}  // namespace fieldscope::test

#include "piv_walk_test.moc"

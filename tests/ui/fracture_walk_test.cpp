#include "tests/ui/workbench.h"

namespace fieldscope::test {
namespace {

/// From an example to its cracks. Each step builds on the last.
class FractureWalkTest : public QObject {
  Q_OBJECT

  std::string fieldShown() const { return bench_->viewport().picture().subject()->field.label; }

  std::unique_ptr<Workbench> bench_;

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    bench_ = std::make_unique<Workbench>(test_device());
  }

  void cleanupTestCase() { bench_.reset(); }

  void theExampleShowsItsBodyAndItsProjectile() {
    bench_->window.open(create_example("fracture-kalthoff-winkler", bench_->folder.path()).file());
    FS_AWAIT(bench_->showsPicture() && bench_->says("Ready to run"));
    QCOMPARE(std::ranges::count(bench_->viewport().picture().scene->layers, "Impactors", &Layer::name), 1);
    bench_->user.screenshot("fracture-1-set-up");
  }

  void aRunShowsTheDamage() {
    bench_->user.type("analysis.end", "35e-6");
    bench_->user.click("Run");
    QVERIFY(QTest::qWaitFor([&] { return bench_->says("Finished") && bench_->showsPicture(); }, 300'000));
    QCOMPARE(fieldShown(), "Damage");
    QVERIFY(exists(bench_->session().resultFolder() / "series.pvd"));
    bench_->user.screenshot("fracture-2-finished");
  }

  void cracksOnlyHidesTheSoundMaterial() {
    const QImage whole = bench_->viewport().grab().toImage();
    bench_->user.click("Body: Show only particles that reach the threshold");
    FS_AWAIT(bench_->showsPicture() && shareChanged(whole, bench_->viewport().grab().toImage()) > 0.05);
    bench_->user.screenshot("fracture-3-cracks");
  }
};

FS_SUITE(FractureWalkTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_walk_test.moc"

#include "tests/ui/workbench.h"

namespace fieldscope::test {
namespace {

/// From an example to its discharge. Each step builds on the last.
class PlasmaWalkTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Workbench> bench_;

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    bench_ = std::make_unique<Workbench>(test_device());
  }

  void cleanupTestCase() { bench_.reset(); }

  void theExampleShowsItsElectrodes() {
    bench_->window.open(create_example("plasma-rf-discharge", bench_->folder.path()).file());
    FS_AWAIT(bench_->showsPicture() && bench_->says("Ready to run"));
    QCOMPARE(std::ranges::count(bench_->viewport().picture().scene->layers, "Electrodes", &Layer::name), 1);
    bench_->user.screenshot("plasma-1-set-up");
  }

  void aFormulaIsCheckedAsItIsTyped() {
    bench_->user.type("field.magnetic_z", "0.002 * z");
    FS_AWAIT(bench_->says("1 thing to fix"));
    bench_->user.type("field.magnetic_z", "0.002 * x / 0.04");
    FS_AWAIT(bench_->says("Ready to run") && bench_->showsPicture() &&
             bench_->viewport().picture().subject()->field.label == "Magnetic field");
  }

  void aRunShowsParticlesOverThePotential() {
    bench_->user.type("time.end", "1.2e-7");
    bench_->user.click("Run");
    FS_AWAIT(bench_->says("Finished") && bench_->showsPicture());
    QCOMPARE(bench_->viewport().picture().subject()->field.label, "Potential");
    QVERIFY(bench_->viewport().picture().layer("Particles: ions")->hasValues());
    QCOMPARE(bench_->session().source()->plots().front().title, "Phase space");
    bench_->user.screenshot("plasma-2-finished");
  }

  void aSpeciesCanBeHidden() {
    const QImage whole = bench_->viewport().grab().toImage();
    bench_->user.click("show Particles: electrons");
    FS_AWAIT(bench_->showsPicture() && shareChanged(whole, bench_->viewport().grab().toImage()) > 0.02);
    bench_->user.screenshot("plasma-3-ions");
  }
};

FS_SUITE(PlasmaWalkTest);

}  // namespace
}  // namespace fieldscope::test

#include "plasma_walk_test.moc"

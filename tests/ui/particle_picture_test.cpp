#include <QCheckBox>

#include "tests/ui/plate_scene.h"
#include "tests/ui/stage.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

using namespace ui;

const QString deformationMode = "Deformation: How far displacements are magnified";
const QString cracksOnly = "Body: Show only particles that reach the threshold";
constexpr Point3 intact{0.04, 0.015, 0.00375};  // on the front face

struct PlateStage : Stage {
  explicit PlateStage(const Plate& plate = {}) : Stage(plateScene(test_device(), plate)) {}

  const Picture& picture() const {
    settle();
    return viewport->picture();
  }
  Interval range() const { return picture().layer("Body")->range(); }
  QPointF pixelOf(Point3 place) const { return Stage::pixelOf({place.x, place.y}, place.z); }
  QColor colourAt(Point3 place) const { return Stage::colourAt(pixelOf(place)); }
  void move(const std::function<void(Camera&)>& how) const { viewport->view().moveCamera(how); }
  void screenshot(const QString& name) const {
    settle();
    user.screenshot("particles-" + name);
  }
};

QColor undamaged() { return colourMapFor(Palette::sequential).at(0); }

class ParticlePictureTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void aBodyKeepsCloseToTheLegendsColours() {
    const PlateStage stage;
    stage.screenshot("opened");
    QVERIFY(stage.picture().camera.perspective());
    QCOMPARE(stage.range(), (Interval{0, 0.8}));
    QCOMPARE_LE(distance(stage.colourAt(intact), undamaged()), 15);
    stage.user.click("Top");
    QCOMPARE_LE(distance(stage.colourAt(intact), undamaged()), 1);
    stage.screenshot("top");
  }

  void rangesIgnoreOutliersAndSurviveZeros() {
    const PlateStage stage;
    stage.user.choose("Body: Field", "Stress");
    stage.screenshot("stress");
    QCOMPARE(stage.range(), (Interval{-8e7, 8e7}));
    stage.user.choose("Body: Field", "Rest");
    stage.screenshot("rest");
    QCOMPARE(stage.range(), (Interval{-1, 1}));
  }

  void theDeformationIsMagnifiedOrChosen() {
    const PlateStage stage({{{160, 80, 1}}});
    const Point3 mouth{-0.048, 0.001, 0};
    QCOMPARE(stage.picture().deformation, 200);
    QCOMPARE(stage.user.reads("Deformation: Factor"), "200");
    QCOMPARE(stage.colourAt(mouth), viewBackground);
    stage.user.choose(deformationMode, "True scale");
    QCOMPARE(stage.picture().deformation, 1);
    QVERIFY(stage.colourAt(mouth) != viewBackground);
    const QImage trueScale = stage.viewport->grabFigure();
    stage.user.choose(deformationMode, "None");
    QCOMPARE(stage.picture().deformation, 0);
    const QRect corner = QRect(300, 0, 300, 40);
    QVERIFY(stage.viewport->grabFigure().copy(corner) != trueScale.copy(corner));
    stage.user.type("Deformation: Factor", "350");
    QCOMPARE(stage.picture().deformation, 350);
    stage.user.type("Deformation: Factor", "-");
    QCOMPARE(stage.picture().deformation, 350);
    stage.user.choose(deformationMode, "Automatic");
    QCOMPARE(stage.picture().deformation, 200);
    QCOMPARE(stage.user.reads("Deformation: Factor"), "200");
  }

  void anImpactorIsGreyAndKeepsTheScaleTrue() {
    const PlateStage stage({.struck = true});
    stage.user.choose("Body: Field", "Stress");
    stage.screenshot("struck");
    QCOMPARE(stage.picture().deformation, 1);
    const QColor ball = stage.colourAt({0, 0, 0.008});
    QVERIFY(ball.saturation() < 30 && ball.value() > 100);
    stage.user.click("show Impactor");
    stage.user.choose("Body: Field", "Rest");
    stage.move([](Camera& camera) { camera.zoom(2.5, {300, 180}); });
    stage.screenshot("dent");
  }

  void theFilterLeavesCracksInAGhost() {
    const PlateStage stage;
    QCOMPARE(stage.user.find<QCheckBox>(cracksOnly).text(), "Cracks only");
    stage.user.click(cracksOnly);
    stage.screenshot("cracks");
    const Point3 inside{0.015, 0.007, 0};
    QCOMPARE_GT(stage.colourAt(inside).green(), 100);
    const QColor ghost = stage.colourAt(intact);
    QVERIFY(distance(ghost, viewBackground) > 15 && distance(ghost, viewBackground) < 60);
    stage.user.type("Body: Threshold", "0.9");
    QCOMPARE_LE(distance(stage.colourAt(inside), ghost), 15);
  }

  void aPlaneProblemIsFlatAndUnlit() {
    const PlateStage stage({{{160, 80, 1}}});
    stage.screenshot("flat");
    QVERIFY(!stage.picture().camera.perspective() && !stage.user.sees("3D"));
    QCOMPARE(stage.colourAt(intact).rgb(), undamaged().rgb());
    stage.user.choose("Body: Field", "Stress");
    stage.move([&](Camera& camera) { camera.zoom(6, stage.pixelOf({-0.005, 0, 0})); });
    stage.screenshot("flat-close");
  }

  void theProbeReadsTheParticleUnderThePointer() {
    const PlateStage stage({{{16, 8, 8}}});
    stage.user.choose("Body: Field", "Part");
    stage.screenshot("coarse");
    stage.pointAt(stage.pixelOf({0.040625, 0.015625, 0.026}));
    FS_AWAIT(stage.status() == "Particle from x = 0.040625 m, y = 0.015625 m, z = 0.021875 m   ·   Part: 2");
    stage.pointAt({3, 200});
    FS_AWAIT(stage.status().isEmpty());
  }
};

FS_SUITE(ParticlePictureTest);

}  // namespace
}  // namespace fieldscope::test

#include "particle_picture_test.moc"

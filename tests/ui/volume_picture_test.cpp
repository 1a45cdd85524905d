#include <QSlider>
#include <QWheelEvent>
#include <numbers>

#include "tests/ui/known_scene.h"
#include "tests/ui/ring_scene.h"
#include "tests/ui/stage.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

using namespace ui;

struct RingStage : Stage {
  explicit RingStage(const QStringList& toggled = {}) : Stage(ringScene(test_device())) {
    for (const QString& layer : toggled) user.click("show " + layer);
    settle();
  }

  const Camera& camera() const { return viewport->view().camera(); }
  QPointF pixelOf(Point3 place) const { return Stage::pixelOf({place.x, place.y}, place.z); }
  QColor colourAt(Point3 place) const { return Stage::colourAt(pixelOf(place)); }
  QColor rampColour(Point3 place) const {
    settle();
    return colourMapFor(Palette::sequential)
        .at(viewport->picture().layer("Slice")->range().fraction(dot(place, {1, 2, 3})));
  }
  void slide(const QString& name, int value) const { user.find<QSlider>(name).setValue(value); }

  double covered() const { return share(std::not_fn(isEmpty)); }
  /// Of the picture's pixels.
  double share(const std::function<bool(const QColor&)>& counts) const {
    settle();
    const QImage picture = viewport->grabPicture();
    double count = 0;
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) count += counts(picture.pixelColor(x, y)) ? 1 : 0;
    }
    return count / (picture.width() * picture.height());
  }
  void screenshot(const QString& name) const {
    settle();
    user.screenshot("volume-" + name);
  }

  static bool isEmpty(const QColor& colour) { return distance(colour, viewBackground) < 20; }
};

/// The ring's scene, with whichever frame it is given.
struct LiveRing : FrameSource {
  Device device() const override { return ring->device(); }
  std::shared_ptr<const Scene> scene() const override { return ring->scene(); }
  std::shared_ptr<const Frame> latest_frame() override { return frame; }
  std::vector<Plot> plots() const override { return {}; }

  void publish(const std::vector<std::string>& keys) {
    Frame next{.serial = frame->serial + 1};
    for (const std::string& key : keys) next.fields[key] = ring->latest_frame()->fields.at(key);
    frame = std::make_shared<const Frame>(std::move(next));
  }

  std::shared_ptr<FrameSource> ring = ringScene(test_device());
  std::shared_ptr<const Frame> frame = std::make_shared<const Frame>();
};

Point3 onCore(double turns) {
  return ringCentre +
         Point3{std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns), 0} * ringRadius;
}

class VolumePictureTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void aBoxOpensObliquelyWithYUpAndZTowardsTheViewer() {
    const RingStage stage;
    stage.screenshot("opened");
    QVERIFY(stage.camera().perspective());
    QVERIFY(!stage.user.sees("exaggeration"));
    QCOMPARE(stage.camera().exaggeration(), 1);
    const Pose pose = stage.camera().pose();
    QVERIFY(pose.right.x > 0.7 && pose.up.y > 0.7 && pose.forward.z < -0.7 && pose.forward.z > -0.95);
  }

  void theAutomaticLevelGivesATorusAndNoNoise() {
    const RingStage stage({"Arrows"});
    stage.screenshot("torus");
    for (int i = 0; i < 12; ++i) QVERIFY(!RingStage::isEmpty(stage.colourAt(onCore(i / 12.0))));
    stage.user.click("Top");
    QVERIFY(RingStage::isEmpty(stage.colourAt(ringCentre)));
    // Q of Lamb and Oseen's vortex is positive out to 1.12 core radii. An annulus has the area 4π R r.
    const double area = stage.covered() * 600 * 400 * std::pow(stage.camera().scale(), 2);
    const double tube = area / (4 * std::numbers::pi * ringRadius);
    QVERIFY2(tube > 2 && tube < 4, qPrintable(QString::number(tube)));
  }

  void aTypedLevelHoldsUntilAutoIsTicked() {
    const RingStage stage({"Arrows"});
    const double automatic = stage.covered();
    stage.user.type("Vortices: Level", "5");
    QCOMPARE(stage.covered(), 0);
    stage.slide("Vortices: Lower or raise the level", 70);
    QVERIFY(stage.covered() > 0 && stage.covered() < 0.8 * automatic);
    stage.user.click("Vortices: Automatic level");
    QCOMPARE(stage.covered(), automatic);
  }

  void aSliceLiesWhereTheUserPutsIt() {
    const RingStage stage({"Arrows", "Vortices", "Slice"});
    stage.user.choose("Slice: Field", "Ramp");
    stage.slide("Slice: Position", 4);
    for (const Point3 place : {Point3{-25, -20, -10.5}, Point3{25, -20, -10.5}, Point3{20, 20, -10.5}}) {
      QCOMPARE_LE(distance(stage.colourAt(place), stage.rampColour(place)), 3);
    }
    QCOMPARE(stage.user.reads("Slice: Coordinate"), "z = -10.5 mm");

    stage.user.choose("Slice: Plane", "yz plane");
    stage.settle();
    stage.slide("Slice: Position", 10);
    for (const Point3 place : {Point3{-19.5, -20, 10}, Point3{-19.5, 20, -10}}) {
      QCOMPARE_LE(distance(stage.colourAt(place), stage.rampColour(place)), 3);
    }
  }

  void theTopViewLooksAlongZAndTheProbeReadsTheSlice() {
    const RingStage stage({"Slice"});
    stage.user.choose("Arrows: Plane", "xy plane");
    stage.screenshot("plane");
    stage.user.click("Top");
    stage.screenshot("top");
    stage.user.choose("Slice: Field", "Ramp");
    stage.settle();
    QCOMPARE(stage.pixelOf({10, 5, -15}), stage.pixelOf({10, 5, 15}));
    stage.pointAt(stage.pixelOf({10.7, -4.3, 0}));
    FS_AWAIT(stage.status().contains("z = 0.5 mm") && stage.status().contains("Ramp: 3 mm"));
  }

  void arrowsFollowTheirSliders() {
    const RingStage stage({"Vortices"});
    const double automatic = stage.covered();
    stage.slide("Arrows: Length", -8);
    const double halved = stage.covered();
    QCOMPARE_LT(halved, 0.6 * automatic);
    stage.slide("Arrows: Density", 8);
    QCOMPARE_GT(stage.covered(), 1.3 * halved);
  }

  void aVolumeChangesItsLookAndAMissingFieldDrawsNothing() {
    const RingStage stage({"Arrows", "Vortices", "Particles"});
    stage.screenshot("particles");
    const double glowing = stage.covered();
    stage.user.choose("Particles: Look", "Slice");
    QCOMPARE_NE(stage.covered(), glowing);
    QVERIFY(stage.user.sees("Particles: Position"));
    stage.user.click("show Particles");
    stage.user.click("show Slice");
    stage.user.choose("Slice: Field", "Missing");
    QCOMPARE(stage.covered(), 0);
  }

  void arrowsOnASliceOfTheirOwnColoursAreWhite() {
    const RingStage stage({"Vortices", "Slice"});
    stage.user.choose("Slice: Plane", "xz plane");
    const auto white = [&] { return stage.share([](const QColor& colour) { return colour.hsvSaturation() < 20; }); };
    QCOMPARE_LT(white(), 1e-4);
    stage.user.choose("Arrows: Plane", "xz plane");
    stage.screenshot("white");
    QCOMPARE_GT(white(), 2e-4);
  }

  void layersAppearAsTheirFieldsArriveAndAnUnchangedFrameIsNotRenderedAgain() {
    const RingStage stage;
    const double complete = stage.covered();
    const auto live = std::make_shared<LiveRing>();
    stage.viewport->setSource(live);
    QCOMPARE(stage.covered(), 0);
    live->publish({"q", "speed", "u", "v"});
    QVERIFY(stage.covered() > 0 && stage.covered() < 0.8 * complete);
    live->publish({"q", "speed", "u", "v", "w"});
    QCOMPARE(stage.covered(), complete);
    const auto rendering = stage.viewport->picture().rendering;
    live->publish({"q", "speed", "u", "v", "w", "intensity"});
    stage.settle();
    QVERIFY(stage.viewport->picture().rendering == rendering);
  }

  void flatScenesAndBoxesTakeTurns() {
    const RingStage stage;
    const QImage box = stage.viewport->grabPicture();
    stage.viewport->setSource(knownScene(test_device()));
    stage.settle();
    QVERIFY(!stage.camera().perspective() && stage.covered() > 0.5);
    stage.viewport->setSource(ringScene(test_device()));
    stage.settle();
    QCOMPARE(shareChanged(box, stage.viewport->grabPicture()), 0);
  }

  void thePictureFollowsTheMouse() {
    const RingStage stage({"Arrows"});
    QTest::mousePress(stage.canvas(), Qt::LeftButton, {}, {300, 200});
    QTest::mouseMove(stage.canvas(), {-100, 60});
    QTest::mouseRelease(stage.canvas(), Qt::LeftButton, {}, {-100, 60});
    QVERIFY(stage.camera().pose().eye.z < 0 && stage.camera().pose().eye.y < 0);
    stage.screenshot("behind");

    const QPointF before = stage.pixelOf({});
    QTest::mousePress(stage.canvas(), Qt::RightButton, {}, {300, 200});
    QTest::mouseMove(stage.canvas(), {330, 180});
    QTest::mouseRelease(stage.canvas(), Qt::RightButton, {}, {330, 180});
    QCOMPARE_LT(QLineF(stage.pixelOf({}), before + QPointF(30, -20)).length(), 3);
    QWheelEvent wheel(before, before, {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(stage.canvas(), &wheel);
    for (int i = 0; i < 4; ++i) QVERIFY(!RingStage::isEmpty(stage.colourAt(onCore(i / 4.0))));
  }

  void aFigureCarriesTheBoxAndTheLegends() {
    const RingStage stage({"Particles", "Slice"});
    stage.screenshot("all");
    const QImage bare = stage.viewport->grabPicture().scaled(600, 400);
    const QImage figure = stage.viewport->grabFigure().scaled(600, 400);
    const auto changedIn = [&](const QRect& part) { return shareChanged(bare.copy(part), figure.copy(part)); };
    QCOMPARE_GT(changedIn({15, 345, 330, 40}), 0.8);
    QCOMPARE_GT(changedIn({stage.pixelOf({-30, 25, 15}).toPoint() - QPoint(2, 2), QSize(4, 4)}), 0.2);
  }

  void markersCarryTheirOffsets_data() {
    QTest::addColumn<bool>("boxed");
    QTest::newRow("flat") << false;
    QTest::newRow("in a box") << true;
  }

  void markersCarryTheirOffsets() {
    QFETCH(const bool, boxed);
    MarkerLayer dots;
    for (int i = 0; i < 2000; ++i) dots.positions.push_back({1 + 0.7 * (i % 50), 1 + 0.25 * std::floor(i / 50.0), 1});
    dots.offsets.assign(dots.positions.size(), {0.3, 0, 0});
    dots.offsets.back() = {-4, 8, 2};
    Scene scene{{{"Dots", dots}}, {{0, 0}, {40, 20}}};
    if (boxed) scene.depth = {{0, 10}};
    const Stage stage(still_source(test_device(), scene, HostFields{}, ""));
    stage.user.screenshot(boxed ? "volume-markers" : "flat-markers");
    const Point3 middle = dots.positions.back() + dots.offsets.back() * 0.5;
    const QPoint pixel = (stage.pixelOf({middle.x, middle.y}, middle.z) - QPointF(0.5, 0.5)).toPoint();
    QCOMPARE_GT(stage.viewport->grabFigure().scaled(600, 400).pixelColor(pixel).red(), 150);
  }
};

FS_SUITE(VolumePictureTest);

}  // namespace
}  // namespace fieldscope::test

#include "volume_picture_test.moc"

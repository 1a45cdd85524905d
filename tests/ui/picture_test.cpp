#include <QWheelEvent>

#include "tests/ui/known_scene.h"
#include "tests/ui/stage.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

using namespace ui;

QColor rampColour(double value) { return colourMapFor(Palette::sequential).at(value / 100); }

/// The known scene, by places relative to its corner.
struct KnownStage : Stage {
  KnownStage() : Stage(knownScene(test_device())) {}

  QPointF pixelOf(double x, double y, double height = 1) const {
    return Stage::pixelOf(knownCorner + Point{x, y}, height);
  }
};

class PictureTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void eastIsRightAndNorthIsUp() {
    const KnownStage stage;
    const double metre = 0.94 * 600 / 40;
    for (const auto [x, y] : {Point{3, 3}, Point{37, 3}, Point{37, 17}, Point{15, 17}}) {
      const QPointF pixel(300 + (x - 20) * metre, 200 - (y - 10) * metre);
      QCOMPARE_LE(distance(stage.colourAt(pixel), rampColour(x + 3 * y)), 3);
    }
    QCOMPARE(stage.colourAt({300, 20}), viewBackground);
  }

  void aLargerViewportIsFilledAgain() {
    const KnownStage stage;
    stage.viewport->setFixedSize(1000, 520);
    QCOMPARE_GT(stage.pixelOf(39, 19).x(), 900);
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(39, 19)), rampColour(96)), 3);
  }

  void whatLiesBelowShowsWhereThereIsNoValue() {
    const KnownStage stage;
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(5, 15)), colourMapFor(Palette::terrain).at(0)), 1);
    stage.user.click("show Ground");
    QCOMPARE(stage.colourAt(stage.pixelOf(5, 15)), viewBackground);
  }

  void aDivergingFieldIsCentredOnZero() {
    const KnownStage stage;
    stage.user.choose("Paint: Field", "Signed");
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(30, 5)), colourMapFor(Palette::diverging).at(0.5)), 3);
    QCOMPARE(stage.user.reads("Paint: Highest value"), "30");
  }

  void aFixedRangeClampsAndABadOneIsIgnored() {
    const KnownStage stage;
    stage.user.choose("Paint: Colour map", "Grey");
    stage.user.type("Paint: Highest value", "50");
    stage.user.type("Paint: Lowest value", "none");
    QCOMPARE(stage.colourAt(stage.pixelOf(37, 17)), QColor(0xf0f0f0));
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(10, 5)), QColor(0x888888)), 3);
  }

  void withoutSmoothingACellHasOneColour() {
    const KnownStage stage;
    QCOMPARE_NE(stage.colourAt(stage.pixelOf(20.2, 5.2)), stage.colourAt(stage.pixelOf(20.8, 5.8)));
    stage.user.click("Smooth");
    QCOMPARE(stage.colourAt(stage.pixelOf(20.2, 5.2)), stage.colourAt(stage.pixelOf(20.8, 5.8)));
  }

  void centimetresAreResolvedFarFromTheOrigin() {
    const KnownStage stage;
    stage.viewport->view().moveCamera([&](Camera& camera) { camera.zoom(500, stage.pixelOf(10, 10)); });
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(9.999, 10.001)), colourMapFor(Palette::terrain).at(0)), 1);
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(10.001, 10.001)), rampColour(40)), 3);
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(9.999, 9.999)), rampColour(40)), 3);
  }

  void inPerspectiveALayerStandsAtItsHeight() {
    const KnownStage stage;
    stage.user.click("3D");
    stage.viewport->view().moveCamera([](Camera& camera) { camera.setExaggeration(4); });
    for (const auto [x, y] : {Point{3, 3}, Point{37, 3}, Point{37, 17}}) {
      QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(x, y)), rampColour(x + 3 * y)), 3);
    }
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf(2, 19, 0)), colourMapFor(Palette::terrain).at(0)), 1);
  }

  void aSlopeFacingAwayFromTheSunIsDarker() {
    const KnownStage stage;
    stage.viewport->setSource(knownScene(test_device(), true));
    const QColor unlit = colourMapFor(Palette::terrain).at(0.75);
    QCOMPARE_LT(stage.colourAt(stage.pixelOf(5, 15)).lightness(), unlit.lightness() - 8);
  }

  void theMousePansAndZoomsAndANewSceneKeepsTheCamera() {
    const KnownStage stage;
    QWidget* canvas = stage.viewport->childAt(300, 200);
    const QPointF before = stage.pixelOf(30, 10);
    QTest::mousePress(canvas, Qt::LeftButton, {}, {300, 200});
    QTest::mouseMove(canvas, {260, 230});
    QTest::mouseRelease(canvas, Qt::LeftButton, {}, {260, 230});
    const QPointF held = before + QPointF(-40, 30);
    QWheelEvent wheel(held, held, {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(canvas, &wheel);
    stage.viewport->setSource(knownScene(test_device()));
    stage.settle();
    QCOMPARE_LT(QLineF(stage.pixelOf(30, 10), held).length(), 0.01);
    QCOMPARE_GT(stage.pixelOf(31, 10).x() - held.x(), 25);
  }

  void theProbeGivesTheCellsOwnValue() {
    const KnownStage stage;
    stage.pointAt(stage.pixelOf(20.2, 5.8));
    FS_AWAIT(stage.status().contains("Ramp: 37 m"));
  }

  void aFigureCarriesTheCaptionTheLegendAndTheMarkers() {
    const KnownStage stage;
    const QImage bare = stage.viewport->grabPicture().scaled(600, 400);
    const QImage figure = stage.viewport->grabFigure().scaled(600, 400);
    const auto changedIn = [&](const QRect& part) { return shareChanged(bare.copy(part), figure.copy(part)); };
    QCOMPARE_GT(changedIn({15, 15, 40, 15}), 0.9);
    QCOMPARE_GT(changedIn({15, 345, 200, 40}), 0.9);
    QCOMPARE_GT(changedIn({stage.pixelOf(30, 10).toPoint() - QPoint(2, 2), QSize(4, 4)}), 0.9);
    QCOMPARE(changedIn({200, 100, 100, 100}), 0);
  }
};

FS_SUITE(PictureTest);

}  // namespace
}  // namespace fieldscope::test

#include "picture_test.moc"

#include <QSlider>
#include <cmath>

#include "tests/support/layered_beach.h"
#include "tests/ui/stage.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

const ui::PictureLayer& waterOf(const Stage& stage) {
  stage.settle();
  return *stage.viewport->picture().layer("Water");
}

std::vector<Current> currentsOf(const Stage& stage) {
  return waterOf(stage).arrows.value_or(ui::CurrentArrows{}).currents;
}

void stepDown(const Stage& stage) {
  QTest::keyClick(&stage.user.find<QSlider>("Water: Layer, from the bottom to the surface"), Qt::Key_Left);
}

class StrataPictureTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void coloursProbeAndArrowsFollowTheChosenLayer() {
    const Stage stage(layered_beach(test_device()));
    const QPointF pixel = stage.pixelOf({10.7, 8.3});  // in the cell with its centroid at y = 8⅓
    for (const auto& [k, name] : {std::pair{2, "Surface layer"}, {1, "Layer 2 of 3"}, {0, "Bottom layer"}}) {
      QVERIFY(waterOf(stage).range() == ui::Interval(10, 40));
      const QColor expected = ui::colourMapFor(Palette::sequential).at((20 - 10 * k + 8.3 / 2) / 30);
      QCOMPARE_LE(distance(stage.colourAt(pixel), expected), 3);
      QVERIFY(currentsOf(stage).at(0).velocity == Vector2<float>(k - 1, 0.5));
      stage.pointAt(pixel);
      const QString reading = QString(name) + "   ·   Salt: " + QString::number(34 - 10 * k) + ".1667";
      FS_AWAIT(stage.status().endsWith(reading));
      stepDown(stage);
    }
    stage.user.choose("Water: Field", "depth");
    QVERIFY(currentsOf(stage).at(0).velocity == Vector2<float>(-0.3F, 0.5));
    QVERIFY(!stage.user.sees("Water: Layer, from the bottom to the surface"));
  }

  void arrowsAreEvenlySpacedOverTheWaterInAnyView() {
    const Stage stage(layered_beach(test_device()));
    for (const char* projection : {"Top", "3D"}) {
      stage.user.click(projection);
      for (const double zoom : {1.0, 30.0}) {
        stage.viewport->view().moveCamera([&](ui::Camera& camera) {
          camera.fit();
          camera.zoom(zoom, camera.project({16, 10, 0}).value_or(QPointF()));
        });
        QList<QPointF> pixels;
        for (const Current& current : currentsOf(stage)) {
          QCOMPARE_LT(current.place.x, 32.2);
          pixels << stage.pixelOf({current.place.x, current.place.y}, current.place.z);
        }
        QCOMPARE_GT(pixels.size(), zoom > 1 ? 350 : 50);  // the screen holds 375
        for (const QPointF pixel : pixels) {
          const QPointF rowsAndColumns = pixel - pixels.front();
          FS_COMPARE_NEAR(std::remainder(rowsAndColumns.x(), 16), 0, 0.5);
          FS_COMPARE_NEAR(std::remainder(rowsAndColumns.y(), 20), 0, 0.5);
        }
      }
    }
  }

  void anArrowIsDrawnAlongItsCurrentUntilSwitchedOff() {
    const Stage stage(layered_beach(test_device()));
    const std::vector currents = currentsOf(stage);
    const Point3 place = currents.at(currents.size() / 2).place;
    const auto lightnessAt = [&](QPointF offset) {
      return stage.viewport->grabFigure()
          .pixelColor((stage.pixelOf({place.x, place.y}) + offset).toPoint())
          .lightness();
    };
    QCOMPARE_GT(lightnessAt({6, -3}), 200);
    QCOMPARE_LT(lightnessAt({6, 3}), 150);
    stage.user.click("Water: Show the currents");
    QVERIFY(currentsOf(stage).empty());
    QCOMPARE_LT(lightnessAt({6, -3}), 150);
  }

  void theScaleHoldsThroughSlackWaterAndFollowsALastingChange() {
    ui::ArrowScale scale;
    const auto show = [&](double speed) {
      scale.age();
      scale.follow({{{}, {static_cast<float>(speed), 0}}});
      return scale.lengthOf(0.5);
    };
    const double length = show(1);
    for (int frame = 0; frame < 600; ++frame) QCOMPARE(show(1.2 * std::cos(frame / 40.0)), length);
    QCOMPARE(show(4), length / 4);
    for (int frame = 0; frame < 2000; ++frame) show(0.5);
    QCOMPARE_GT(show(0.5), length / 1.5);
  }
};

FS_SUITE(StrataPictureTest);

}  // namespace
}  // namespace fieldscope::test

#include "strata_picture_test.moc"

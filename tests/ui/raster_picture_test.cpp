#include <cmath>
#include <numbers>
#include <set>

#include "tests/ui/stage.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

using namespace ui;

const Grid radar{40, 20};

/// "phase" is half the column, "label" the column below 2²⁴, and "ramp" is column + 100 row. "later" has no values.
/// The hidden layer "Marks" has -1 at (5, 5) and +1 at (6, 5).
std::shared_ptr<FrameSource> rasterScene(const std::string& featured, const Grid& grid = radar, double yScale = -1) {
  HostFields fields;
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      fields["phase"].push_back(column / 2.0);
      fields["label"].push_back((1 << 24) - column);
      fields["ramp"].push_back(column + 100 * row);
      fields["marks"].push_back(row == 5 && (column == 5 || column == 6) ? 2 * column - 11 : NAN);
    }
  }
  const RasterLayer image{grid,
                          {{"phase", "Phase", "rad", "", Palette::cyclic},
                           {"label", "Label", "", "", Palette::labels},
                           {"ramp", "Ramp", "m", "", Palette::grey},
                           {"later", "Later"}}};
  const RasterLayer marks{grid, {{"marks", "Marks", "", "", Palette::signs}}};
  Frame frame = upload_frame(Executor(test_device()), fields);
  frame.featured = featured;
  return still_source(test_device(),
                      {{{"Image", image}, {"Marks", marks, true}}, grid.bounds(), yScale < 0 ? "px" : "°", yScale},
                      frame);
}

QColor phaseColour(double phase) {
  return colourMapFor(Palette::cyclic).at(std::fmod(phase / (2 * std::numbers::pi) + 0.5, 1));
}

class RasterPictureTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void rowZeroOfARadarImageIsAtTheTop() {
    const Stage stage(rasterScene("ramp"));
    const double side = 0.94 * 600 / 40;
    const QPointF first(300 - 19.5 * side, 200 - 9.5 * side);
    QCOMPARE(stage.colourAt(first), colourMapFor(Palette::grey).at(0));
    QCOMPARE_GT(stage.colourAt(first + QPointF(0, 19 * side)).lightness(), 220);
    QVERIFY(!stage.user.sees("3D"));
    stage.pointAt(first + QPointF(7 * side, 3 * side));
    FS_AWAIT(stage.status().contains("column 7, row 3") && stage.status().contains("Ramp: 307 m"));
  }

  void degreesOfLatitudeAreDrawnLongerButReadAsTheyAre() {
    const Grid grid{40, 20, {10, 60}, {0.01, 0}, {0, -0.01}};
    const Stage stage(rasterScene("phase", grid, 2));
    const double side = 0.94 * 400 / 40;
    const QPointF pixel(300 - 16.5 * side, 200 - 2 * 9.5 * side);
    QCOMPARE_LE(distance(stage.colourAt(pixel), phaseColour(1.5)), 3);
    stage.pointAt(pixel);
    FS_AWAIT(stage.status().startsWith("x = 10.0350°, y = 59.9950°"));
  }

  void noColourIsMixedAtTheWrap() {
    const Stage stage(rasterScene("phase"));
    const QPointF wrap = stage.pixelOf({7, 10});
    for (int x = -3; x <= 3; ++x) {
      const QColor colour = stage.colourAt(wrap + QPointF(x, 0));
      QCOMPARE_LE(std::min(distance(colour, phaseColour(3)), distance(colour, phaseColour(3.5))), 3);
    }
    QVERIFY(!stage.user.sees("Image: Lowest value"));
  }

  void neighbouringLabelsDifferPlainly() {
    const Stage stage(rasterScene("label"));
    std::set<QRgb> seen;
    for (int column = 0; column < 20; ++column) {
      const QColor colour = stage.colourAt(stage.pixelOf(radar.centre(column, 3)));
      QCOMPARE_GT(distance(colour, stage.colourAt(stage.pixelOf(radar.centre(column + 1, 3)))), 30);
      QVERIFY(seen.insert(colour.rgb()).second);
    }
  }

  void marksLieOverTheImageOnceTheyAreSwitchedOn() {
    const Stage stage(rasterScene("phase"));
    const auto colourOf = [&](int column) { return stage.colourAt(stage.pixelOf(radar.centre(column, 5))); };
    QCOMPARE_LE(distance(colourOf(5), phaseColour(2.5)), 3);
    stage.user.click("show Marks");
    QCOMPARE(colourOf(5), colourMapFor(Palette::signs).at(0));
    QCOMPARE(colourOf(6), colourMapFor(Palette::signs).at(1));
    QCOMPARE_LE(distance(colourOf(7), phaseColour(3.5)), 3);
    QCOMPARE(stage.viewport->picture().subject()->name, "Image");
  }

  void theFeaturedFieldIsFollowedUntilTheUserPicksOne() {
    const Stage stage(rasterScene("phase"));
    const auto shownAfter = [&](const std::string& featured) {
      stage.viewport->setSource(rasterScene(featured));
      stage.settle();
      return stage.viewport->picture().layers.front().field.key;
    };
    QCOMPARE(shownAfter("label"), "label");
    stage.user.choose("Image: Field", "Later");
    QCOMPARE(shownAfter("ramp"), "later");
    QCOMPARE(stage.colourAt({300, 200}), viewBackground);
  }
};

FS_SUITE(RasterPictureTest);

}  // namespace
}  // namespace fieldscope::test

#include "raster_picture_test.moc"

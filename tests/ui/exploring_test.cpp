#include <QSlider>
#include <ranges>

#include "tests/support/layered_beach.h"
#include "tests/ui/known_scene.h"
#include "tests/ui/plate_scene.h"
#include "tests/ui/ring_scene.h"
#include "tests/ui/stage.h"
#include "tests/ui/workbench.h"
#include "ui/plots/plot_widget.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

using namespace ui;

QColor viridis(double fraction) { return colourMapFor(Palette::sequential).at(fraction); }

const Picture& settled(const Stage& stage) {
  stage.settle();
  return stage.viewport->picture();
}

/// The greatest difference of a profile from what `expected` gives for a distance. Infinite if it has a gap.
double errorOf(const Plot& profile, const std::function<double(double)>& expected) {
  double worst = profile.x.empty() ? INFINITY : 0;
  for (const auto& [distance, value] : std::views::zip(profile.x, profile.curves.at(0).y))
    worst = std::max<double>(worst, std::isnan(value) ? INFINITY : std::abs(value - expected(distance)));
  return worst;
}

class ExploringTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void rangesAreLogarithmicSymmetricOrTrimmed() {
    const Stage stage(knownScene(test_device()));
    const auto colourAt = [&](double x, double y) { return stage.colourAt(stage.pixelOf(knownCorner + Point{x, y})); };
    stage.user.choose("Paint: Scale", "Logarithmic");
    QCOMPARE(settled(stage).subject()->range(), (Interval{1, 100}));
    QCOMPARE_LE(distance(colourAt(4, 2), viridis(0.5)), 3);
    stage.user.type("Paint: Lowest value", "0");
    QCOMPARE(settled(stage).subject()->range(), (Interval{1, 100}));
    stage.user.screenshot("explore-logarithmic");

    stage.user.choose("Paint: Scale", "Symmetric");
    QCOMPARE(settled(stage).subject()->range(), (Interval{-100, 100}));
    stage.user.type("Paint: Highest value", "40");
    QCOMPARE(stage.user.reads("Paint: Lowest value"), "-40");
    stage.user.click("Paint: Hide values beyond the range");
    QCOMPARE_LE(distance(colourAt(11, 3), viridis(0.75)), 3);
    QCOMPARE_LE(distance(colourAt(35, 10), colourMapFor(Palette::terrain).at(0)), 1);
  }

  void contoursLieOnTheirLevels() {
    const Stage stage(knownScene(test_device()));
    stage.settle();
    const QImage plain = stage.viewport->grabPicture();
    stage.user.click("Paint: Show contours");
    stage.settle();
    stage.user.type("Paint: Step between contours", "25");
    stage.settle();
    const QImage lined = stage.viewport->grabPicture();
    const auto isInked = [&](double x) {
      const QPoint pixel =
          (stage.pixelOf(knownCorner + Point{x, 5}) * plain.devicePixelRatio() - QPointF(0.5, 0.5)).toPoint();
      return distance(plain.pixelColor(pixel), lined.pixelColor(pixel)) > 25;
    };
    QVERIFY(isInked(10) && isInked(35));
    QVERIFY(!isInked(9.4) && !isInked(10.6) && !isInked(20));
    stage.user.click("Axes");
    stage.settle();
    QVERIFY(stage.viewport->view().camera().room().contains(stage.pixelOf(knownCorner)));
    stage.user.screenshot("explore-contours");
  }

  void aSliceHasContoursALogarithmicScaleAProfileAndAClip() {
    const Stage stage(ringScene(test_device()));
    for (const char* button : {"show Slice", "show Vortices", "show Arrows", "Top"}) stage.user.click(button);
    stage.user.choose("Slice: Field", "Ramp");
    stage.settle();
    stage.user.choose("Slice: Scale", "Logarithmic");
    stage.user.type("Slice: Lowest value", "1");
    stage.user.type("Slice: Highest value", "400");
    // The slice lies at z = 0.5, where the ramp is x + 2y + 1.5.
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf({8.5, 5})), viridis(0.5)), 4);
    const QColor ten = stage.colourAt(stage.pixelOf({8.5, 0}));
    stage.user.click("Slice: Show contours");
    QCOMPARE_GT(distance(stage.colourAt(stage.pixelOf({8.5, 0}) - QPointF(0.5, 0.5)), ten), 25);
    QCOMPARE_LE(distance(stage.colourAt(stage.pixelOf({8.5, 5})), viridis(0.5)), 4);

    stage.viewport->view().setProfileLine({{-20, 0.5}, {20, 0.5}});
    QCOMPARE_LE(errorOf(settled(stage).profile, [](double s) { return s - 17.5; }), 0.501);

    stage.user.choose("Clip: The side to keep", "Keep high x");
    stage.user.find<QSlider>("Clip: Position").setValue(150);
    QCOMPARE_LT(distance(stage.colourAt(stage.pixelOf({14, 8})), viewBackground), 20);
    QCOMPARE_GT(distance(stage.colourAt(stage.pixelOf({16, 8})), viewBackground), 60);
    stage.user.screenshot("explore-slice");
  }

  void particlesAreClippedAndReadAlongALine() {
    const Stage stage(plateScene(test_device(), {.particles = {{160, 80, 1}}}));
    stage.viewport->view().setProfileLine({{-0.03, -0.01}, {-0.03, 0.01}});
    const std::vector<double> damage = settled(stage).profile.curves.at(0).y;
    const auto peak = std::ranges::max_element(damage);
    FS_COMPARE_NEAR(stage.viewport->picture().profile.x[peak - damage.begin()], 0.01, 0.001);
    QVERIFY(*peak > 0.5 && damage.front() < 0.05);
    stage.user.choose("Clip: The side to keep", "Keep low x");
    QCOMPARE(stage.colourAt(stage.pixelOf({0.01, 0.02})), viewBackground);
    QVERIFY(stage.colourAt(stage.pixelOf({-0.01, 0.02})) != viewBackground);
  }

  void streamlinesFollowTheCurrentsOfTheShownLayer() {
    const Stage stage(layered_beach(test_device()));
    stage.user.click("Water: Show streamlines");
    const auto lines = settled(stage).layer("Water")->streamlines;
    QCOMPARE_GT(lines->size(), 10U);
    for (const Streamline& line : *lines) {
      const Point3 way = line.points.back() - line.points.front();
      FS_COMPARE_NEAR(way.y, 0.5 * way.x, 1e-3);
      QVERIFY(way.x > 0 && line.points.back().x < 32.5);
    }
    stage.user.screenshot("explore-currents");
  }

  void streamlinesGoRoundTheCoreOfAVortexRing() {
    const Stage stage(ringScene(test_device()));
    stage.user.click("Arrows: Show streamlines");
    const auto lines = settled(stage).layer("Arrows")->streamlines;
    stage.user.screenshot("explore-ring");
    // Constant along a streamline of this flow, and near the core the distance from it.
    const auto fromCore = [](Point3 p) {
      const double r = std::hypot(p.x - ringCentre.x, p.y - ringCentre.y) / ringRadius;
      return std::sqrt(p.z * p.z + 2 * ringRadius * ringRadius * (r - 1 - std::log(r)));
    };
    int near = 0;
    for (const Streamline& line : *lines) {
      const auto [least, most] = std::ranges::minmax(line.points | std::views::transform(fromCore));
      if (least > 6) continue;
      ++near;
      QCOMPARE_LT(most - least, 0.6);
    }
    QCOMPARE_GT(near, 5);
  }

  void streamlinesOnARasterAreCirclesInARotation() {
    const Grid grid{100, 100, {-50, -50}};
    HostFields fields;
    for (int i = 0; i < 100 * 100; ++i) {
      fields["spin_x"].push_back(-grid.centre(i % 100, i / 100).y);
      fields["spin_y"].push_back(grid.centre(i % 100, i / 100).x);
    }
    const Scene scene{{{"Map", RasterLayer{grid, {{"spin_x", "U"}, {"spin_y", "V"}}, true}}}, grid.bounds()};
    const Stage stage(still_source(test_device(), scene, fields, ""));
    stage.user.click("Map: Show streamlines");
    const auto lines = settled(stage).layer("Map")->streamlines;
    QCOMPARE_GT(lines->size(), 5U);
    for (const Streamline& line : *lines) {
      const auto [least, most] =
          std::ranges::minmax(line.points | std::views::transform([](Point3 p) { return length(p); }));
      QCOMPARE_LT(most - least, 0.1);
      QCOMPARE_GT(cross(line.points[0], line.points[1]).z, 0);
    }
  }

  void aProfileAndAHistogramAreDrawnReadAndSaved() {
    Workbench bench(test_device());
    bench.window.resize(1366, 700);
    bench.openExample();
    const User& user = bench.user;
    bench.viewport().setSource(knownScene(test_device()));
    FS_AWAIT(bench.showsPicture());
    bench.place("Profile", {knownCorner + Point{12, 3}, knownCorner + Point{36, 3}, knownCorner + Point{36, 17}});
    QCOMPARE_LE(errorOf(user.find<PlotWidget>("profile plot").plot(),
                        [](double s) { return s < 24 ? 21 + s : 45 + 3 * (s - 24); }),
                0.6);
    user.screenshot("explore-profile");
    user.click("Export as CSV");
    User::pickFile(bench.folder / "profile");
    FS_AWAIT(exists(bench.folder / "profile.csv"));
    QVERIFY(read_file(bench.folder / "profile.csv").starts_with("Distance from C to D (m),Ramp (m)\n"));
    user.click("Remove the profile");
    QVERIFY(!user.sees("profile plot"));

    // Of 700 cells, 10 have each value from -29.5 to -20.5, and 20 each from there to 9.5.
    user.choose("Paint: Field", "Signed");
    user.type("Paint: Lowest value", "-25");
    user.type("Paint: Highest value", "25");
    user.click("Histogram");
    FS_AWAIT(bench.showsPicture());
    const Plot& histogram = user.find<PlotWidget>("histogram plot").plot();
    QCOMPARE(histogram.x.size(), 50U);
    for (const auto& [value, share] : std::views::zip(histogram.x, histogram.curves[0].y))
      FS_COMPARE_NEAR(share, (value < -20 ? 10 : 20) * (value < 10) / 7.0, 1e-9);

    user.click("3D");
    FS_AWAIT(bench.showsPicture());
    user.screenshot("explore-histogram");
    for (const char* control : {"Top", "Axes", "Probe", "Histogram", "exaggeration"})
      QVERIFY2(user.sees(control), control);
  }

  void aPinRepeatsTheGaugeAtItsPlace() {
    Workbench bench(test_device());
    bench.openExample();
    const User& user = bench.user;
    const Point position{1133, 1004};
    bench.session().document().edit([](Case& content) { content.set("gauges[0].position", Value::List{1133, 1004}); });
    FS_AWAIT(bench.says("Ready to run") && bench.showsPicture());
    bench.place("Probe", {position});
    const auto& probes = user.find<PlotWidget>("probe plot");
    QVERIFY(probes.notice().startsWith("Run the case"));
    QCOMPARE_LT(length(bench.viewport().view().pins().at(0) - position), 2 * bench.viewport().view().camera().scale());
    bench.viewport().view().setPins({position});
    user.type("time.end", "120");
    user.click("Run");
    FS_AWAIT(bench.says("Finished") && !probes.isEmpty() && probes.plot().x.back() == 120);
    user.screenshot("explore-probes");

    const std::vector plots = bench.session().source()->plots();
    const Plot& depths = *std::ranges::find(plots, "Depth", &Plot::title);
    const double depth = depths.curves[0].y.back();
    QCOMPARE_GT(depth, 0.5);
    FS_COMPARE_NEAR(probes.plot().curves[0].y.back(), depth, 1e-4);
    QCOMPARE(probes.plot().x_label, "Time (s)");
    user.click("Remove the last pin");
    QVERIFY(!user.sees("probe plot"));
  }
};

FS_SUITE(ExploringTest);

}  // namespace
}  // namespace fieldscope::test

#include "exploring_test.moc"

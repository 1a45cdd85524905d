#include <cmath>

#include "tests/support/layered_beach.h"
#include "tests/ui/example_suite.h"
#include "tests/ui/stage.h"
#include "ui/plots/section_plot.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

class SectionTest : public ExampleSuite {
  Q_OBJECT

  QWidget* canvas() const { return bench().canvas(); }
  const ui::Picture& picture() const { return bench().viewport().picture(); }
  ui::SectionPlot& plot() const { return user().find<ui::SectionPlot>("section plot"); }

  void draw(const QString& button, const std::vector<Point>& corners) const {
    user().click(button);
    for (const Point corner : corners) {
      const auto pixel = bench().viewport().view().camera().project({corner.x, corner.y});
      QTest::mouseClick(canvas(), Qt::LeftButton, {}, pixel.value_or(QPointF()).toPoint());
    }
    QTest::keyClick(canvas(), Qt::Key_Return);
    FS_AWAIT(bench().showsPicture() && picture().section);
  }

 private slots:
  void aDrawnLineIsCutSavedRedrawnAndRemoved() {
    bench().viewport().setSource(layered_beach(Device::cpu()));
    FS_AWAIT(bench().showsPicture());
    QVERIFY(!user().sees("section plot"));
    draw("Section", {{2, 10}, {20, 10}, {38, 10}});
    QVERIFY(!bench().session().document().modified());
    FS_COMPARE_NEAR(picture().section->length(), 36, 0.2);
    user().screenshot("section");

    // At x = 12 the strata have their centres at -3.75, -1.75 and -0.5 m. The colours run from 10 to 40.
    const QImage shown = plot().grab().toImage();
    for (const auto& [height, salt] : {std::pair{-4.5, 35.0}, {-1.75, 25.0}, {-0.3, 15.0}}) {
      const QPointF pixel = plot().pixelOf(10, height);
      QCOMPARE_LE(
          distance(shown.pixelColor(pixel.toPoint()), ui::colourMapFor(Palette::sequential).at((salt - 10) / 30)), 8);
      FS_COMPARE_NEAR(plot().readingAt(pixel).section(":", 1).toDouble(), salt, 0.05);
    }
    QVERIFY(!plot().readingAt(plot().pixelOf(10, -6)).contains(':'));

    user().click("Export as a figure");
    user().saveFigure(bench().folder / "cut.png");
    FS_AWAIT(exists(bench().folder / "cut.png"));
    QCOMPARE(QImage((bench().folder / "cut.png").c_str()).size(), QSize(2400, 1200));
    const QStringList rows = QString::fromStdString(plot().csv()).split('\n');
    QCOMPARE(rows[0], "Distance (m),x (m),y (m),Bottom (m),Top (m),Salt in layer 1,Salt in layer 2,Salt in layer 3");
    FS_COMPARE_NEAR(rows[300].section(',', 6, 6).toDouble(), 25, 0.1);

    user().click("Redraw the section");
    QTest::keyClick(canvas(), Qt::Key_Escape);
    QCOMPARE(bench().viewport().view().sectionLine().size(), 3U);
    draw("Redraw the section", {{12, 4}, {12, 16}});
    FS_COMPARE_NEAR(picture().section->length(), 12, 0.2);
    user().click("Remove the section");
    FS_AWAIT(bench().showsPicture());
    QVERIFY(!picture().section && !user().sees("section plot"));
  }

  void aSectionOfTheSetUpGoesOnThroughTheRun() {
    const Box bounds = picture().scene->bounds;
    const Point across{0.48 * bounds.width(), 0};
    draw("Section", {bounds.centre() - across, bounds.centre() + across});
    const auto wetColumns = [&] {
      return std::ranges::count_if(picture().section->top, [](float top) { return !std::isnan(top); });
    };
    const auto before = wetColumns();
    QCOMPARE_GT(before, 0);
    user().type("time.end", "30");
    user().click("Run");
    FS_AWAIT(bench().says("Finished") && bench().showsPicture());
    QVERIFY(user().sees("section plot"));
    QCOMPARE_GT(wetColumns(), before);
    user().screenshot("section-of-a-dam-break");
  }
};

FS_SUITE(SectionTest);

}  // namespace
}  // namespace fieldscope::test

#include "section_test.moc"

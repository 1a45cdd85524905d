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

  const ui::Picture& picture() const { return bench().viewport().picture(); }
  ui::SectionPlot& plot() const { return user().find<ui::SectionPlot>("section plot"); }

 private slots:
  void aDrawnLineIsCutSavedRedrawnAndRemoved() {
    bench().viewport().setSource(layered_beach(Device::cpu()));
    FS_AWAIT(bench().showsPicture());
    QVERIFY(!user().sees("section plot"));
    bench().place("Section", {{2, 10}, {20, 10}, {38, 10}});
    QVERIFY(picture().section);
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
    bench().press(Qt::Key_Escape);
    QCOMPARE(bench().viewport().view().sectionLine().size(), 3U);
    bench().place("Redraw the section", {{12, 4}, {12, 16}});
    QVERIFY(picture().section);
    FS_COMPARE_NEAR(picture().section->length(), 12, 0.2);
    user().click("Remove the section");
    FS_AWAIT(bench().showsPicture());
    QVERIFY(!picture().section && !user().sees("section plot"));
  }

  void aSectionOfTheSetUpGoesOnThroughTheRun() {
    const Box bounds = picture().scene->bounds;
    const Point across{0.48 * bounds.width(), 0};
    bench().place("Section", {bounds.centre() - across, bounds.centre() + across});
    QVERIFY(picture().section);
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

#include <QMenu>

#include "tests/ui/example_suite.h"

namespace fieldscope::test {
namespace {

Point pointOf(const Value& numbers) { return {numbers.list().at(0).number(), numbers.list().at(1).number()}; }

class HandlesTest : public ExampleSuite {
  Q_OBJECT

  const Value& given(const char* path) const { return bench().content().given(path); }
  QPoint pixelOf(const Value& numbers) const { return bench().pixelOf(pointOf(numbers)); }
  void settle() const { FS_AWAIT(!bench().session().preview().pending() && bench().showsPicture()); }

  void open(const std::string& example) const {
    bench().window.open(create_example(example, bench().folder / example).file());
    FS_AWAIT(bench().content().file().parent_path().filename() == example);
    settle();
  }

 private slots:
  void aDraggedGaugeIsRevealedAndIsOneEdit() {
    const Value before = given("gauges[2].position");
    const QPoint target = pixelOf(before) + QPoint(-40, 30);
    QVERIFY(!user().sees("gauges[2].position"));
    bench().drag(pixelOf(before), target);
    QCOMPARE(pixelOf(given("gauges[2].position")), target);
    FS_AWAIT(!user().find("gauges[2].position").visibleRegion().isEmpty());
    settle();
    user().screenshot("handles-gauge");
    user().click("Undo");
    QVERIFY(given("gauges[2].position") == before && !bench().session().document().canUndo());
  }

  void aRectangleMovesWholeOrByACorner() {
    const Value before = given("initial.zones[0].region");
    const Point size = pointOf(before["max"]) - pointOf(before["min"]);
    const QPoint side = (pixelOf(before["max"]) + QPoint(pixelOf(before["max"]).x(), pixelOf(before["min"]).y())) / 2;
    bench().drag(side, side + QPoint(50, 0));
    const Value moved = given("initial.zones[0].region");
    QVERIFY(pointOf(moved["max"]) - pointOf(moved["min"]) == size);
    FS_COMPARE_NEAR(pixelOf(moved["min"]).x(), pixelOf(before["min"]).x() + 50, 1);

    const QPoint beyond = pixelOf(moved["min"]) + QPoint(-30, -60);
    bench().drag(pixelOf(moved["max"]), beyond);
    const Value& flipped = given("initial.zones[0].region");
    QCOMPARE(pointOf(flipped["max"]).x, pointOf(moved["min"]).x);
    QCOMPARE(pixelOf(flipped["min"]).x(), beyond.x());
  }

  void anOutlinePassesUnderTheLegend() {
    const QPoint onLegend(20, bench().viewport().height() - 40);
    const Point place = bench().camera().groundUnder(onLegend, 0);
    bench().session().document().edit([&](Case& content) {
      content.set("initial.zones[0].region",
                  Value::List{Value::List{place.x, place.y}, Value::List{800, 200}, Value::List{800, 1400}});
    });
    settle();
    user().screenshot("handles-under-legend");
    const QImage shown = bench().viewport().grab().toImage();
    QCOMPARE_LT(shown.pixelColor(onLegend * shown.devicePixelRatio()).lightness(), 100);  // a bare handle is white
  }

  void clicksEscapesAndPansEditNothing() {
    const QPoint gauge = pixelOf(given("gauges[1].position"));
    bench().click(gauge + QPoint(3, 2));
    bench().drag(gauge, gauge + QPoint(60, 0), [&] { bench().press(Qt::Key_Escape); });
    QCOMPARE(pixelOf(given("gauges[1].position")), gauge);
    bench().drag(gauge + QPoint(0, 80), gauge + QPoint(30, 80));
    QCOMPARE(pixelOf(given("gauges[1].position")), gauge + QPoint(30, 0));
    bench().press(Qt::Key_Delete);
    QVERIFY(!bench().session().document().modified());
  }

  void aPolygonIsDrawnGainsAndLosesCornersAndIsDeleted() {
    const std::size_t zones = given("friction.zones").list().size();
    user().pick("Draw", {"Friction: zones", "Polygon"});
    for (const QPoint pixel : {QPoint(300, 100), QPoint(400, 100), QPoint(400, 160)}) bench().click(pixel);
    bench().press(Qt::Key_Return);
    const auto corners = [&] { return given("friction.zones").list().back()["region"].list(); };
    QTest::mouseDClick(bench().canvas(), Qt::LeftButton, {}, {350, 100});
    QCOMPARE(pixelOf(corners().at(1)), QPoint(350, 100));
    for (const QPoint pixel : {QPoint(300, 100), QPoint(400, 100)})
      QTest::mouseDClick(bench().canvas(), Qt::LeftButton, {}, pixel);
    QCOMPARE(corners().size(), 3U);  // the last three stay
    user().screenshot("handles-polygon");
    bench().press(Qt::Key_Delete);
    QCOMPARE(given("friction.zones").list().size(), zones);
  }

  void handlesLeaveWithThePreviewAndCanBeCalledBack() {
    user().type("time.end", "2");
    user().click("Run");
    FS_AWAIT(bench().says("Finished") && bench().showsPicture());
    const Value before = given("gauges");
    const auto gauge = [&] { return pixelOf(given("gauges[0].position")); };
    bench().drag(gauge(), gauge() + QPoint(20, 20));
    QVERIFY(given("gauges") == before);
    user().click("3D");
    user().click("Handles");
    bench().click(gauge(), Qt::RightButton);
    const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu);
    QTest::mouseClick(QApplication::activePopupWidget(), Qt::LeftButton, {},
                      menu->actionGeometry(menu->actions().back()).center());
    QVERIFY(given("gauges[0]") == before.list()[1]);
  }

  void anElectrodeIsDrawnAsACircleAndResized() {
    open("plasma-magnetic-filter");
    const QPoint centre = bench().viewport().rect().center();
    user().pick("Draw", {"Electrodes and dielectrics", "Circle"});
    for (const QPoint pixel : {centre, centre + QPoint(0, 20)}) bench().click(pixel);
    bench().drag(centre + QPoint(20, 0), centre + QPoint(35, 0));
    FS_COMPARE_NEAR(given("solids").list().back()["shape"]["radius"].number() / bench().camera().scale(), 35, 1);
    settle();
    user().screenshot("handles-electrode");
  }

  void aLoadIsDrawnAsABoxAndACrackIsDragged() {
    open("fracture-glass-branching");
    if (bench().camera().perspective()) user().click("Handles");
    const QPoint tip = pixelOf(given("cracks[0].line").list().back());
    bench().drag(tip, tip + QPoint(20, 20));
    QCOMPARE(pixelOf(given("cracks[0].line").list().back()), tip + QPoint(20, 20));
    user().pick("Draw", {"Loads and supports", "Box"});
    for (const QPoint pixel : {tip + QPoint(60, 30), tip + QPoint(30, 60)}) bench().click(pixel);
    QCOMPARE(pixelOf(given("loads").list().back()["min"]), tip + QPoint(30, 60));
    QCOMPARE(pixelOf(given("loads").list().back()["max"]), tip + QPoint(60, 30));
    settle();
    user().screenshot("handles-load");
  }

  void aMaskBelongsToTheCameraInView() {
    open("piv-swirling-jet");
    user().pick("Draw", {"Masks", "Circle"});
    settle();
    QVERIFY(given("view.camera") == Value(1) && bench().session().document().sketch().parameter());
    user().type("search", "view camera");
    user().type("view.camera", "2");
    settle();
    user().pick("Draw", {"Masks", "Rectangle"});
    for (const QPoint pixel : {QPoint(250, 150), QPoint(330, 220)}) bench().click(pixel);
    QCOMPARE(given("masks").list().back()["camera"].number(), 2);
    settle();
    user().screenshot("handles-mask");
    const Value drawn = given("masks");
    user().type("search", "view camera");
    user().type("view.camera", "1");
    settle();
    bench().drag({250, 150}, {200, 100});
    QVERIFY(given("masks") == drawn);
  }

  void aFaultIsDrawnAndMovedWhole() {
    open("unwrap-subsidence");
    user().pick("Draw", {"Faults"});
    for (const QPoint pixel : {QPoint(260, 150), QPoint(400, 250)}) bench().click(pixel);
    bench().press(Qt::Key_Return);
    bench().drag({330, 200}, {340, 240});
    const Value::List trace = given("faults").list().back()["trace"].list();
    QCOMPARE_LE((pixelOf(trace.at(0)) - QPoint(270, 190)).manhattanLength(), 1);
    QCOMPARE_LE((pixelOf(trace.at(1)) - QPoint(410, 290)).manhattanLength(), 1);
    settle();
    user().screenshot("handles-fault");
  }

  void aSearchFindsAdvancedParametersAndExplainsAbsentOnes() {
    user().press("Ctrl+F");
    QVERIFY(user().find("search").hasFocus());
    user().type("search", "numerics.CFL");
    QVERIFY(user().sees("numerics.cfl") && !user().sees("time.end"));
    user().type("search", "gauge position");
    QVERIFY(user().sees("gauges[2].position"));
    user().type("search", "outline");
    QVERIFY(user().reads("absent from mesh").contains("only when"));
    user().type("search", "level");
    user().screenshot("search");
    user().type("search", "zzz");
    QVERIFY(user().reads("absent from ").startsWith("No parameter"));
    user().click("clear search");
    QVERIFY(user().sees("time.end") && !user().sees("numerics.cfl") && !user().sees("gauges[2].position"));
  }

  void whatIsMissingLeadsToItsParameter() {
    user().click("add to gauges");
    user().type("gauges[3].name", "<i>Mill");
    user().click("fold gauges");
    QVERIFY(user().reads("things to fix").contains("&lt;i&gt;Mill › Position"));
    QTest::mouseClick(&user().find("things to fix"), Qt::LeftButton, {}, {24, 8});
    QCOMPARE(bench().window.focusWidget(), &user().find("gauges[3].position"));
  }
};

FS_SUITE(HandlesTest);

}  // namespace
}  // namespace fieldscope::test

#include "handles_test.moc"

#include <QAbstractButton>

#include "engine/case/binder.h"
#include "engine/run/stored_result.h"
#include "tests/ui/example_suite.h"
#include "ui/setup/sections.h"

namespace fieldscope::test {
namespace {

class SketchTest : public ExampleSuite {
  Q_OBJECT

  double pixelsBetween(const Value& pair, QPoint pixel) const {
    return QLineF(bench().camera().project({pair.list()[0].number(), pair.list()[1].number()}).value_or(QPointF()),
                  pixel)
        .length();
  }

 private slots:
  void aPolygonIsOneEditThatCanBeUndone() {
    const Value before = bench().content().get("initial.zones[0].region");
    user().click("3D");
    user().click("draw initial.zones[0].region");
    QVERIFY(!bench().camera().perspective());
    for (const QPoint pixel : {QPoint(100, 150), QPoint(300, 150), QPoint(20, 20)}) bench().click(pixel);
    bench().press(Qt::Key_Backspace);
    bench().press(Qt::Key_Return);  // two corners are too few
    bench().drag({200, 200}, {230, 200});
    bench().click({250, 300});
    QVERIFY(!bench().session().document().modified());
    user().screenshot("drawing");
    QTest::mouseDClick(bench().canvas(), Qt::LeftButton, {}, {250, 300});

    const Value drawn = bench().content().get("initial.zones[0].region");
    QCOMPARE(drawn.list().size(), 3U);
    QCOMPARE_LT(pixelsBetween(drawn.list()[0], {130, 150}), 0.5);
    QCOMPARE_LT(pixelsBetween(drawn.list()[2], {250, 300}), 0.5);
    QVERIFY(drawn.list()[0].list()[0].is_integer());
    user().click("Undo");
    QVERIFY(bench().content().get("initial.zones[0].region") == before);
    user().click("Redo");
    QVERIFY(bench().content().get("initial.zones[0].region") == drawn);
  }

  void aRightClickEndsWithoutAddingACorner() {
    user().click("draw initial.zones[0].region");
    for (const QPoint pixel : {QPoint(100, 150), QPoint(300, 150), QPoint(300, 250)}) bench().click(pixel);
    bench().click({100, 250}, Qt::RightButton);
    QCOMPARE(bench().content().get("initial.zones[0].region").list().size(), 3U);
  }

  void escapeOrAnEditCancels() {
    user().click("draw initial.zones[0].region");
    bench().click({100, 150});
    bench().press(Qt::Key_Escape);
    QVERIFY(!user().find<QAbstractButton>("draw initial.zones[0].region").isChecked());
    QVERIFY(!bench().session().document().modified());
    user().click("draw initial.zones[0].region");
    user().click("remove initial.zones[0]");
    QVERIFY(!bench().session().document().sketch().parameter());
  }

  void aNewRecordIsPlacedOnTheResult() {
    user().type("time.end", "2");
    user().click("Run");
    FS_AWAIT(bench().says("Finished") && bench().showsPicture());
    const auto result = bench().session().source();
    user().click("add to gauges");
    user().click("draw gauges[3].position");
    FS_AWAIT(!bench().session().preview().pending());
    QVERIFY(bench().session().source() == result);
    bench().click({300, 220});
    QCOMPARE_LT(pixelsBetween(bench().content().get("gauges[3].position"), {300, 220}), 0.5);
    FS_AWAIT(bench().says("Ready to run") && bench().session().source() != result);
  }

  void aTerrainInDegreesIsDrawnOnInDegrees() {
    write_file(bench().folder / "bay.asc",
               "ncols 3\nnrows 3\nxllcenter 8\nyllcenter 54\ncellsize 0.1\n-9 -5 1\n-9 -5 1\n-9 -5 1\n");
    bench().session().document().edit([](Case& content) {
      for (const char* list : {"initial.zones", "gauges", "boundaries", "friction.zones"}) content.set(list, {});
      content.set("input.terrain", "bay.asc");
      content.set("input.coordinates", "degrees");
      content.set("initial.level", 0);
    });
    FS_AWAIT(bench().viewport().view().scene()->is_projected() && bench().showsPicture());
    user().click("add to gauges");
    user().click("draw gauges[0].position");
    // The plane is centred on 8.1° E, 54.1° N, where a degree is 65,419 by 111,307 m.
    bench().click(bench().pixelOf({3271, -5565}));
    const Value::List drawn = bench().content().get("gauges[0].position").list();
    FS_COMPARE_NEAR(drawn.at(0).number(), 8.15, 0.001);
    FS_COMPARE_NEAR(drawn.at(1).number(), 54.05, 0.001);
    QCOMPARE_LE(user().reads("gauges[0].position").size(), QString("8.1500, 54.0500").size());

    bench().drag(bench().pixelOf({3271, -5565}), bench().pixelOf({0, 0}));
    FS_COMPARE_NEAR(bench().content().get("gauges[0].position").list().at(0).number(), 8.1, 0.001);

    FS_AWAIT(bench().says("Ready to run") && bench().showsPicture());
    user().click("Section");
    for (const QPoint pixel : {QPoint(300, 200), QPoint(400, 250)}) bench().click(pixel);
    bench().press(Qt::Key_Return);
    const Point end = bench().viewport().view().sectionLine().at(1);
    QCOMPARE_LT(pixelsBetween(Value::List{end.x, end.y}, {400, 250}), 1.0);

    user().click("Run");
    FS_AWAIT(bench().says("Finished"));
    const auto stored = open_result(bench().session().resultFolder(), Device::cpu());
    QCOMPARE(stored->scene()->case_crs, bench().viewport().view().scene()->case_crs);
    QVERIFY(stored->scene()->is_projected());
  }

  void aSceneApartFromItsCaseOffersNoDrawing() {
    ui::View& view = bench().viewport().view();
    Scene scene = *view.scene();
    scene.in_case_coordinates = false;
    bench().viewport().setSource(still_source(Device::cpu(), scene, Frame{}));
    FS_AWAIT(!user().sees("draw initial.zones[0].region"));
  }

  void aLineAndSeveralFilesHaveTheirRows() {
    const Schema schema = Binder::describe("rows", [](Binder& bind) {
      Polyline trace;
      std::vector<std::filesystem::path> images;
      bind.add("trace", trace, {.label = "Trace"});
      bind.add("images", images, {.label = "Images"});
    });
    ui::Document document(Case(schema, bench().folder / "rows.toml"), false);
    ui::GroupSection form(document, schema.root, {});
    connect(&document, &ui::Document::edited, &form, [&] { form.refresh(document.problems(), {}); });
    form.refresh({}, {});
    const User filler(form);
    for (const char* name : {"a.png", "b.png", "c.png"}) write_file(bench().folder / name, "");

    filler.type("images", "*.png");
    QCOMPARE(filler.reads("note on images"), "3 files");
    filler.click("browse for images");
    User::pickFile(R"("a.png" "c.png")");
    QVERIFY(document.content().get("images") == Value(Value::List{"a.png", "c.png"}));
    document.undo();
    document.undo();  // all of the typing
    QVERIFY(!document.modified() && !filler.sees("note on images"));

    document.sketch().setPossible(true);
    filler.click("draw trace");
    for (const Point corner : {Point{1, 2}, Point{3, 4.5}}) document.sketch().add(corner);
    document.sketch().finish();
    QCOMPARE(filler.reads("trace"), "[[1, 2], [3, 4.5]]");
  }
};

FS_SUITE(SketchTest);

}  // namespace
}  // namespace fieldscope::test

#include "sketch_test.moc"

#include <QLabel>
#include <future>

#include "tests/ui/known_scene.h"
#include "tests/ui/ring_scene.h"
#include "tests/ui/stage.h"
#include "tests/ui/workbench.h"
#include "ui/common/strings.h"
#include "ui/export/figure_dialog.h"
#include "ui/export/figure_renderer.h"
#include "ui/export/view_file.h"
#include "ui/plots/plot_widget.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::test {
namespace {

using namespace ui;

Figure made(const Stage& stage, const FigureOptions& options) {
  stage.settle();
  return std::async(std::launch::async, figureOf(*stage.viewport), options).get();
}

QImage imageOf(const Stage& stage, const FigureOptions& options) { return toImage(made(stage, options), options); }

/// The mean over all pixels.
double distanceOf(const QImage& a, const QImage& b) {
  double sum = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) sum += distance(a.pixelColor(x, y), b.pixelColor(x, y));
  }
  return sum / (a.width() * a.height());
}

class FigureTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void aFigureIsSampledAtItsOwnSize() {
    const Stage stage(knownScene(test_device()));
    stage.user.click("Smooth");
    const QImage figure = imageOf(stage, {{3000, 2000}, &printTheme});
    QCOMPARE(figure.pixelColor(1500, 100), QColor(Qt::white));
    // The cells on either side of x = 20 have 19.5 + 3y and 20.5 + 3y. They meet within a pixel.
    const Interval range = stage.viewport->picture().subject()->range();
    const int row = qRound(stage.viewport->view().camera().inFigure({900, 600}).room().center().y() * 3000 / 900 +
                           4.5 * 0.94 * 3000 / 40);
    for (const auto& [column, value] : {std::pair{1498, 36.0}, {1501, 37.0}})
      QCOMPARE_LE(distance(figure.pixelColor(column, row), colourMapFor(Palette::sequential).at(range.fraction(value))),
                  1);
  }

  void aZoomedMapKeepsItsExtentAndStaysClearOfTheLegend() {
    const Stage stage(knownScene(test_device()));
    stage.viewport->view().moveCamera([](Camera& camera) { camera.zoom(4, {400, 200}); });
    const Camera& screen = stage.viewport->view().camera();
    const Camera figure = screen.inFigure({900, 450});
    FS_COMPARE_NEAR(length(figure.groundUnder({450, figure.room().top()}, 0) - screen.groundUnder({300, 0}, 0)), 0,
                    1e-6);
    FS_COMPARE_NEAR(length(figure.groundUnder({450, figure.room().bottom()}, 0) - screen.groundUnder({300, 400}, 0)), 0,
                    1e-6);
    const QImage image = imageOf(stage, {{900, 450}, &printTheme});
    QCOMPARE(image.pixelColor(450, 380), QColor(Qt::white));
    QVERIFY(image.pixelColor(450, 370) != QColor(Qt::white));
  }

  void fittingLeavesTheZoomOutOfAFigure() {
    const Stage stage(knownScene(test_device()));
    const QImage whole = imageOf(stage, {{600, 400}});
    stage.viewport->view().moveCamera([](Camera& camera) { camera.zoom(4, {400, 200}); });
    QCOMPARE_GT(distanceOf(whole, imageOf(stage, {{600, 400}})), 5);
    QCOMPARE_LT(distanceOf(whole, imageOf(stage, {.size = {600, 400}, .fit = true})), 0.1);
  }

  void aLargerFigureIsTheSameWithItsText() {
    const Stage stage(knownScene(test_device(), true));
    stage.user.click("3D");
    const QImage small = imageOf(stage, {{900, 600}});
    const QImage large = imageOf(stage, {{2700, 1800}}).scaled(900, 600, {}, Qt::SmoothTransformation);
    QCOMPARE_LT(distanceOf(small, large), 1.5);
    const QRect caption(12, 12, 70, 28);
    const QImage larger = imageOf(stage, {.size = {900, 600}, .textScale = 2});
    QCOMPARE_LT(3 * distanceOf(small.copy(caption), large.copy(caption)),
                distanceOf(small.copy(caption), larger.copy(caption)));
  }

  void aFigureOfTheScreensSizeIsTheScreen_data() {
    QTest::addColumn<bool>("volume");
    QTest::newRow("mesh") << false;
    QTest::newRow("volume") << true;
  }

  void aFigureOfTheScreensSizeIsTheScreen() {
    QFETCH(const bool, volume);
    const Stage stage(volume ? ringScene(test_device()) : knownScene(test_device(), true));
    stage.user.click("3D");
    stage.viewport->view().moveCamera([](Camera& camera) { camera.zoom(1.6, {350, 180}); });
    const QRect middle(130, 60, 340, 220);
    const QImage figure = imageOf(stage, {.size = {600, 400}, .textScale = 1.5});
    QCOMPARE_LT(distanceOf(figure.copy(middle), stage.viewport->grabFigure().scaled(600, 400).copy(middle)), 2);
  }

  void eachFormatHasItsSizeAndVectorsKeepTheirText() {
    const Stage stage(knownScene(test_device()));
    const ScratchFolder folder;
    const FigureOptions options{{1200, 900}, &printTheme, 1, 150};
    const Figure figure = made(stage, options);
    for (const std::string& extension : figureExtensions()) writeFigure(folder / ("f." + extension), figure, options);
    const QImage tiff(toQt(folder / "f.tif"));
    QCOMPARE(shareChanged(QImage(toQt(folder / "f.png")), tiff), 0);
    FS_COMPARE_NEAR(tiff.dotsPerMeterX() * 0.0254, 150, 0.1);
    const std::string pdf = read_file(folder / "f.pdf");
    for (const char* part : {"/MediaBox [0 0 576.0", "/FontFile2", "/Width 1200"}) QVERIFY2(pdf.contains(part), part);
    const std::string svg = read_file(folder / "f.svg");
    for (const char* part : {"width=\"203.2mm\"", ">Ramp (m)</text>", "&lt;b&gt;pin"})
      QVERIFY2(svg.contains(part), part);
    FS_VERIFY_CONTAINS(error_of([&] { checkFigure("f.bmp", options); }), ".svg");
    FS_VERIFY_CONTAINS(error_of([] { checkFigure("f.png", {{15'000, 15'000}}); }), "100 million");
  }

  void aPlotIsAllVectorsAndItsTableKeepsTextAsText() {
    PlotWidget widget;
    widget.setPlot({"", "Time (s)", "Level (m)", {0, 1e-6}, {{"=1+1", {2.5, NAN}}, {"a, b", {-1, 3}}}});
    QCOMPARE(widget.csv(), "Time (s),'=1+1: Level (m),\"a, b: Level (m)\"\n0,2.5,-1\n1e-06,,3\n");
    const ScratchFolder folder;
    writeFigure(folder / "plot.svg", widget.figure()({}), {});
    const std::string svg = read_file(folder / "plot.svg");
    QVERIFY(svg.contains(">Time (µs)</text>") && svg.contains("<polyline") && !svg.contains("<image"));
  }

  void theDialogPreviewsAndSavesWhatIsChosen() {
    Workbench bench(test_device());
    bench.openExample();
    const User& user = bench.user;
    user.click("Export view");
    const auto preview = [&] { return user.find<QLabel>("figure preview").pixmap().toImage(); };
    FS_AWAIT(!preview().isNull());
    QCOMPARE(preview().pixelColor(2, 2), QColor(Qt::white));
    user.type("figure width", "16000");
    user.type("figure height", "16000");
    QVERIFY(!user.find("save figure").isEnabled());
    user.type("figure width", "1200");
    user.type("figure height", "600");
    user.choose("figure theme", "Dark");
    user.choose("figure format", "TIFF");
    FS_AWAIT(preview().width() == 2 * preview().height() && preview().pixelColor(2, 2) == viewBackground);
    FS_VERIFY_CONTAINS(user.reads("figure on paper").toStdString(), "102 × 51 mm");
    user.click("figure fit");
    QVERIFY(bench.window.findChild<FigureDialog*>()->options().fit);
    User(*QApplication::activeModalWidget()).screenshot("figure-dialog");
    user.saveFigure(bench.folder / "view");
    FS_AWAIT(exists(bench.folder / "view.tif"));
    QCOMPARE(QImage(toQt(bench.folder / "view.tif")).size(), QSize(1200, 600));
  }

  void theViewComesBackWithItsCaseAndItsResult() {
    Workbench bench;
    bench.openExample();
    const User& user = bench.user;
    const std::filesystem::path file = bench.content().file();
    user.type("time.end", "5");
    user.click("Run");
    FS_AWAIT(bench.says("Finished") && bench.showsPicture());
    QVERIFY(!exists(viewFileOf(file)));
    user.choose("Water: Colour map", "Inferno");
    user.type("Water: Highest value", "7");
    user.click("Water: Show contours");
    user.click("Axes");
    bench.viewport().view().moveCamera([](Camera& camera) { camera.zoom(2, {200, 150}); });
    user.click("Save");
    FS_AWAIT(exists(viewFileOf(file)) && !bench.window.isWindowModified());
    const Viewpoint left = bench.viewport().view().camera().viewpoint();

    for (const std::filesystem::path& path : {file, bench.session().resultFolder()}) {
      Workbench again;
      again.window.open(path);
      FS_AWAIT(again.showsPicture());
      const PictureLayer& water = *again.viewport().picture().layer("Water");
      QVERIFY(water.colourMap->name == "Inferno" && water.range().max == 7 && water.contourStep() > 0);
      const Camera& camera = again.viewport().view().camera();
      QVERIFY(camera.framed() && camera.viewpoint().focus == left.focus);
      FS_COMPARE_NEAR(camera.viewpoint().height, left.height, 1e-9);
    }
  }

  void aViewFileKeepsEveryChoiceAndSurvivesNonsense() {
    const QByteArray text = writeView({.styles = {{"L",
                                                   {false,
                                                    "q",
                                                    &colourMaps()[2],
                                                    Interval{1, 9},
                                                    {Scale::logarithmic, true, true, 0.5},
                                                    3.0,
                                                    VolumeLook::slice,
                                                    {1, 0.25},
                                                    {2, 0.5, true},
                                                    true,
                                                    0.3,
                                                    4,
                                                    false,
                                                    true}}},
                                       .awaited = Viewpoint{true, true, false, {1, 2, 3}, 4, 5, 6, 7.0},
                                       .smooth = false,
                                       .histogram = true,
                                       .deformation = 20,
                                       .clip = Clip{2, true, 0.75},
                                       .sectionLine = {{0, 0}, {1, 1}},
                                       .profileLine = {{2, 2}, {3, 3}},
                                       .pins = {{4, 4}}});
    QCOMPARE(writeView(readView(text)), text);
    const ViewState odd = readView(R"({"format": 1, "profile": [[1, 1], [1, 1]], "clip": {"axis": 7},
                                      "layers": {"L": {"range": [5, 2], "plane_position": 9}}})");
    const LayerStyle& style = odd.styles.at("L");
    QVERIFY(odd.profileLine.empty() && !odd.clip && !style.fixedRange && !style.colourMap);
    QCOMPARE(style.section, fieldscope::Section{});
    FS_VERIFY_CONTAINS(error_of([] { readView(R"({"format": 2})"); }), "newer");
    FS_VERIFY_CONTAINS(error_of([] { readView(R"({"format": 1, "pins": [["n/a", 2]]})"); }), "not \"n/a\"");
    FS_VERIFY_CONTAINS(error_of([] { readView("{"); }), "not a saved view");
    FS_VERIFY_CONTAINS(error_of([] { readView(R"({"format": 1, "layers": {"L": {"colours": "Tartan"}}})"); }),
                       "'Tartan' is none of Viridis");
  }

  void aTypedViewMayDifferInLetterCase() {
    View view(
        readView(R"({"format": 1, "layers": {"water": {"field": "SPEED", "colours": "blue-red", "scale": "Symmetric"},
                                                  "Land": {"field": "bed elevation"}, "Ice": {"field": "sped"}}})"));
    const RasterLayer maps{{1, 1}, {{"bed", "Bed elevation"}, {"speed", "Speed"}}};
    view.setScene(
        std::make_shared<const Scene>(Scene{{{"Water", maps}, {"Land", maps}, {"Ice", maps}}, {{0, 0}, {1, 1}}}));
    const LayerStyle water = view.style("Water");
    QVERIFY(water.field == "speed" && water.colourMap->diverging && water.values.scale == Scale::symmetric);
    QCOMPARE(view.style("Land").field, "bed");
    QCOMPARE(unknownFields(view.state()),
             QStringList{"the saved view's field 'sped' is left out, as Ice has only bed, speed"});
  }
};

FS_SUITE(FigureTest);

}  // namespace
}  // namespace fieldscope::test

#include "figure_test.moc"

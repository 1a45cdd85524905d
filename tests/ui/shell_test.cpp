#include <QClipboard>
#include <QDir>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSettings>
#include <QSplitter>
#include <QStyleHints>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>
#include <future>

#include "tests/ui/workbench.h"
#include "ui/common/strings.h"
#include "ui/common/theme.h"
#include "ui/export/file_writer.h"
#include "ui/window/manual.h"

namespace fieldscope::test {
namespace {

double fractionOf(ui::CasePage& page) { return page.session().status().value_or(RunStatus{}).progress.fraction; }

double meanLightness(const QImage& image) {
  return image.scaled(1, 1, {}, Qt::SmoothTransformation).pixelColor(0, 0).lightnessF();
}

QList<QTextCharFormat> formatsOf(const QTextDocument& text) {
  QList<QTextCharFormat> formats;
  for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
    for (const auto& range : block.textFormats()) formats << range.format;
  }
  return formats;
}

QColor lastColourIn(const QPlainTextEdit& log) {
  for (QTextBlock line = log.document()->lastBlock(); line.isValid(); line = line.previous()) {
    if (const auto ranges = line.layout()->formats(); !ranges.isEmpty())
      return ranges.front().format.foreground().color();
  }
  return {};
}

bool hasAutosaved(const QString& text) {
  return std::ranges::any_of(
      QDirListing(ui::toQt(ui::dataFolder()), {"edits.toml"}, QDirListing::IteratorFlag::Recursive),
      [&](const auto& entry) { return ui::toQt(read_file(ui::toPath(entry.filePath()))).contains(text); });
}

/// What surrounds the cases: tabs, themes, the layout, the manual, autosave and diagnostics.
class ShellTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void cleanup() {
    ui::chooseTheme(ui::Theme::system);
    QSettings().clear();
    std::filesystem::remove_all(ui::dataFolder() / "autosave");
  }

  void twoCasesRunAtOnceAndEachAsksBeforeItCloses() {
    Workbench bench;
    bench.openExample();
    ui::CasePage* first = bench.window.page();
    bench.user.type("time.end", "1e6");
    bench.user.press("Ctrl+R");
    bench.user.clickTab("cases", 0);
    bench.user.click("plasma-rf-discharge");
    FS_AWAIT(bench.window.page() && fractionOf(*bench.window.page()) > 0);
    const double reached = fractionOf(*first);
    FS_AWAIT(fractionOf(*first) > reached);
    bench.user.screenshot("tabs");

    bench.user.press("Ctrl+P");
    QVERIFY(bench.session().paused() && !first->session().paused());
    bench.window.open(bench.folder / "case.toml");
    FS_AWAIT(bench.window.page() == first);
    QCOMPARE(bench.user.find<QTabBar>("cases").count(), 3);

    bench.window.close();
    User::answer("Stop the run");
    User::answer("Discard");
    User::answer("Cancel");
    QVERIFY(bench.window.isVisible() && bench.session().paused());
    QCOMPARE(bench.user.find<QTabBar>("cases").count(), 2);
  }

  void theThemeReachesFormsIconsAndPlotsAndIsRemembered() {
    Workbench bench;
    bench.window.resize(1366, 700);
    bench.user.screenshot("start-light");
    bench.openExample();
    bench.user.type("time.end", "20");
    bench.user.click("Run");
    FS_AWAIT(bench.says("Finished") && bench.showsPicture());
    QVERIFY(!bench.user.sees("qt_toolbar_ext_button"));
    QCOMPARE(bench.user.reads("Export video"), "video");
    QCOMPARE(bench.user.find<QToolButton>("Export video").toolButtonStyle(), Qt::ToolButtonTextBesideIcon);
    for (const bool dark : {true, false, true}) {
      bench.user.pick("Theme", {dark ? "Dark" : "Light"});
      bench.user.screenshot(dark ? "case-dark" : "case-light");
      for (const char* name : {"time.end", "plot 1", "cases"})
        QCOMPARE(meanLightness(bench.user.find(name).grab().toImage()) < 0.5, dark);
      const QImage icon = bench.user.find<QToolButton>("Stop").icon().pixmap(48).toImage();
      QCOMPARE(meanLightness(icon) > 0.5, dark);
      QCOMPARE(lastColourIn(*bench.window.findChild<QPlainTextEdit*>("log")).lightnessF() > 0.5, dark);
    }
    QCOMPARE(QSettings().value("theme").toString(), "dark");
    bench.user.click("3D");
    bench.user.click("warnings");
    bench.user.screenshot("log-dark");
    bench.user.press("Ctrl+T");
    bench.user.screenshot("start-dark");
  }

  void theSystemsThemeIsFollowedUntilOneIsChosen() {
    const Workbench bench;
    const auto isDark = [&] { return meanLightness(bench.user.find("cases").grab().toImage()) < 0.5; };
    // A bare X server has no theme to change, so the test sends Qt's word of it.
    const auto announce = [](Qt::ColorScheme scheme) {
      emit QApplication::styleHints() -> colorSchemeChanged(scheme);
      QCoreApplication::processEvents();
    };
    const auto restore = qScopeGuard([&] { announce(QApplication::styleHints()->colorScheme()); });
    announce(Qt::ColorScheme::Dark);
    QVERIFY(isDark());
    announce(Qt::ColorScheme::Light);
    QVERIFY(!isDark());
    bench.user.pick("Theme", {"Light"});
    announce(Qt::ColorScheme::Dark);
    QVERIFY(!isDark());
    bench.user.pick("Theme", {"As the system"});
    QVERIFY(isDark());
  }

  void exportsDoNotHoldUpSaving() {
    Workbench bench;
    bench.openExample();
    std::promise<void> release;
    const ui::FileWriter stalled = [released = release.get_future().share()](const auto& /*file*/) { released.wait(); };
    for (int i = 0; i < 40; ++i) ui::writeInBackground(&bench.window, stalled, {}, [] {}, {});
    bench.user.type("time.end", "301");
    bench.user.click("Save");
    FS_AWAIT(!bench.window.isWindowModified() && exists(bench.folder / "case.view.json"));
  }

  void theNextWindowHasTheSameLayout() {
    QList<int> sizes;
    {
      Workbench bench;
      bench.window.resize(1200, 690);
      bench.openExample();
      const auto& columns = bench.user.find<QSplitter>("columns");
      const int before = columns.sizes().front();
      QTest::mousePress(columns.handle(1), Qt::LeftButton, {}, {1, 50});
      QTest::mouseMove(columns.handle(1), {61, 50});
      QTest::mouseRelease(columns.handle(1), Qt::LeftButton, {}, {1, 50});
      sizes = columns.sizes();
      FS_COMPARE_NEAR(sizes.front(), before + 60, 3);
      bench.window.close();
      FS_AWAIT(!bench.window.isVisible());
    }
    Workbench bench;
    bench.openExample();
    QCOMPARE(bench.window.size(), QSize(1200, 690));
    QCOMPARE(bench.user.find<QSplitter>("columns").sizes(), sizes);
  }

  void theManualOpensAtTheSolverAndFollowsLinks() {
    Workbench bench;
    bench.openExample();
    bench.user.press("F1");
    const User reader(bench.user.find("manual"));
    auto& page = reader.find<QTextBrowser>("page");
    QCOMPARE(page.source().fileName(), "hydro.md");
    page.setSource(QUrl("window.md"));
    reader.screenshot("manual-light");
    QVERIFY(page.find("draw", QTextDocument::FindWholeWords));
    while (!page.textCursor().charFormat().anchorHref().endsWith("#drawing")) QVERIFY(page.find("draw"));
    QTest::mouseClick(page.viewport(), Qt::LeftButton, {}, page.cursorRect().center() - QPoint(8, 0));
    QCOMPARE(page.cursorForPosition({30, 12}).block().text(), "Drawing");
    ui::chooseTheme(ui::Theme::dark);
    reader.screenshot("manual-dark");
    reader.click("Back");
    reader.click("Back");
    QCOMPARE(page.source().fileName(), "hydro.md");
  }

  void everyLinkAndPictureOfTheManualLeadsSomewhere() {
    ui::Manual manual(nullptr);
    auto& page = *manual.findChild<QTextBrowser*>();
    QStringList places;
    QStringList links;
    for (const QString& file : QDir(":/docs").entryList({"*.md"})) {
      page.setSource("qrc:/docs/" + file);
      places << file;
      for (const QTextCharFormat& format : formatsOf(*page.document())) {
        for (const QString& anchor : format.anchorNames()) places << file + '#' + anchor;
        const QString link = format.anchorHref();
        if (!link.isEmpty() && !link.startsWith("https:")) links << (link.startsWith('#') ? file + link : link);
        if (!format.isImageFormat()) continue;
        const QString picture = format.toImageFormat().name();
        QVERIFY2(!page.document()->resource(QTextDocument::ImageResource, picture).value<QImage>().isNull(),
                 qPrintable(picture));
      }
    }
    QCOMPARE_GT(links.size(), 50);
    links.removeIf([&](const QString& link) { return places.contains(link); });
    QCOMPARE(links.join(' '), "");
  }

  void editsThatWereNeverSavedAreRecovered() {
    const ScratchFolder folder;
    const std::filesystem::path file = create_example("hydro-dam-break", folder.path()).file();
    const std::string original = read_file(file);
    const QString offer = "recover " + ui::toQt(file);
    std::filesystem::path lock;
    QString holder;
    {
      Workbench lost;
      lost.window.open(file);
      FS_AWAIT(lost.says("Ready to run"));
      lost.user.type("time.end", "77");
      lost.user.type("friction.manning", "<b>rough\"");
      FS_AWAIT(hasAutosaved("rough"));
      QVERIFY(!Workbench().user.sees(offer));  // it is still being edited
      lock = QDir(ui::toQt(ui::dataFolder() / "autosave")).entryInfoList({"*.lock"}).at(0).filesystemFilePath();
      holder = ui::toQt(read_file(lock));
    }
    // A crash leaves the lock behind, with the number of a process that has ended.
    QProcess ended;
    ended.start("true");
    holder.replace(0, holder.indexOf('\n'), QString::number(ended.processId()));
    QVERIFY(ended.waitForFinished());
    write_file(lock, holder.toStdString());
    QCOMPARE(read_file(file), original);
    const Workbench bench;
    bench.user.screenshot("recovery");
    bench.user.click(offer);
    FS_AWAIT(bench.user.reads("friction.manning") == "<b>rough\"");
    QVERIFY(bench.window.isWindowModified());
    bench.user.click("Save");
    FS_AWAIT(!bench.window.isWindowModified() && !hasAutosaved("rough"));
    QCOMPARE(load_case(file).get("time.end").number(), 77);
    QCOMPARE(load_case(file).get("input.terrain").text(), "terrain.tif");
  }

  void savingSparesFilesThatWereWrittenElsewhere() {
    const ScratchFolder folder;
    const std::filesystem::path file = create_example("hydro-dam-break", folder.path()).file();
    const std::string mistyped = R"({"format": 1, "pins": [[500, 800]],})";
    write_file(folder / "case.view.json", mistyped);
    Workbench bench;
    bench.window.open(file);
    FS_AWAIT(bench.user.reads("failure").contains("in line 1"));
    bench.user.type("time.end", "301");
    write_file(file, read_file(file) + "# calibrated\n");
    bench.user.click("Save");
    User::answer("Cancel");
    FS_VERIFY_CONTAINS(read_file(file), "# calibrated");
    bench.user.click("Save");
    User(*QApplication::activeModalWidget()).screenshot("question-overwrite");
    User::answer("Overwrite");
    FS_AWAIT(!bench.window.isWindowModified());
    ui::finishBackgroundWork();
    FS_VERIFY_CONTAINS(read_file(file), "301");
    QCOMPARE(read_file(folder / "case.view.json"), mistyped);
  }

  void discardedEditsAreNotOfferedAgain() {
    Workbench bench;
    bench.openExample();
    bench.user.type("title", "Second thoughts");
    FS_AWAIT(hasAutosaved("Second thoughts"));
    bench.user.press("Ctrl+W");
    User::answer("Discard");
    FS_AWAIT(QDir(ui::toQt(ui::dataFolder() / "autosave")).isEmpty());
  }

  void diagnosticsCanBeCopied() {
    const Workbench bench;
    const QString reason = ui::toQt(why_no_cuda());
    FS_AWAIT(bench.user.reads("CPU only").endsWith(reason));
    bench.user.click("Diagnostics");
    FS_AWAIT(bench.user.reads("computing").startsWith("Cases"));
    User(*QApplication::activeModalWidget()).screenshot("diagnostics");
    bench.user.click("Copy");
    const QString copied = QApplication::clipboard()->text();
    QVERIFY(copied.contains("OpenGL: ") && copied.contains("Device cpu") && copied.contains(reason));
  }

  void withoutGraphicsTheProgramSaysSo_data() {
    QTest::addColumn<QStringList>("environment");
    QTest::addColumn<QString>("complaint");
    QTest::newRow("no OpenGL") << QStringList{"QT_QPA_PLATFORM=minimal"} << "needs OpenGL 3.2";
    QTest::newRow("no display") << QStringList{"QT_QPA_PLATFORM=xcb", "DISPLAY="} << "cannot open a window";
  }

  void withoutGraphicsTheProgramSaysSo() {
    QFETCH(const QStringList, environment);
    QFETCH(const QString, complaint);
    const ScratchFolder folder;
    const QString file = ui::toQt(create_example("hydro-dam-break", folder.path()).file());
    QProcess program;
    program.start("env", environment + QStringList{FIELDSCOPE_PROGRAM, file, "--figure", file + ".png"});
    QVERIFY(program.waitForFinished() && program.exitStatus() == QProcess::NormalExit);
    QCOMPARE(program.exitCode(), 1);
    const QByteArray said = program.readAllStandardError();
    QVERIFY2(said.contains(complaint.toUtf8()), said);
  }
};

FS_SUITE(ShellTest);

}  // namespace
}  // namespace fieldscope::test

#include "shell_test.moc"

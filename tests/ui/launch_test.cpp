#include <QProcess>
#include <QSettings>

#include "engine/io/files.h"
#include "engine/run/frame_archive.h"
#include "engine/run/result_folder.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/ui/ring_scene.h"
#include "tests/ui/user.h"
#include "ui/common/strings.h"
#include "ui/viewport/annotations.h"
#include "ui/window/recent_files.h"

namespace fieldscope::test {
namespace {

/// The program itself, in a folder that holds the dam break example.
struct Program {
  explicit Program(double endTime) {
    Case example = create_example("hydro-dam-break", folder.path());
    example.set("time.end", endTime);
    write_case(example);
    process.setWorkingDirectory(ui::toQt(folder.path()));
  }

  void start(const QString& arguments) { process.start(FIELDSCOPE_PROGRAM, arguments.split(' ')); }

  int exitCode() {
    return process.waitForFinished(60'000) && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
  }

  int run(const QString& arguments) {
    start(arguments);
    return exitCode();
  }

  QImage figure(const char* name) const { return QImage(ui::toQt(folder / name)); }

  ScratchFolder folder;
  QProcess process;
};

class LaunchTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void aFigureShowsTheSetUpTheEndOfARunOrItsStoredResult() {
    Program program(20);
    QCOMPARE(program.run("case.toml --figure before.png"), 0);
    QCOMPARE(program.run("case.toml --run --figure after.png"), 0);
    QCOMPARE(program.run("case-results --figure stored.png"), 0);
    QCOMPARE_GT(shareChanged(program.figure("before.png"), program.figure("after.png")), 0.01);
    QCOMPARE(shareChanged(program.figure("after.png"), program.figure("stored.png")), 0);
  }

  void aFigureTakesItsOptionsAndTheSavedView() {
    Program program(20);
    write_file(program.folder / "case.view.json",
               R"({"format": 1, "histogram": true, "layers": {"Water": {"field": "speed"}}})");
    QCOMPARE(program.run("case.toml --run --figure view.svg"), 0);
    FS_VERIFY_CONTAINS(read_file(program.folder / "view.svg"), ">Speed (m/s)</text>");
    QCOMPARE(program.run("case-results --figure plot.tif --plot Depth --size 700x300 --theme print"), 0);
    QCOMPARE(program.figure("plot.tif").size(), QSize(700, 300));
    QCOMPARE(program.figure("plot.tif").pixelColor(0, 0), QColor(Qt::white));
    QCOMPARE(program.run("case-results --figure counts.csv --plot Histogram"), 0);
    QVERIFY(read_file(program.folder / "counts.csv").starts_with("Speed (m/s),Share of values (%)\n"));
    QCOMPARE(program.run("case-results --figure out.png --plot Weather"), 2);
    FS_VERIFY_CONTAINS(program.process.readAllStandardError().toStdString(), "Histogram");
  }

  void aFigureShowsAStoredVolume() {
    Program program(1);
    QCOMPARE(program.run("case.toml --run --figure flat.png"), 0);
    const auto ring = ringScene(Device::cpu());
    Archive archive;
    store_scene(archive, *ring->scene());
    store_frame(archive, Executor(Device::cpu()), *ring->scene(), *ring->latest_frame(), std::array{Cadence::instant});
    for (const char* file : {result_files::scene, result_files::last_view})
      archive.write(program.folder / "case-results" / file);

    QCOMPARE(program.run("case-results --figure ring.png"), 0);
    const QImage figure = program.figure("ring.png");
    int onTorus = 0;
    for (int x = 0; x < figure.width(); ++x) {
      onTorus += std::abs(figure.pixelColor(x, figure.height() / 2).hue() - ui::isosurfaceColour.hue()) < 5 ? 1 : 0;
    }
    QCOMPARE_GT(onTorus, 10);
  }

  void badInputExitsWithTwo_data() {
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<QString>("complaint");
    QTest::newRow("option") << "--fast" << "--fast";
    QTest::newRow("file") << "missing.toml --figure out.png" << "missing.toml";
    QTest::newRow("device") << "case.toml --device abacus --figure out.png" << "abacus";
    QTest::newRow("folder") << "case.toml --figure nowhere/out.png" << "nowhere";
    QTest::newRow("format") << "case.toml --figure out.bmp" << ".pdf";
    QTest::newRow("size") << "case.toml --figure out.png --size 10x10" << "pixels a side";
    QTest::newRow("value, without a run") << "case.toml --figure out.png" << "time.end";
    QTest::newRow("value") << "case.toml --run --figure out.png" << "time.end";
  }

  void badInputExitsWithTwo() {
    QFETCH(const QString, arguments);
    QFETCH(const QString, complaint);
    Program program(-1);
    QCOMPARE(program.run(arguments), 2);
    FS_VERIFY_CONTAINS(program.process.readAllStandardError().toStdString(), complaint.toStdString());
    QVERIFY(!exists(program.folder / "out.png"));
  }

  void aRequestThatCannotBeMetDoesNotWaitForTheRun_data() {
    QTest::addColumn<QString>("request");
    QTest::addColumn<QString>("complaint");
    QTest::addColumn<bool>("starts");
    QTest::newRow("no dataset's format") << "out.xls --dataset" << ".vti" << false;
    QTest::newRow("no such instrument") << "out.csv --plot Profile" << "saved view" << false;
    QTest::newRow("another solver's format") << "out.vtp --dataset" << "Water can be written as .nc" << true;
    QTest::newRow("no such plot") << "out.csv --plot Weather" << "Water level" << true;
  }

  void aRequestThatCannotBeMetDoesNotWaitForTheRun() {
    QFETCH(const QString, request);
    QFETCH(const QString, complaint);
    QFETCH(const bool, starts);
    Program program(1e6);
    QCOMPARE(program.run("case.toml --run --figure " + request), 2);
    FS_VERIFY_CONTAINS(program.process.readAllStandardError().toStdString(), complaint.toStdString());
    QCOMPARE(exists(program.folder / "case-results"), starts);
  }

  void aDamagedFrameIsNamedAndNothingBecomesRecent() {
    Program program(20);
    write_file(program.folder / "case.view.json", R"({"format": 1, "pins": [[400, 800]]})");
    QCOMPARE(program.run("case.toml --run --figure pins.csv --plot Probes"), 0);
    resize_file(program.folder / "case-results" / result_files::frame(1), 1000);
    for (const QString request : {"pins.csv --plot Probes", "flood.gif --size 200x100"}) {
      QCOMPARE(program.run("case-results --figure " + request), 2);
      const QByteArray said = program.process.readAllStandardError();
      QVERIFY2(said.contains("saved frame 2 cannot be read") && said.contains("000001.fsa is damaged"), said);
    }
    QSettings().sync();
    QVERIFY(ui::recentFiles().filter(ui::toQt(program.folder.path())).isEmpty());
  }

  void aFigureThatCannotBeWrittenExitsWithOne() {
    Program program(20);
    create_directories(program.folder / "taken.png" / "by a folder");
    QCOMPARE(program.run("case.toml --figure taken.png"), 1);
  }

  void anInterruptedRunCanBeResumed() {
    Program program(1e6);
    program.start("case.toml --run --figure out.png");
    FS_AWAIT(is_result_folder(program.folder / "case-results"));
    program.process.terminate();
    QCOMPARE(program.exitCode(), 130);
    QVERIFY(is_resumable(program.folder / "case-results"));
  }
};

FS_SUITE(LaunchTest);

}  // namespace
}  // namespace fieldscope::test

#include "launch_test.moc"

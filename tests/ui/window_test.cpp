#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QUrl>

#include "engine/run/stored_result.h"
#include "tests/ui/workbench.h"
#include "ui/common/strings.h"
#include "ui/plots/plot_widget.h"

namespace fieldscope::test {
namespace {

bool hasAdvanced(const Workbench& bench) {
  return bench.window.page() && bench.session().status().value_or(RunStatus{}).progress.fraction > 0;
}

class WindowTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void oneClickRunsAnExample_data() {
    QTest::addColumn<QString>("name");
    for (const SolverType* solver : solver_types()) {
      for (const Example& example : solver->examples()) QTest::newRow(example.name.c_str()) << ui::toQt(example.name);
    }
  }

  void oneClickRunsAnExample() {
    QFETCH(const QString, name);
    if (name == "fracture-rail") {
      FS_IS_LONG();
    }
    const Workbench bench(test_device());
    bench.user.click(name);
    QVERIFY(QTest::qWaitFor([&] { return hasAdvanced(bench) && bench.viewport().picture().serial > 2; }, 300'000));
    QVERIFY(!bench.user.sees("failure"));
    QVERIFY(ui::toQt(bench.content().file()).startsWith(qEnvironmentVariable("XDG_DATA_HOME")));
  }

  void aSecondRunLeavesTheFirstResultAlone() {
    Workbench bench;
    bench.openExample();
    bench.user.type("time.end", "2");
    for (const char* folder : {"case-results", "case-results-2"}) {
      bench.user.click("Run");
      FS_AWAIT(bench.says("Finished"));
      QVERIFY(is_result_folder(bench.folder / folder));
    }
  }

  void aRunThatWasLeftCanBeReopenedAndResumed() {
    Workbench bench;
    bench.openExample();
    bench.viewport().setFixedSize(600, 400);  // whether the timeline is there yet or not
    bench.user.click("Run");
    FS_AWAIT(hasAdvanced(bench));
    bench.user.click("Pause");
    FS_AWAIT(bench.says("Paused") && bench.showsPicture());
    const QImage paused = bench.viewport().grabFigure();
    bench.user.click("Close");
    User::answer("Stop the run");
    FS_AWAIT(!bench.window.page() && is_resumable(bench.folder / "case-results"));

    bench.user.click("Open result…");
    User::pickFile(bench.folder / "case-results");
    FS_AWAIT(bench.says("Unfinished result"));
    bench.viewport().setFixedSize(600, 400);
    FS_AWAIT(bench.showsPicture());
    QCOMPARE(shareChanged(paused, bench.viewport().grabFigure()), 0);
    QCOMPARE(bench.user.find<ui::PlotWidget>("plot 1").plot().curves.size(), 3);
    bench.user.click("Resume");
    FS_AWAIT(hasAdvanced(bench));
    QVERIFY(bench.window.findChild<QWidget*>("log")->property("plainText").toString().contains("Resuming"));
  }

  void badInputLeavesTheWindowAsItWas_data() {
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("text");
    QTest::newRow("syntax") << "bad.toml" << "format = = 1";
    QTest::newRow("unknown key") << "bad.toml" << "format = 1\nsolver = 'hydro'\ntitel = 'x'";
    QTest::newRow("unknown format") << "notes.doc" << "hello";
  }

  void badInputLeavesTheWindowAsItWas() {
    QFETCH(const QString, file);
    QFETCH(const QString, text);
    Workbench bench;
    bench.openExample();
    write_file(bench.folder / ui::toPath(file), text.toStdString());
    bench.window.open(bench.folder / ui::toPath(file));
    FS_AWAIT(bench.user.reads("failure").contains(file));
    QCOMPARE(bench.content().file().filename(), "case.toml");
  }

  void valuesOfTheWrongTypeAreShownAsProblems() {
    Workbench bench;
    write_file(bench.folder / "odd.toml",
               "format = 1\nsolver = 'hydro'\ntime = 5\ngauges = [1, 2]\nboundaries = 'none'");
    bench.window.open(bench.folder / "odd.toml");
    FS_AWAIT(bench.user.sees("problem of time"));
    QVERIFY(bench.user.sees("problem of gauges") && bench.user.sees("problem of boundaries"));
  }

  void aNewCaseSaysWhatItNeeds() {
    const Workbench bench;
    bench.user.find<QPushButton>("New case").menu()->actions().front()->trigger();
    FS_AWAIT(bench.user.sees("problem of input.terrain"));
    QVERIFY(!bench.user.find("Export view").isEnabled());
  }

  void filesThatMakeNoCaseTogetherAreRefused() {
    Workbench bench;
    create_example("hydro-dam-break", bench.folder.path());
    copy(bench.folder / "terrain.tif", bench.folder / "other.tif");
    bench.window.openAll({bench.folder / "terrain.tif", bench.folder / "other.tif"});
    FS_AWAIT(bench.user.reads("failure").contains("one at a time"));
  }

  void aDroppedFileOpensAndIsRemembered() {
    Workbench bench;
    const QString file = ui::toQt(create_example("hydro-tsunami", bench.folder.path()).file());
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&bench.window, &enter);
    QCoreApplication::sendEvent(&bench.window, &drop);
    FS_AWAIT(bench.window.page());
    bench.user.click("Close");
    bench.user.click(file);
    FS_AWAIT(bench.window.page());
    QCOMPARE(ui::toQt(bench.content().file()), file);
  }
};

FS_SUITE(WindowTest);

}  // namespace
}  // namespace fieldscope::test

#include "window_test.moc"

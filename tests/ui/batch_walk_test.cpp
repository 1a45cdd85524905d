#include <QComboBox>
#include <QLineEdit>
#include <QProcess>
#include <QTableView>

#include "tests/ui/workbench.h"
#include "ui/batch/batch_window.h"
#include "ui/plots/plot_widget.h"

namespace fieldscope::test {
namespace {

class BatchWalkTest : public QObject {
  Q_OBJECT

  static ui::BatchWindow* batchWindowOf(const Workbench& bench) { return bench.window.findChild<ui::BatchWindow*>(); }

  static void sweep(const User& user, int row, const QString& key, const QString& values) {
    user.choose(QString("swept key %1").arg(row), key);
    user.type(QString("swept values %1").arg(row), values);
  }

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void aSweepIsSetUpRunPlottedAndOpened() {
    Workbench bench(test_device());
    bench.openExample();
    bench.user.click("Batch");
    sweep(bench.user, 1, "friction.manning", "0,02");
    QVERIFY(bench.user.reads("batch verdict").contains("decimal comma"));
    bench.user.type("swept values 1", "0.02:0.06:0.02");
    sweep(bench.user, 2, "time.end", "10, 20");
    QCOMPARE(bench.user.reads("batch verdict"), "6 jobs.");
    User(*QApplication::activeModalWidget()).screenshot("batch-dialog");
    bench.user.click("Start the batch");
    FS_AWAIT(batchWindowOf(bench));
    const User user(*batchWindowOf(bench));
    FS_AWAIT(user.reads("tally") == "6 finished" && !batchWindowOf(bench)->running());

    user.choose("plotted figure", "max_speed");
    const Plot plot = user.find<ui::PlotWidget>("batch plot").plot();
    QCOMPARE(plot.x, (std::vector{0.02, 0.04, 0.06}));
    QCOMPARE_GT(plot.curves.at(1).y.front(), plot.curves[1].y.back());  // friction slows the flood
    auto& table = user.find<QTableView>("jobs");
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(4, 1)).center());
    user.screenshot("batch");
    user.click("Export as CSV");
    User::pickFile(bench.folder / "speeds.csv");
    FS_AWAIT(exists(bench.folder / "speeds.csv"));
    QVERIFY(read_file(bench.folder / "speeds.csv").starts_with("friction.manning"));
    const QStringList script{(bench.folder / "case-batch").c_str(), "--plot", "max_speed", "--figure",
                             (bench.folder / "script.csv").c_str()};
    QCOMPARE(QProcess::execute(FIELDSCOPE_PROGRAM, script), 0);
    QCOMPARE(read_file(bench.folder / "script.csv"), read_file(bench.folder / "speeds.csv"));
    user.click("Open the result");
    FS_AWAIT(bench.session().resultFolder() == bench.folder / "case-batch/jobs/0005" && bench.showsPicture());
    QCOMPARE(bench.content().get("friction.manning"), Value(0.04));
  }

  void closingAsksBeforeItStopsTheJobs() {
    Workbench bench;
    const Case flood = create_example("hydro-dam-break", bench.folder.path());
    Batch::create(flood, {{{"time.end", {1e6, 2e6}}}}, bench.folder / "long");
    bench.window.open(bench.folder / "long");
    FS_AWAIT(batchWindowOf(bench));
    const User user(*batchWindowOf(bench));
    FS_AWAIT(user.reads("tally") == "2 waiting");
    user.click("Run");
    FS_AWAIT(exists(bench.folder / "long/jobs/0001" / result_files::scene));
    QVERIFY(!bench.window.close());
    User::answer("Stop the batch");
    FS_AWAIT(!bench.window.isVisible());
    ui::finishBackgroundWork();
    QCOMPARE(BatchSummary(Batch(bench.folder / "long")).tally(), "1 stopped, 1 waiting");
  }
};

FS_SUITE(BatchWalkTest);

}  // namespace
}  // namespace fieldscope::test

#include "batch_walk_test.moc"

#include <QLabel>
#include <random>

#include "engine/run/stored_result.h"
#include "tests/support/german_locale.h"
#include "tests/support/samples.h"
#include "tests/ui/workbench.h"
#include "ui/common/strings.h"

namespace fieldscope::test {
namespace {

bool anyLabelSays(const QWidget& window, const QString& part) {
  return std::ranges::any_of(window.findChildren<QLabel*>(),
                             [&](const QLabel* label) { return label->isVisible() && label->text().contains(part); });
}

/// A label or a tool tip in which Qt would take `tag` for markup, or empty.
QString markedUpBy(const QString& tag, const QWidget& window) {
  for (const QWidget* widget : window.findChildren<QWidget*>()) {
    const auto* label = qobject_cast<const QLabel*>(widget);
    if (label && label->textFormat() != Qt::PlainText && label->text().contains(tag)) return label->text();
    if (widget->toolTip().contains(tag)) return widget->toolTip();
  }
  return {};
}

class MishapTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void badInputLeavesTheWindowUpAndTheCaseIntact() {
    const Samples samples;
    Workbench bench;
    bench.window.open(samples.load("hydro").file());
    FS_AWAIT(bench.showsPicture());
    bench.user.type("time.end", "200");
    FS_AWAIT(bench.says("Ready to run"));
    const Value edited = bench.content().values();
    const std::filesystem::path mesh = samples.folder("hydro") / "basin.14";
    const std::string whole = read_file(mesh);

    write_file(mesh, whole.substr(0, whole.find("\n40 3")));
    bench.user.click("Run");
    FS_AWAIT(anyLabelSays(bench.window, "basin.14:77: the file ends"));
    bench.user.screenshot("mishap-bad-input");
    bench.window.open(samples.folder("hydro") / "tide.csv");
    FS_AWAIT(anyLabelSays(bench.window, "tide.csv"));
    QVERIFY(bench.content().values() == edited);

    write_file(mesh, whole);
    bench.user.click("Run");
    FS_AWAIT(bench.says("Finished"));
  }

  void aFailedResultSaysWhy() {
    const Samples samples;
    run_to_end(changed(samples.load("hydro"), {"boundaries[0].level=[[0,0],[160,0],[161,1e7]]"}), samples / "out",
               Device::cpu());
    Workbench bench;
    bench.window.open(samples / "out");
    FS_AWAIT(bench.showsPicture() && bench.says("Failed run"));
    FS_AWAIT(anyLabelSays(bench.window, "the flow became unstable"));
    bench.user.screenshot("mishap-failed-result");
  }

  void usersTextIsNotMarkup() {
    const QString tag = "<h1>";
    const Samples samples("<h1>big");
    for (const char* name : {"hydro-3d", "plasma", "fracture"}) {
      Case content = samples.load(name);
      content.for_each([&](const std::string& key, const Parameter& parameter, const Value& value) {
        const bool isFree = parameter.key == "title" || parameter.key == "unit" || key.starts_with("gauges") ||
                            key.starts_with("probes");
        if (isFree && parameter.kind == ParameterKind::text && value.is_text()) content.set(key, "<h1>A & b");
      });
      write_case(content);
      Workbench bench;
      bench.window.open(content.file());
      FS_AWAIT(bench.showsPicture() && bench.says("Ready to run"));
      QCOMPARE(markedUpBy(tag, bench.window), "");
      bench.user.click("Run");
      FS_AWAIT(bench.says("Finished") && bench.showsPicture());
      QCOMPARE(markedUpBy(tag, bench.window), "");
      bench.user.screenshot(QString("mishap-text-") + name);
    }
  }

  void inAGermanLocaleTheProgramGivesTheSameResultsAndSparesItsInput() {
    const Samples samples("Küste à l'été");
    const Case content = samples.load("hydro");
    run_to_end(content, samples / "usual", Device::cpu());
    const GermanLocale locale;
    FS_SKIP_UNLESS(GermanLocale::holds(), "needs the package locales")
    const auto launch = [&](const QStringList& arguments) {
      return QProcess::execute("env", QStringList{"LC_ALL=de_DE.UTF-8", FIELDSCOPE_PROGRAM, ui::toQt(content.file()),
                                                  "--device", "cpu", "--run"} +
                                          arguments);
    };
    QCOMPARE(launch({"--figure", ui::toQt(samples / "größe.png")}), 0);
    QVERIFY(exists(samples / "größe.png"));
    QCOMPARE(differing_results(samples / "usual", samples.folder("hydro") / "case-results"), "");
    const std::string tide = read_file(samples.folder("hydro") / "tide.csv");
    QCOMPARE(launch({"--plot", "Volume", "--figure", ui::toQt(samples.folder("hydro") / "tide.csv")}), 2);
    QCOMPARE(read_file(samples.folder("hydro") / "tide.csv"), tide);
  }

  void casesAreOpenedRunPausedStoppedAndClosedAtRandom() {
    const Samples samples;
    std::vector<std::filesystem::path> files;
    for (const char* name : {"hydro", "hydro-3d", "unwrap", "piv", "plasma", "fracture"}) {
      write_case(samples.lengthened(name));
      files.push_back(samples.load(name).file());
    }
    Workbench bench(test_device());
    QStringList failures;
    connect(&bench.window, &ui::MainWindow::failed, [&](const ui::Failure& failure) { failures << failure.message; });
    const auto close = [&] {
      const bool asks = bench.session().running();
      bench.user.press("Ctrl+W");
      if (asks) User::answer("Stop the run");
      QTest::qWait(1);
    };

    std::mt19937 dice(3);  // NOLINT(cert-msc51-cpp,bugprone-random-generator-seed): the moves are to repeat
    for (int move = 0; move < trials(150); ++move) {
      QTest::qWait(static_cast<int>(dice() % 80));
      switch (bench.window.page() ? dice() % 9 : 0) {
        case 0: bench.window.open(files[dice() % files.size()]); break;
        case 1: bench.session().pause(); break;
        case 2: bench.session().resume(); break;
        case 3: bench.session().stop(); break;
        case 4: close(); break;
        case 5: bench.user.press("Ctrl+Tab"); break;
        default: bench.session().start();
      }
    }
    QCOMPARE(failures, QStringList());
    for (ui::CasePage* page : bench.window.findChildren<ui::CasePage*>()) {
      page->session().stop();
      FS_AWAIT(!page->session().running());
    }
  }
};

FS_SUITE(MishapTest);

}  // namespace
}  // namespace fieldscope::test

#include "mishap_test.moc"

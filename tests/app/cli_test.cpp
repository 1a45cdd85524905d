#include "tests/app/cli.h"

#include <csignal>

#include "engine/io/json.h"
#include "engine/run/stored_result.h"
#include "tests/support/processes.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

class CliTest : public QObject {
  Q_OBJECT

 private slots:
  void an_example_is_listed_written_checked_and_run() {
    const Site site;
    QVERIFY(Cli(site, "examples").output().starts_with("hydro-dam-break "));
    QCOMPARE(Cli(site, "new hydro-dam-break \"my dam\"").code(), 0);
    QCOMPARE(Cli(site, "new hydro-tsunami \"my dam\"").code(), 2);
    FS_VERIFY_CONTAINS(Cli(site, "check \"my dam/case.toml\"").output(), "can run");
    FS_VERIFY_CONTAINS(Cli(site, "run --set time.end=2 \"my dam/case.toml\"").output(), "Finished");
    QVERIFY(read_summary(site / "my dam/case-results")["results"]["time"] == 2);
    FS_VERIFY_CONTAINS(Cli(site, "run \"my dam/case-results/case.toml\" -o again").output(), "Finished");
    QCOMPARE(read_file(site / "again/gauges.csv"), read_file(site / "my dam/case-results/gauges.csv"));
    FS_VERIFY_CONTAINS(Cli(site, "devices").output(), "cpu ");
  }

  void exit_codes_tell_bad_input_from_failure() {
    const Site site;
    site.wave_case();
    for (const char* arguments : {"run gone.toml", "run case.toml --set time.ende=3", "run case.toml --set time.end=-1",
                                  "fly", "check case.toml --set gauges.sea.position=[1e4,0]", "bench nothing",
                                  "bench hydro3d --compare", "run terrain.tif"}) {
      Cli cli(site, arguments);
      QVERIFY2(cli.code() == 2 && !cli.errors().empty(), arguments);
    }
    QVERIFY(!exists(site / "case-results"));
    QCOMPARE(Cli(site, "run case.toml --set boundaries.tide.level=1e9").code(), 1);
  }

  void an_interrupted_or_killed_run_resumes_to_the_same_bits() {
    const Site site;
    site.wave_case();
    const QString command =
        QString("run case.toml --set time.end=%1 --set output.interval=500 --set checkpoint.every_seconds=0.02 ")
            .arg(test_device().is_cuda() ? 30'000 : 6000);
    QCOMPARE(Cli(site, command + "-o unbroken").code(), 0);
    for (const int signal : {SIGKILL, SIGINT, SIGKILL}) {
      std::size_t frame = 1;
      while (exists(site / "broken" / result_files::frame(frame))) ++frame;
      Cli cli(site, command + "-o broken --resume");
      while (!exists(site / "broken" / result_files::frame(frame)) && !cli.waitForFinished(1)) {
      }
      QVERIFY(cli.processId() > 0);
      kill(static_cast<pid_t>(cli.processId()), signal);
      QCOMPARE(cli.code(), signal == SIGINT ? 130 : SIGKILL);
      QVERIFY(open_result(site / "broken", Device::cpu())->latest_frame()->caption.starts_with("t = "));
    }
    QCOMPARE(Cli(site, command + "-o broken --resume").code(), 0);
    for (const char* name : {"gauges.csv", "budget.csv", "flow.nc"}) {
      QVERIFY2(read_file(site / "broken" / name) == read_file(site / "unbroken" / name), name);
    }
  }

  void a_mesh_is_exported_without_a_run() {
    const Site site;
    site.wave_case();
    const QString command = "export case.toml beach.2dm --set mesh.kind=generated ";
    FS_VERIFY_CONTAINS(Cli(site, command).output(), "The mesh is in beach.2dm");
    FS_VERIFY_CONTAINS(read_file(site / "beach.2dm"), "\"tide\"");
    FS_VERIFY_CONTAINS(Cli(site, command).output(), "add --overwrite");
    QCOMPARE(Cli(site, command + "--overwrite").code(), 0);
    QCOMPARE(Cli(site, command + "--overwrite --set mesh.contour=-9").code(), 2);
    QVERIFY(!exists(site / "case-results"));
  }

  void a_mesh_in_pieces_is_the_same_on_one_core() {
    const Site site;
    site.wave_case();
    const QString command = "export case.toml --set mesh.kind=generated --set mesh.size=0.8 ";
    QCOMPARE(Cli(site, command + "all.14").code(), 0);
    qputenv("OMP_NUM_THREADS", "1");
    const int code = Cli(site, command + "one.14").code();
    qunsetenv("OMP_NUM_THREADS");
    QCOMPARE(code, 0);
    QVERIFY(read_file(site / "one.14") == read_file(site / "all.14"));
  }

  void meshing_does_not_outlive_the_program() {
    const Site site;
    site.wave_case();
    create_directory(site / "scratch");
    qputenv("TMPDIR", (site / "scratch").c_str());  // for what a kill leaves behind
    for (const auto& [command, signal] : {std::pair{"run", SIGINT}, {"check", SIGTERM}, {"check", SIGKILL}}) {
      Cli cli(site, QString(command) + " case.toml --set mesh.kind=generated --set mesh.size=0.1");
      const auto id = static_cast<pid_t>(cli.processId());
      std::vector<std::string> children;
      while ((children = children_of(id)).empty()) QVERIFY(!cli.waitForFinished(10));
      kill(id, signal);
      QCOMPARE(cli.code(), signal == SIGKILL ? SIGKILL : 130);
      for (const std::string& child : children) QTRY_COMPARE(parent_of(child), 0);
      QCOMPARE(is_empty(site / "scratch"), signal != SIGKILL);
    }
    qunsetenv("TMPDIR");
  }

  void a_benchmark_prints_json() {
    const Site site;
    const Value rows = from_json(Cli(site, "bench hydro2d-small --json").output());
    QCOMPARE(rows.list().size(), 1U);
    QVERIFY(rows.list()[0]["name"] == "hydro2d-small" && rows.list()[0]["unit"] == "µs a step");
    QCOMPARE_GT(rows.list()[0]["value"].number(), 0.0);
  }

  void a_benchmark_compares_one_core_with_all() {
    const Site site;
    const Value rows = from_json(Cli(site, "bench unwrap-4mpx --compare --device cpu --json").output());
    QCOMPARE(rows.list().size(), 2U);
    QVERIFY(rows.list()[0]["name"] == "unwrap-4mpx/all-cores" && rows.list()[1]["name"] == "unwrap-4mpx/one-core");
  }
};

FS_SUITE(CliTest);

}  // namespace
}  // namespace fieldscope::test

#include "cli_test.moc"

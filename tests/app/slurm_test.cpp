#include <csignal>

#include "engine/run/stored_result.h"
#include "tests/app/cli.h"
#include "tests/app/slurm_cluster.h"
#include "tests/support/experiments.h"
#include "tests/support/runs.h"

#define FS_AWAIT_CLUSTER(condition) \
  QVERIFY2(QTest::qWaitFor([&] { return QTest::qSleep(50), (condition); }, 120'000), #condition)

namespace fieldscope::test {
namespace {

class SlurmTest : public QObject {
  Q_OBJECT

  static constexpr const char* to_slurm = " --slurm --device cpu ";

  static bool queue_is_empty() { return SlurmCluster::ask("squeue --noheader").empty(); }

  /// "12_3", for a task of the array that was just submitted.
  static QString task_named(const std::string& submitted, int task) {
    return QString::fromStdString(submitted).section(' ', 4, 4).chopped(1) + '_' + QString::number(task);
  }

  /// Stops the process that holds a job's result folder as soon as it has written a file there, and returns its number.
  static pid_t freeze_at(const std::filesystem::path& results, const std::string& file) {
    for (const QDeadlineTimer deadline(180'000); !exists(results / file) && !deadline.hasExpired();) QTest::qSleep(1);
    for (const auto& process : std::filesystem::directory_iterator("/proc")) {
      std::error_code gone;
      for (const auto& descriptor : std::filesystem::directory_iterator(process.path() / "fd", gone)) {
        if (read_symlink(descriptor.path(), gone) != results) continue;
        const pid_t id = std::stoi(process.path().filename());
        kill(id, SIGSTOP);
        return id;
      }
    }
    throw std::runtime_error("no job is writing to " + results.string());
  }

  std::optional<SlurmCluster> cluster_;

 private slots:
  void initTestCase() {
    FS_SKIP_UNLESS(SlurmCluster::obstacle().empty(), SlurmCluster::obstacle().c_str());
    cluster_.emplace();
  }

  void cleanupTestCase() { cluster_.reset(); }

  void a_sweep_equals_the_local_one_after_a_kill_and_a_time_limit() {
    const Site site;
    site.wave_case();
    const QString sweep =
        "batch case.toml --set time.end=4000 --set output.interval=500 "
        "--set checkpoint.every_seconds=0.02 --sweep initial.level=0,0.1,0.2";
    const std::string name = "it's 100%j \"$(touch pwned)\" `x` é;\n#SBATCH --hold";
    const auto job = [&](const char* number) { return site / name / "jobs" / number; };
    const std::string submitted =
        Cli(site, sweep + to_slurm + "--sbatch=--time=2 --at-once 1 -o", {QString::fromStdString(name)}).output();
    FS_VERIFY_CONTAINS(submitted, "Submitted as Slurm job");

    freeze_at(job("0001"), result_files::frame(2));
    const std::string status = Cli(site, "status", {QString::fromStdString(name)}).output();
    FS_VERIFY_CONTAINS(status, "0001   running   initial.level = 0; Slurm: RUNNING\n");
    FS_VERIFY_CONTAINS(status, "0003   waiting   initial.level = 0.2; Slurm: PENDING");
    FS_VERIFY_CONTAINS(Cli(site, "batch" + QString(to_slurm), {QString::fromStdString(name)}).output(),
                       "still has tasks");
    // Slurm wakes the task to warn it.
    FS_AWAIT_CLUSTER(read_file(site / name / "slurm/1.out").contains("The time limit is near"));

    kill(freeze_at(job("0002"), result_files::frame(3)), SIGKILL);
    FS_AWAIT_CLUSTER(SlurmCluster::ask("scontrol show job " + task_named(submitted, 2)).contains("JobState=FAILED"));
    QCOMPARE(SlurmCluster::ask("scontrol requeue " + task_named(submitted, 2)), "");
    QCOMPARE(Cli(site, sweep + " --device cpu -o local").code(), 0);
    FS_AWAIT_CLUSTER(queue_is_empty());

    for (const char* number : {"0001", "0002"})
      FS_VERIFY_CONTAINS(read_file(job(number) += ".log"), "Resuming from the checkpoint");
    for (const char* number : {"0001", "0002", "0003"})
      QCOMPARE(differing_results(job(number), site / "local/jobs" / number), "");
    QCOMPARE(column(site / name / "summary.csv", "max_speed"), column(site / "local/summary.csv", "max_speed"));
    QVERIFY(!exists(site / "pwned") && !exists(site / name / "pwned"));
  }

  void a_series_equals_one_run_after_a_kill() {
    const ScratchFolder folder;
    const Case the_case = shear_flow(folder, 7);
    const std::string submitted =
        Cli(folder, QString("batch case.toml --per-job 4 --set checkpoint.every_seconds=0.001") + to_slurm).output();
    FS_VERIFY_CONTAINS(submitted, "Submitted as Slurm job");
    kill(freeze_at(folder / "case-batch/jobs/0001", "pairs/000002.vti"), SIGKILL);
    FS_AWAIT_CLUSTER(queue_is_empty());
    FS_VERIFY_CONTAINS(Cli(folder, "status case-batch").output(), "1 finished, 1 stopped, 1 waiting");
    QCOMPARE(SlurmCluster::ask("scontrol requeue " + task_named(submitted, 1)), "");
    run_to_end(the_case, folder / "whole", Device::cpu());
    FS_AWAIT_CLUSTER(queue_is_empty());
    QCOMPARE(differing_results(folder / "case-batch/merged", folder / "whole"), "");
  }

  void cancelled_jobs_keep_their_checkpoints_and_are_submitted_again() {
    const Site site;
    site.wave_case();
    const QString sweep =
        QString("batch case.toml --set output.interval=500 --sweep time.end=5,1e7 -o 5%u\\n") + to_slurm;
    FS_VERIFY_CONTAINS(Cli(site, sweep + "--sbatch=--partition=none").output(), "nvalid partition");
    FS_VERIFY_CONTAINS(Cli(site, sweep).output(), "Submitted");
    FS_AWAIT_CLUSTER(is_finished(site / "5%u\\n/jobs/0001") &&
                     exists(site / "5%u\\n/jobs/0002" / result_files::frame(1)));
    FS_VERIFY_CONTAINS(Cli(site, "cancel 5%u\\n").output(), "1 finished, 1 stopped");
    QVERIFY(is_resumable(site / "5%u\\n/jobs/0002"));
    FS_VERIFY_CONTAINS(Cli(site, sweep + "--sbatch=--hold").output(), "Submitted");
    QCOMPARE(SlurmCluster::ask("squeue --noheader --array --format=%K"), "2");
  }
};

FS_SUITE(SlurmTest);

}  // namespace
}  // namespace fieldscope::test

#include "slurm_test.moc"

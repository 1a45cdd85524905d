#include <QThread>
#include <csignal>

#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/app/cli.h"
#include "tests/faults/mutator.h"
#include "tests/support/samples.h"

namespace fieldscope::test {
namespace {

namespace fs = std::filesystem;

/// A lengthened sample that writes checkpoints all the time, and its unbroken run.
struct Ordeal {
  explicit Ordeal(const QString& sample)
      : content(changed(samples.lengthened(sample), {"checkpoint.every_seconds=0.01"})) {
    write_case(content);
    seconds = run_to_end(content, unbroken, test_device()).seconds_elapsed;
  }

  QStringList resuming() const { return {content.file().c_str(), "-o", broken.c_str(), "--resume"}; }

  /// Checks that what is there opens, and that going on from it ends as the unbroken run did.
  void finish_and_compare() const {
    if (exists(broken / result_files::scene)) look_through(broken);
    QCOMPARE(run_to_end(content, broken, test_device(), Existing::resume).state, RunState::finished);
    QCOMPARE(differing_results(unbroken, broken), "");
    QVERIFY(read_summary(broken)["results"] == read_summary(unbroken)["results"]);
    remove_all(broken);
  }

  Samples samples;
  Case content;
  fs::path unbroken = samples / "unbroken";
  fs::path broken = samples / "disk/broken";
  double seconds = 0;
};

/// Runs a command with a disk of so many bytes in the place of `folder`, and then leaves what it holds there.
std::pair<int, std::string> on_a_small_disk(const fs::path& folder, std::size_t bytes, const QStringList& command) {
  constexpr const char* script = R"(disk=$1 size=$2; shift 2; mount -t tmpfs -o size="$size" none "$disk" || exit 99
"$@"; code=$?; cp -a "$disk" "$disk.copy"; exit $code)";
  create_directories(folder);
  QProcess shell;
  shell.start("unshare",
              QStringList{"-rm", "sh", "-c", script, "sh", folder.c_str(), QString::number(bytes)} + command);
  shell.waitForFinished(-1);
  std::error_code no_copy;
  fs::rename(folder.string() + ".copy", folder, no_copy);
  return {shell.exitCode(), shell.readAllStandardError().toStdString()};
}

class SurvivalTest : public QObject {
  Q_OBJECT

 private slots:
  void twenty_kills_lose_nothing_data() { add_sample_rows(); }
  void twenty_kills_lose_nothing() {
    QFETCH(QString, sample);
    const Ordeal ordeal(sample);
    const fs::path summary = ordeal.broken / result_files::summary;
    Mutator dice(1);
    int resumable = 0;
    for (int kills = 0; kills < 20;) {
      std::error_code missing;
      const auto before = last_write_time(summary, missing);
      Cli cli(ordeal.samples, "run", ordeal.resuming());
      while (last_write_time(summary, missing) == before && !cli.waitForFinished(1)) {
      }
      QThread::usleep(dice.below(static_cast<std::size_t>(4e5 * ordeal.seconds)));
      cli.kill();
      QVERIFY2(cli.code() == SIGKILL || cli.code() == 0, cli.errors().c_str());
      if (is_finished(ordeal.broken)) {
        ordeal.finish_and_compare();
        continue;
      }
      ++kills;
      resumable += is_resumable(ordeal.broken) ? 1 : 0;
      if (exists(ordeal.broken / result_files::scene)) look_through(ordeal.broken);
    }
    ordeal.finish_and_compare();
    qInfo("a run takes %.2g s; %d kills left a checkpoint", ordeal.seconds, resumable);
  }

  void a_full_disk_loses_nothing_data() { add_sample_rows(); }
  void a_full_disk_loses_nothing() {
    QFETCH(QString, sample);
    const Ordeal ordeal(sample);
    const fs::path disk = ordeal.broken.parent_path();
    FS_SKIP_UNLESS(on_a_small_disk(disk, 4096, {"true"}).first == 0, "needs to mount a disk in a namespace")
    double needed = 0;
    for (const auto& entry : fs::recursive_directory_iterator(ordeal.unbroken))
      needed += entry.is_regular_file() ? std::ceil(static_cast<double>(entry.file_size()) / 4096) * 4096 : 0;

    for (const double share : {0.01, 0.2, 0.5, 0.7, 0.85, 0.97}) {
      const QStringList command{CLI_PROGRAM, "run", "--device", test_device().id().c_str()};
      const auto [code, errors] =
          on_a_small_disk(disk, static_cast<std::size_t>(share * needed), command + ordeal.resuming());
      QVERIFY2(code == 1, errors.c_str());
      FS_VERIFY_CONTAINS(errors, "No space left on device");
      QVERIFY(!is_finished(ordeal.broken));
      ordeal.finish_and_compare();
    }
  }
};

FS_SUITE(SurvivalTest);

}  // namespace
}  // namespace fieldscope::test

#include "survival_test.moc"

#include <QThread>

#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/faults/mutator.h"
#include "tests/support/samples.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// A run, and somebody who cannot leave it alone.
struct Victim {
  Case content;
  std::filesystem::path folder;
  std::unique_ptr<Run> run;
  int starts = 0;

  void start() {
    run.reset();
    run = std::make_unique<Run>(solver_for(content), content, RunOptions{folder, test_device(), Existing::resume});
    ++starts;
  }

  void watch() const {
    run->plots();
    const Executor viewer(test_device());
    if (const auto frame = run->latest_frame()) {
      viewer.wait_for(frame->ready);
      for (const auto& [key, values] : frame->fields) values->download(viewer, values->size());
    }
  }

  void meddle(std::size_t choice) {
    if (!run || run->status().ended()) {
      QCOMPARE(run ? run->status().failure.message : "", "");
      if (run && run->status().state == RunState::finished) remove_all(folder);
      start();
      return;
    }
    switch (choice) {
      case 0: run->pause(); break;
      case 1:
      case 2: run->resume(); break;
      case 3: run->stop(); break;
      case 4: run.reset(); break;
      default: watch();
    }
  }
};

class RandomControlTest : public QObject {
  Q_OBJECT

 private slots:
  void runs_that_are_started_paused_stopped_and_closed_at_random_end_as_unbroken_ones() {
    const Samples samples;
    std::vector<Victim> victims;
    for (const char* name : {"hydro", "hydro-3d", "unwrap", "piv", "plasma", "fracture", "fracture-fatigue"})
      victims.push_back({samples.lengthened(name), samples.folder(name) / "broken"});

    Mutator dice(7);
    for (int move = 0; move < trials(600); ++move) {
      victims[dice.below(victims.size())].meddle(dice.below(10));
      QThread::usleep(dice.below(10'000));
    }

    for (Victim& victim : victims) {
      victim.start();
      QCOMPARE(victim.run->wait().state, RunState::finished);
      const std::filesystem::path unbroken = victim.folder.parent_path() / "unbroken";
      run_to_end(victim.content, unbroken, test_device());
      QCOMPARE(differing_results(unbroken, victim.folder), "");
      QCOMPARE_GT(victim.starts, 3);
    }
  }
};

FS_SUITE(RandomControlTest);

}  // namespace
}  // namespace fieldscope::test

#include "random_control_test.moc"

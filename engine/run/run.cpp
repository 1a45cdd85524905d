#include "engine/run/run.h"

#include <chrono>
#include <cmath>
#include <condition_variable>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "engine/base/memory.h"
#include "engine/run/job.h"

namespace fieldscope {
namespace {

constexpr double plot_seconds = 0.2;

/// The rate of work and the time left, over the last second or so of running.
class Speedometer {
 public:
  void update(RunStatus& status, double seconds) {
    const Progress& now = status.progress;
    if (before_) {
      const double kept = std::exp(-seconds);
      seconds_ = kept * seconds_ + seconds;
      work_ = kept * work_ + now.work - before_->work;
      fraction_ = kept * fraction_ + now.fraction - before_->fraction;
      status.rate = work_ / seconds_;
      if (fraction_ > 0) status.seconds_left = (1 - now.fraction) * seconds_ / fraction_;
      stalled_ = now.fraction > before_->fraction ? 0 : stalled_ + seconds;
      if (stalled_ > 2) status.seconds_left.reset();
    }
    before_ = now;
  }

 private:
  std::optional<Progress> before_;
  double seconds_ = 0;
  double work_ = 0;
  double fraction_ = 0;
  double stalled_ = 0;  ///< s since the fraction last rose
};

}  // namespace

/// The thread of a run, and the state that it shares with other threads.
class Run::Worker {
 public:
  struct Shared {
    RunStatus status{.progress = {.stage = "Starting"}};
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<FrameSlots> slots;
    std::vector<Plot> plots;
    bool pause = false;
    bool stop = false;
  };

  Worker(const SolverType& type, const Case& the_case, RunOptions run_options)
      : options(std::move(run_options)), thread_([this, &type, the_case] { work(type, the_case); }) {}

  template <class T>
  T read(T Shared::* member) const {
    const std::scoped_lock lock(mutex_);
    return shared_.*member;
  }

  void change(const std::function<void(Shared&)>& edit) {
    const std::scoped_lock lock(mutex_);
    edit(shared_);
    changed_.notify_all();
  }

  void wait_until(const std::function<bool(const Shared&)>& condition, std::optional<double> seconds = {}) const {
    std::unique_lock lock(mutex_);
    const auto holds = [&] { return condition(shared_); };
    if (seconds) {
      changed_.wait_for(lock, std::chrono::duration<double>(*seconds), holds);
    } else {
      changed_.wait(lock, holds);
    }
  }

  const RunOptions options;
  Log log;
  Stopwatch age;

 private:
  void work(const SolverType& type, const Case& the_case) {
    std::optional<Job> job;
    RunState state = RunState::failed;
    Problem failure;
    bool bad_input = false;
    try {
      job.emplace(type, the_case, options, log, [this](const std::string& stage) { begin_stage(stage); });
      state = run(*job);
    } catch (const Cancelled&) {
      state = RunState::stopped;
    } catch (const InputError& error) {
      failure = {error.key(), error.what()};
      bad_input = true;
    } catch (const std::exception& error) {
      failure.message = message_of(error);
    }
    if (state == RunState::failed) {
      log.add({Severity::error, the_case.explain(failure)});
      if (job) job->fail(failure.message);
    }
    job.reset();  // frees the device and unlocks the folder before anyone is told
    change([&](Shared& shared) {
      shared.status.state = state;
      shared.status.failure = failure;
      shared.status.bad_input = bad_input;
      shared.status.seconds_elapsed = age.seconds();
      shared.status.seconds_left.reset();
    });
  }

  void begin_stage(const std::string& stage) {
    if (read(&Shared::stop) && read(&Shared::status).state == RunState::preparing) throw Cancelled{};
    change([&](Shared& shared) { shared.status.progress.stage = stage; });
  }

  RunState run(Job& job) {
    Speedometer speedometer;
    Stopwatch since_plots;
    bool done = false;
    do {
      const Stopwatch slice;
      const Progress& progress = job.advance();
      done = progress.done;
      const bool pausing = !done && read(&Shared::pause);
      if (pausing || since_plots.seconds() > plot_seconds || !read(&Shared::scene)) {
        share_plots(job);
        since_plots.restart();
      }
      change([&](Shared& shared) {
        shared.scene = job.scene();
        shared.slots = job.frame_slots();
        shared.status.state = RunState::running;
        shared.status.progress = progress;
        shared.status.device_bytes = job.device_bytes();
        speedometer.update(shared.status, slice.seconds());
      });
      if (pausing) hold(job);
    } while (!done && !read(&Shared::stop));

    share_plots(job);
    change([](Shared& shared) { shared.status.state = RunState::saving; });
    job.finish();
    return done ? RunState::finished : RunState::stopped;
  }

  void share_plots(const Job& job) {
    std::vector<Plot> plots = job.plots();
    change([&](Shared& shared) { shared.plots.swap(plots); });
  }

  void hold(Job& job) {
    job.publish();
    change([](Shared& shared) { shared.status.state = RunState::paused; });
    wait_until([](const Shared& shared) { return !shared.pause || shared.stop; });
  }

  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  Shared shared_;
  std::jthread thread_;
};

Run::Run(const SolverType& type, const Case& the_case, RunOptions options)
    : worker_(std::make_unique<Worker>(type, the_case, std::move(options))) {}

Run::~Run() { stop(); }

void Run::pause() {
  worker_->change([](Worker::Shared& shared) { shared.pause = true; });
}

void Run::resume() {
  worker_->change([](Worker::Shared& shared) { shared.pause = false; });
}

void Run::stop() {
  worker_->change([](Worker::Shared& shared) { shared.stop = true; });
}

RunStatus Run::wait(std::optional<double> seconds) const {
  worker_->wait_until([](const Worker::Shared& shared) { return shared.status.ended(); }, seconds);
  return status();
}

RunStatus Run::status() const {
  RunStatus status = worker_->read(&Worker::Shared::status);
  if (!status.ended()) status.seconds_elapsed = worker_->age.seconds();
  return status;
}

const RunOptions& Run::options() const { return worker_->options; }
const Log& Run::log() const { return worker_->log; }
Device Run::device() const { return worker_->options.device; }
std::shared_ptr<const Scene> Run::scene() const { return worker_->read(&Worker::Shared::scene); }
std::vector<Plot> Run::plots() const { return worker_->read(&Worker::Shared::plots); }

std::shared_ptr<const Frame> Run::latest_frame() {
  const std::shared_ptr<FrameSlots> slots = worker_->read(&Worker::Shared::slots);
  return slots ? slots->take_latest() : nullptr;
}

std::filesystem::path default_result_folder(const Case& the_case) {
  return the_case.file().parent_path() / (the_case.file().stem().string() + "-results");
}

std::filesystem::path fresh_result_folder(const Case& the_case) {
  const std::string first = default_result_folder(the_case);
  std::filesystem::path folder = first;
  for (int number = 2; exists(folder); ++number) folder = fmt::format("{}-{}", first, number);
  return folder;
}

}  // namespace fieldscope

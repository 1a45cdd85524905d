#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "engine/run/result_folder.h"
#include "engine/run/solver.h"

namespace fieldscope {

struct RunOptions {
  std::filesystem::path folder;
  Device device;
  Existing existing = Existing::refuse;
  std::optional<Part> part;  ///< to do only these items of a series
  /// The result folders of all parts of the series, in order, to gather instead of doing their work again.
  std::vector<std::filesystem::path> finished_parts;
};

enum class RunState { preparing, running, paused, saving, finished, stopped, failed };

struct RunStatus {
  RunState state = RunState::preparing;
  Progress progress;
  double rate = 0;  ///< `progress.work_unit`s a second, lately
  double seconds_elapsed = 0;
  std::optional<double> seconds_left;
  std::size_t device_bytes = 0;
  Problem failure;         ///< if it failed
  bool bad_input = false;  ///< it failed on an InputError

  bool ended() const { return state == RunState::finished || state == RunState::stopped || state == RunState::failed; }
};

/// A case running on a thread of its own, from construction on. Only `wait` and the destructor block.
class Run : public FrameSource {
 public:
  Run(const SolverType& type, const Case& the_case, RunOptions options);
  /// Stops the run and waits for its files.
  ~Run() override;

  void pause();
  void resume();
  /// Ends the run early, with a checkpoint and the results so far.
  void stop();
  /// Returns when the run has ended, or after `seconds`.
  RunStatus wait(std::optional<double> seconds = {}) const;

  RunStatus status() const;
  const RunOptions& options() const;
  const Log& log() const;

  Device device() const override;
  std::shared_ptr<const Scene> scene() const override;
  std::shared_ptr<const Frame> latest_frame() override;
  std::vector<Plot> plots() const override;

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

/// `NAME-results` beside the case file `NAME.toml`.
std::filesystem::path default_result_folder(const Case& the_case);
/// The first of `NAME-results`, `NAME-results-2`, ... that does not exist.
std::filesystem::path fresh_result_folder(const Case& the_case);

}  // namespace fieldscope

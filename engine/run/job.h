#pragma once

#include <memory>

#include "engine/base/input_trail.h"
#include "engine/base/stopwatch.h"
#include "engine/compute/memory_hold.h"
#include "engine/io/archive.h"
#include "engine/run/background_writer.h"
#include "engine/run/case_identity.h"
#include "engine/run/frame_slots.h"
#include "engine/run/run.h"
#include "engine/run/run_settings.h"

namespace fieldscope {

/// The steps of a run, without its thread: a solver, its frames, its checkpoints and its result folder.
class Job {
 public:
  /// Reads the input, and the checkpoint if the run resumes. Only if both are sound does it touch the folder.
  Job(const SolverType& type, const Case& the_case, const RunOptions& options, Log& log,
      std::function<void(const std::string&)> begin_stage);

  const std::shared_ptr<const Scene>& scene() const { return scene_; }
  const std::shared_ptr<FrameSlots>& frame_slots() const { return slots_; }
  std::vector<Plot> plots() const { return solver_->plots(); }
  std::size_t device_bytes() const { return context_.exec.allocated_bytes(); }

  /// Works for a moment, then publishes a frame, saves it and writes a checkpoint as each is due.
  const Progress& advance();
  std::shared_ptr<const Frame> publish();

  /// Writes a checkpoint, the results and the summary.
  void finish();
  /// Records the failure in the summary, as far as the disk allows.
  void fail(const std::string& message) noexcept;

 private:
  std::unique_ptr<Solver> start(const SolverType& type);
  void open_folder(const RunOptions& options);
  void gather(const std::filesystem::path& part);
  void checkpoint();
  void save(const std::filesystem::path& file, const std::shared_ptr<const Frame>& frame, Archive archive,
            std::vector<Cadence> cadences);
  void write_summary(const std::string& status, const Value::Table& details);

  Stopwatch age_;
  MemoryHold memory_hold_;
  Case case_;
  RunSettings settings_;
  ResultFolder results_;
  RunContext context_;
  InputTrail trail_;
  std::unique_ptr<Solver> solver_;
  std::set<std::filesystem::path> spared_;
  Value identity_;
  UnnamedFiles unnamed_;
  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<FrameSlots> slots_;

  Progress progress_;
  bool published_ = false;
  Stopwatch since_checkpoint_;
  double setup_seconds_ = 0;
  double solver_seconds_ = 0;
  Executor writer_exec_;
  BackgroundWriter writer_;
};

}  // namespace fieldscope

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/batch/sweep.h"
#include "engine/run/run.h"

namespace fieldscope {

/// How a case becomes jobs: one for each combination of the sweeps, or without any, one for each part of its series.
struct BatchPlan {
  std::vector<Sweep> sweeps;
  std::optional<std::size_t> items_per_job;  ///< by default the square root of their number

  std::vector<Part> parts_of(std::size_t items) const;
};

struct BatchJob {
  std::string name;          ///< "0007"
  Value::List values;        ///< one for each swept key
  std::optional<Part> part;  ///< of a series
  bool merges = false;       ///< it gathers the parts, when they have all finished
};

/// A folder with a case and the jobs that were made of it. What has become of them is in the folder alone.
class Batch {
 public:
  /// Throws an InputError if the folder holds no batch.
  explicit Batch(const std::filesystem::path& folder);

  /// Writes a batch, or opens the one that is there if it has the same case and keys, and adds the jobs that it lacks.
  /// Throws an InputError, with nothing changed, if a job could not run or the folder holds something else.
  static Batch create(const Case& the_case, const BatchPlan& plan, const std::filesystem::path& folder);

  /// With the jobs that have been added since.
  Batch reread() const;

  const std::filesystem::path& folder() const { return folder_; }
  const Case& base_case() const { return case_; }
  const std::vector<std::string>& swept_keys() const { return keys_; }
  /// That which merges a series is the last.
  const std::vector<BatchJob>& jobs() const { return jobs_; }

  Case case_of(const BatchJob& job) const;
  RunOptions options_for(const BatchJob& job, Device device) const;
  /// "friction.manning = 0.03", "pairs 11 to 20"
  std::string describe(const BatchJob& job) const;
  std::string describe(const std::string& key, const Value& value) const;

  std::filesystem::path results_of(const BatchJob& job) const;
  /// It is locked while the job runs.
  std::filesystem::path log_of(const BatchJob& job) const;
  /// It exists if the job failed when it was last tried.
  std::filesystem::path error_of(const BatchJob& job) const;

 private:
  Batch(std::filesystem::path folder, Case the_case) : folder_(std::move(folder)), case_(std::move(the_case)) {}

  void read_jobs();
  void add_job(Value::List values, std::optional<Part> part);
  void divide(std::size_t items, const BatchPlan& plan);
  void sweep(const std::vector<Sweep>& sweeps, const Case& origin);
  void require_same_plan(const Batch& wanted, bool parts_matter) const;
  /// Returns whether there were any that it lacked.
  bool add_jobs_of(const Batch& wanted);
  void write() const;

  std::filesystem::path folder_;
  Case case_;
  std::vector<std::string> keys_;
  std::vector<BatchJob> jobs_;
};

bool is_batch_folder(const std::filesystem::path& folder);

/// `NAME-batch` beside the case file `NAME.toml`.
std::filesystem::path default_batch_folder(const Case& the_case);

}  // namespace fieldscope

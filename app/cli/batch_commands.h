#pragma once

#include <optional>

#include "app/cli/commands.h"

namespace fieldscope::cli {

struct BatchArguments {
  std::vector<std::string> sweeps;
  std::optional<std::size_t> per_job;
  std::vector<std::string> devices;
  bool slurm = false;
  std::optional<int> at_once;
  std::vector<std::string> sbatch_options;
  std::size_t task = 0;
};

ExitCode batch(const Arguments& arguments, const BatchArguments& own);
ExitCode batch_status(const Arguments& arguments);
ExitCode cancel_batch(const Arguments& arguments);
/// What Slurm runs on a node.
ExitCode slurm_task(const Arguments& arguments, const BatchArguments& own);

}  // namespace fieldscope::cli

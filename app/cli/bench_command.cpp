#include <future>
#include <iostream>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/commands.h"
#include "engine/base/parallel.h"
#include "engine/io/files.h"
#include "engine/io/json.h"
#include "engine/solvers.h"

namespace fieldscope::cli {
namespace {

/// One way to run a benchmark.
struct Trial {
  std::string benchmark;
  std::string variant;
  std::string assignment;
  bool has_cpu_size = false;
  int cores = 0;    ///< if any, it runs on so many of the CPU's
  int streams = 1;  ///< so many runs at once, of a benchmark that gives a time
};

std::vector<Trial> all_benchmarks() {
  std::vector<Trial> trials;
  for (const SolverType* type : solver_types()) {
    for (const Benchmark& benchmark : type->benchmarks()) trials.push_back({benchmark.name});
  }
  return trials;
}

std::vector<Trial> comparisons_on(Device device) {
  std::vector<Trial> trials;
  if (device.is_cuda()) {
    trials = {{"fracture-list", "particle-mapping", "analysis.mapping=particle"},
              {"fracture-list", "bond-mapping", "analysis.mapping=bond"},
              {"plasma", "shuffle-deposition", "particles.deposition=shuffle"},
              {"plasma", "atomic-deposition", "particles.deposition=atomic"},
              {"hydro2d-small", "one-stream"},
              {.benchmark = "hydro2d-small", .variant = "four-streams", .streams = 4}};
  }
  for (const char* name : {"hydro2d", "unwrap-4mpx", "piv-a", "plasma-mcc", "fracture-lattice"}) {
    if (device.is_cuda()) trials.push_back({name, "gpu", "", true});
    trials.push_back({name, "all-cores", "", true, cpu_threads()});
    trials.push_back({name, "one-core", "", true, 1});
  }
  return trials;
}

Measurement measure(const Trial& trial, Device device) {
  const ScratchFolder scratch;
  Case the_case = create_benchmark_case(trial.benchmark, scratch.path(), trial.has_cpu_size ? Device::cpu() : device);
  if (!trial.assignment.empty()) the_case.assign(trial.assignment);
  const Benchmark benchmark = benchmark_named(trial.benchmark);
  const auto limit = limit_cores(trial.cores > 0 ? trial.cores : cpu_threads());
  std::vector<std::future<Measurement>> others(trial.streams - 1);
  for (auto& other : others) other = std::async(std::launch::async, benchmark.measure, the_case, device);
  Measurement result = benchmark.measure(the_case, device);
  // The rates add up.
  for (auto& other : others) result.value = 1 / (1 / result.value + 1 / other.get().value);
  return result;
}

}  // namespace

ExitCode bench(const Arguments& arguments) {
  const Device chosen = select_device(arguments.device);
  const std::vector trials = arguments.compare ? comparisons_on(chosen) : all_benchmarks();
  const std::set<std::string> offered(std::from_range, trials | std::views::transform(&Trial::benchmark));
  for (const std::string& name : arguments.names) {
    if (offered.contains(name)) continue;
    throw InputError(fmt::format("there is no {} '{}'; choose from {}",
                                 arguments.compare ? "comparison on this device for" : "benchmark", name,
                                 fmt::join(offered, ", ")));
  }
  Value::List rows;
  for (const Trial& trial : trials) {
    if (!arguments.names.empty() && !std::ranges::contains(arguments.names, trial.benchmark)) continue;
    const Device device = trial.cores > 0 ? Device::cpu() : chosen;
    const std::string name = trial.variant.empty() ? trial.benchmark : trial.benchmark + "/" + trial.variant;
    const auto [value, unit, note] = measure(trial, device);
    rows.emplace_back(
        Value::Table{{"name", name}, {"device", device.name()}, {"value", value}, {"unit", unit}, {"note", note}});
    if (!arguments.json)
      std::cout << fmt::format("{:<30} {:>9.3g} {:<16} {}; {}\n", name, value, unit, device.name(), note) << std::flush;
  }
  if (arguments.json) std::cout << to_json(rows);
  return ExitCode::done;
}

}  // namespace fieldscope::cli

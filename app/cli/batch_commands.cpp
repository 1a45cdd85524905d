#include "app/cli/batch_commands.h"

#include <ranges>
#include <thread>

#include <fmt/format.h>

#include "app/cli/progress_line.h"
#include "engine/base/interrupts.h"
#include "engine/base/text.h"
#include "engine/batch/input_check.h"
#include "engine/batch/slurm.h"
#include "engine/batch/summary.h"

namespace fieldscope::cli {
namespace {

Batch batch_of(const Arguments& arguments, const BatchArguments& own) {
  if (std::filesystem::is_directory(arguments.case_file)) {
    if (!arguments.assignments.empty() || !own.sweeps.empty() || own.per_job || !arguments.folder.empty())
      throw InputError("a batch's folder goes on as it was made; name the case file to add jobs or make another");
    return Batch(arguments.case_file);
  }
  const Case the_case = case_of(arguments);
  BatchPlan plan{.items_per_job = own.per_job};
  for (const std::string_view sweep : own.sweeps) {
    const std::size_t equals = sweep.find('=');
    if (equals == std::string_view::npos) throw InputError(fmt::format("'{}' is not of the form KEY=VALUES", sweep));
    plan.sweeps.push_back(parse_sweep(the_case, sweep.substr(0, equals), sweep.substr(equals + 1), {}));
  }
  return Batch::create(the_case, plan,
                       arguments.folder.empty() ? default_batch_folder(the_case).string() : arguments.folder);
}

std::string activity_of(const Batch& batch, const Queue& queue) {
  std::vector<std::string> jobs;
  for (const auto& [index, activity] : queue.activity())
    jobs.push_back(fmt::format("{} at {:.0f}%", batch.jobs()[index].name, 100 * activity.status.progress.fraction));
  return jobs.empty() ? "Between jobs" : fmt::format("Job {}, of {}", joined(jobs), format_count(batch.jobs().size()));
}

ExitCode follow_queue(const Batch& batch, Queue& queue) {
  for (ProgressLine line;;) {
    const bool ended = queue.wait(0.1);
    // A task that was requeued before it had done anything would never end.
    if (interrupted() || (slurm::time_is_short() && queue.has_advanced())) queue.stop();
    line.report_news(queue.log());
    if (ended) break;
    line.show(activity_of(batch, queue));
  }
  if (queue.was_cut_short()) return ExitCode::interrupted;
  return queue.has_failures() ? ExitCode::failed : ExitCode::done;
}

void print_outcome(const Batch& batch, const BatchSummary& summary) {
  std::cout << fmt::format("Jobs: {}.\n", summary.tally());
  if (const std::filesystem::path table = batch.folder() / "summary.csv"; exists(table))
    std::cout << fmt::format("The table is {}\n", table.string());
  if (batch.jobs().back().merges && summary.reports().back().state == JobState::finished)
    std::cout << fmt::format("The whole series is in {}\n", batch.results_of(batch.jobs().back()).string());
}

ExitCode submit(const Arguments& arguments, const BatchArguments& own) {
  const std::string device = own.devices.empty() ? "cuda" : own.devices.front();
  if (own.devices.size() > 1 || (device != "cpu" && device != "cuda"))
    throw InputError("with --slurm the device is cuda or cpu, as Slurm picks the GPU");
  const Batch batch = batch_of(arguments, own);
  require_unchanged_input(batch);
  const std::optional<std::string> array = slurm::submit(
      batch, {std::filesystem::read_symlink("/proc/self/exe"), device == "cpu", own.at_once, own.sbatch_options});
  if (array) {
    std::cout << fmt::format("Submitted as Slurm job {}. The batch is in {}\n", *array, batch.folder().string());
  } else {
    print_outcome(batch, BatchSummary(batch));
  }
  return ExitCode::done;
}

}  // namespace

ExitCode batch(const Arguments& arguments, const BatchArguments& own) {
  if (own.slurm) return submit(arguments, own);
  std::vector devices(std::from_range, own.devices | std::views::transform(select_device));
  const Batch batch = batch_of(arguments, own);
  require_unchanged_input(batch);
  catch_interrupts();
  Queue queue(batch, devices.empty() ? batch_devices() : std::move(devices));
  const ExitCode code = follow_queue(batch, queue);
  print_outcome(batch, BatchSummary(batch));
  if (code != ExitCode::done) std::cout << "The same command does the jobs that have not finished.\n";
  return code;
}

ExitCode batch_status(const Arguments& arguments) {
  const Batch batch(arguments.folder);
  const bool in_slurm = slurm::was_given(batch) && slurm::is_installed();
  const auto tasks = in_slurm ? slurm::live_tasks(batch) : std::map<std::size_t, std::string>{};
  const BatchSummary summary(batch);
  for (const auto& [index, job] : std::views::enumerate(batch.jobs())) {
    const JobReport& report = summary.reports()[index];
    std::string line = fmt::format("{:<7}{:<9} {}", job.name, name_of(report.state), batch.describe(job));
    const auto task = tasks.find(slurm::task_of(index));
    if (task != tasks.end() && report.state != JobState::finished && !job.merges) line += "; Slurm: " + task->second;
    std::cout << line << (report.state == JobState::failed ? "; " + report.message : "") << '\n';
  }
  print_outcome(batch, summary);
  if (in_slurm && tasks.empty() && summary.count(JobState::finished) < batch.jobs().size()) {
    std::cout << fmt::format("Slurm has no task of this batch left. Their output is in {}\n",
                             (batch.folder() / "slurm").string());
  }
  return ExitCode::done;
}

ExitCode cancel_batch(const Arguments& arguments) {
  const Batch batch(arguments.folder);
  if (!slurm::was_given(batch))
    throw InputError("this batch was not submitted to Slurm; Ctrl+C or Stop ends a local queue");
  const std::size_t tasks = slurm::live_tasks(batch).size();
  if (tasks > 0) slurm::cancel(batch);
  while (!slurm::live_tasks(batch).empty()) std::this_thread::sleep_for(std::chrono::seconds(2));
  write_batch_summary(batch);
  std::cout << fmt::format("Slurm tasks cancelled: {}.\n", tasks);
  print_outcome(batch, BatchSummary(batch));
  return ExitCode::done;
}

ExitCode slurm_task(const Arguments& arguments, const BatchArguments& own) {
  catch_interrupts();
  slurm::catch_time_warning();
  const Batch batch(arguments.folder);
  Queue queue(batch, {select_device(arguments.device)}, slurm::share_of(own.task));
  const ExitCode code = follow_queue(batch, queue);
  if (code == ExitCode::interrupted && !interrupted()) {
    report({Severity::note, "The time limit is near, so this task goes back into Slurm's queue."});
    slurm::requeue_this_task();
  }
  return code;
}

}  // namespace fieldscope::cli

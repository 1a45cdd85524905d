
#include <iostream>

#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/progress_line.h"
#include "engine/base/interrupts.h"
#include "engine/base/text.h"
#include "engine/run/run.h"
#include "engine/solvers.h"

namespace fieldscope::cli {
namespace {

std::string describe(const RunStatus& status) {
  const Progress& progress = status.progress;
  if (status.state != RunState::running) return progress.stage + "...";
  return fmt::format("{:3.0f}%  {}  {} {}/s", 100 * progress.fraction, progress.position, format_large(status.rate),
                     progress.work_unit) +
         (status.seconds_left ? "  " + format_duration(*status.seconds_left) + " left" : "");
}

RunStatus follow(Run& run) {
  for (ProgressLine line;;) {
    const RunStatus status = run.wait(0.1);
    if (interrupted()) run.stop();
    line.report_news(run.log());
    if (status.ended()) return status;
    line.show(describe(status));
  }
}

}  // namespace

ExitCode run(const Arguments& arguments) {
  catch_interrupts();
  const Case the_case = case_of(arguments);
  RunOptions options{arguments.folder, select_device(arguments.device)};
  if (options.folder.empty()) options.folder = default_result_folder(the_case);
  if (arguments.resume) options.existing = Existing::resume;
  if (arguments.overwrite) options.existing = Existing::overwrite;

  Run running(solver_for(the_case), the_case, options);
  const RunStatus status = follow(running);
  const std::string folder = options.folder.lexically_normal();
  if (status.state == RunState::finished) {
    std::cout << fmt::format("Finished in {} on {}. Results are in {}\n", format_duration(status.seconds_elapsed),
                             options.device.name(), folder);
  } else if (status.state == RunState::stopped && running.scene()) {
    std::cout << fmt::format("Stopped at {}. Results so far are in {}; add --resume to go on\n",
                             status.progress.position, folder);
  }
  return exit_code_of(status);
}

}  // namespace fieldscope::cli

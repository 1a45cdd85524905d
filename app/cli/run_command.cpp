
#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "engine/base/interrupts.h"
#include "engine/base/stopwatch.h"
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

/// On a terminal one line is rewritten. A log file gets a new line now and then.
class ProgressLine {
 public:
  void show(const RunStatus& status) {
    if (on_terminal_) {
      std::cerr << erase_line << describe(status) << std::flush;
    } else if (since_line_.seconds() > seconds_between_lines_) {
      std::cerr << describe(status) << '\n';
      since_line_.restart();
      seconds_between_lines_ = std::min(60.0, 2 * seconds_between_lines_);
    }
  }

  void clear() const { std::cerr << (on_terminal_ ? erase_line : ""); }

 private:
  static constexpr const char* erase_line = "\r\033[K";
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Stopwatch since_line_;
  double seconds_between_lines_ = 1;
};

RunStatus follow(Run& run) {
  ProgressLine line;
  for (std::size_t reported = 0;;) {
    const RunStatus status = run.wait(0.1);
    if (interrupted()) run.stop();
    line.clear();
    for (const LogEntry& entry : run.log().entries(reported)) {
      report(entry);
      ++reported;
    }
    if (status.ended()) return status;
    line.show(status);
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

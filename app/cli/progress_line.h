#pragma once

#include <algorithm>
#include <iostream>
#include <string>

#include <unistd.h>

#include "app/cli/commands.h"
#include "engine/base/stopwatch.h"

namespace fieldscope::cli {

/// On a terminal one line is rewritten. A log file gets a new line now and then.
class ProgressLine {
 public:
  void show(const std::string& text) {
    if (on_terminal_) {
      std::cerr << erase_line << text << std::flush;
    } else if (since_line_.seconds() > seconds_between_lines_) {
      std::cerr << text << '\n';
      since_line_.restart();
      seconds_between_lines_ = std::min(60.0, 2 * seconds_between_lines_);
    }
  }

  /// Replaces the line by the entries that have come since the last call.
  void report_news(const Log& log) {
    std::cerr << (on_terminal_ ? erase_line : "");
    for (const LogEntry& entry : log.entries(reported_)) {
      report(entry);
      ++reported_;
    }
  }

 private:
  static constexpr const char* erase_line = "\r\033[K";
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Stopwatch since_line_;
  double seconds_between_lines_ = 1;
  std::size_t reported_ = 0;
};

}  // namespace fieldscope::cli

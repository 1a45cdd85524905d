#pragma once

#include <string>
#include <vector>

#include "engine/base/log.h"
#include "engine/case/case.h"
#include "engine/run/exit_code.h"

namespace fieldscope::cli {

struct Arguments {
  std::string case_file;
  std::vector<std::string> assignments;
  std::string folder;
  std::string device = "auto";
  std::string name;
  std::vector<std::string> names;
  bool resume = false;
  bool overwrite = false;
  bool json = false;
  bool benchmark = false;
  bool compare = false;
};

ExitCode run(const Arguments& arguments);
ExitCode check(const Arguments& arguments);
ExitCode export_product(const Arguments& arguments);
ExitCode list_examples(const Arguments& arguments);
ExitCode new_case(const Arguments& arguments);
ExitCode list_devices(const Arguments& arguments);
ExitCode list_parameters(const Arguments& arguments);
ExitCode bench(const Arguments& arguments);

/// The case with the `--set` values in it.
Case case_of(const Arguments& arguments);
/// Writes a line to standard error.
void report(const LogEntry& entry);

}  // namespace fieldscope::cli

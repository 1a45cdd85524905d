#pragma once

#include <filesystem>
#include <string>

#include "engine/run/exit_code.h"

namespace fieldscope::ui {

/// What the command line asks for.
struct LaunchOptions {
  std::filesystem::path path;    ///< to open; may be empty
  std::filesystem::path figure;  ///< where to save the final view before exiting; may be empty
  std::string device = "auto";
  bool run = false;
};

/// Shows the window and does what the options say.  Needs an Application.
ExitCode launch(const LaunchOptions& options);

}  // namespace fieldscope::ui

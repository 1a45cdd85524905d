#pragma once

#include <filesystem>
#include <string>

#include "engine/run/exit_code.h"
#include "ui/window/export_request.h"

namespace fieldscope::ui {

/// What the command line asks for.
struct LaunchOptions {
  std::filesystem::path path;  ///< to open; may be empty
  std::string device = "auto";
  bool run = false;
  ExportRequest request;  ///< what to save before exiting; nothing if it has no file
};

/// Shows the window and does what the options say. Needs an Application.
ExitCode launch(const LaunchOptions& options);

}  // namespace fieldscope::ui

#pragma once

#include <filesystem>
#include <string>

#include "engine/run/exit_code.h"
#include "ui/export/figure.h"

namespace fieldscope::ui {

/// What the command line asks for.
struct LaunchOptions {
  std::filesystem::path path;    ///< to open; may be empty
  std::filesystem::path figure;  ///< where to save the final view before exiting; may be empty
  std::string device = "auto";
  bool run = false;
  FigureOptions figureOptions;
  std::string plot;      ///< the title of the tab to save in place of the view; may be empty
  bool dataset = false;  ///< the shown values are saved in place of the view
};

/// Shows the window and does what the options say.  Needs an Application.
ExitCode launch(const LaunchOptions& options);

}  // namespace fieldscope::ui

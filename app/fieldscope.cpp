#include <CLI/CLI.hpp>

#include "engine/run/version.h"
#include "ui/window/application.h"
#include "ui/window/launch.h"

int main(int argc, char** argv) {
  using namespace fieldscope;
  using namespace fieldscope::ui;

  // Parsed before Qt starts, so that --help needs no display.
  LaunchOptions options;
  CLI::App command("Runs GPU solvers and shows their results live.", "fieldscope");
  command.set_version_flag("--version", version());
  CLI::Option* path = command.add_option("path", options.path, "A case file, a result folder or a data file");
  command.add_flag("--run", options.run, "Run the case at once")->needs(path);
  command.add_option("--figure", options.figure, "Save the final view and exit")->type_name("OUT.png")->needs(path);
  command.add_option("--device", options.device, "Where to compute")->type_name("auto|cpu|cuda[:N]");
  try {
    command.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return static_cast<int>(command.exit(error) == 0 ? ExitCode::done : ExitCode::bad_input);
  }

  const Application application(argc, argv);
  return static_cast<int>(launch(options));
}

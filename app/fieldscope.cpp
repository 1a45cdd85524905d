#include <CLI/CLI.hpp>

#include "engine/run/version.h"
#include "ui/window/application.h"
#include "ui/window/launch.h"

namespace {

void add_figure_options(CLI::App& command, CLI::Option* figure, fieldscope::ui::ExportRequest& request) {
  using namespace fieldscope::ui;
  FigureOptions& look = request.look;
  const auto set_size = [&look](const std::pair<int, int>& size) { look.size = {size.first, size.second}; };
  const auto set_theme = [&look](const std::string& name) { look.theme = name == "print" ? &printTheme : &darkTheme; };
  for (CLI::Option* option : {
           command.add_option_function<std::pair<int, int>>("--size", set_size, "The figure's pixels (1800x1200)")
               ->delimiter('x')
               ->type_name("WxH"),
           command.add_option_function<std::string>("--theme", set_theme, "The figure's theme (dark)")
               ->check(CLI::IsMember({"dark", "print"})),
           command.add_option("--dpi", look.dpi, "The figure's pixels to an inch of paper (300)")
               ->check(CLI::Range(50, 2400)),
           command.add_option("--text-scale", look.textScale, "Magnifies the figure's text and lines (1)")
               ->check(CLI::Range(0.5, 2.5)),
           command.add_flag("--fit", look.fit, "Show the whole scene, whatever the saved view's pan and zoom"),
           command.add_option("--plot", request.plot, "Save this plot instead of the view, also as OUT.csv")
               ->type_name("TITLE"),
           command.add_flag("--dataset", request.dataset, "Save the shown values instead of the view")
               ->excludes("--plot"),
       })
    option->needs(figure);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace fieldscope;
  using namespace fieldscope::ui;

  // Parsed before Qt starts, so that --help needs no display.
  LaunchOptions options;
  CLI::App command("Runs GPU solvers and shows their results live.", "fieldscope");
  command.set_version_flag("--version", version());
  CLI::Option* path = command.add_option("path", options.path, "A case file, a result folder or a data file");
  command.add_flag("--run", options.run, "Run the case at once")->needs(path);
  CLI::Option* figure = command.add_option("--figure", options.request.file, "Save the final view and exit");
  figure->type_name("OUT.png|tif|pdf|svg|mp4")->needs(path);
  add_figure_options(command, figure, options.request);
  command.add_option("--device", options.device, "Where to compute")->type_name("auto|cpu|cuda[:N]");
  try {
    command.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return static_cast<int>(command.exit(error) == 0 ? ExitCode::done : ExitCode::bad_input);
  }

  const Application application(argc, argv);
  return static_cast<int>(launch(options));
}

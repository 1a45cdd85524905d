#include <CLI/CLI.hpp>

#include "app/cli/commands.h"
#include "engine/run/version.h"

namespace fieldscope::cli {
namespace {

ExitCode parse_and_run(int argc, char** argv) {
  CLI::App app("Runs Fieldscope's solvers without a window.", "fieldscope-cli");
  app.set_version_flag("--version", version());
  app.require_subcommand(1);
  app.footer("Exit codes: 0 done, 1 the run failed, 2 bad input, 130 interrupted.");

  Arguments arguments;
  ExitCode code = ExitCode::done;
  const auto command = [&](const char* name, const char* help, ExitCode (*action)(const Arguments&)) {
    return app.add_subcommand(name, help)->callback([&, action] { code = action(arguments); });
  };
  const auto with_device = [&](CLI::App* subcommand) {
    subcommand->add_option("--device", arguments.device, "auto, cpu, cuda or cuda:N")
        ->type_name("DEVICE")
        ->capture_default_str();
    return subcommand;
  };
  const auto with_case = [&](CLI::App* subcommand) {
    subcommand->add_option("CASE", arguments.case_file, "A case file")->required();
    subcommand->add_option("--set", arguments.assignments, "Change a parameter, as in time.end=60")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    return subcommand;
  };

  CLI::App* running = with_device(with_case(command("run", "Run a case", run)));
  running->add_option("-o,--output", arguments.folder, "The result folder (default: NAME-results beside NAME.toml)")
      ->type_name("DIR");
  CLI::Option* resume =
      running->add_flag("--resume", arguments.resume, "Go on from the folder's checkpoint, if it has one");
  running->add_flag("--overwrite", arguments.overwrite, "Replace the folder's earlier results")->excludes(resume);

  with_case(command("check", "Read a case and its data, and report any problem", check));
  CLI::App* exporting = with_case(command("export", "Save a case's mesh without running it", export_product));
  exporting->add_option("FILE", arguments.name, "Its extension picks the format")->required();
  exporting->add_flag("--overwrite", arguments.overwrite, "Replace the file");
  command("examples", "List the built-in examples", list_examples);
  CLI::App* creating = command("new", "Write an example as DIR/case.toml", new_case);
  creating->add_option("EXAMPLE", arguments.name, "A name from 'examples'")->required();
  creating->add_option("DIR", arguments.folder, "The folder to write to")->required();
  command("devices", "List the devices that can run a case", list_devices);
  command("parameters", "Describe a solver's parameters", list_parameters)
      ->add_option("SOLVER", arguments.name, "Such as hydro")
      ->required();
  CLI::App* benchmarking = with_device(command("bench", "Run benchmarks", bench));
  benchmarking->add_option("NAME", arguments.names, "Benchmarks to run (default: all)");
  benchmarking->add_flag("--json", arguments.json, "Print JSON");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::done : ExitCode::bad_input;
  } catch (const Cancelled&) {
    return ExitCode::interrupted;
  } catch (const InputError& error) {
    report({Severity::error, error.what()});
    return ExitCode::bad_input;
  } catch (const std::exception& error) {
    report({Severity::error, error.what()});
    return ExitCode::failed;
  }
  return code;
}

}  // namespace
}  // namespace fieldscope::cli

int main(int argc, char** argv) { return static_cast<int>(fieldscope::cli::parse_and_run(argc, argv)); }

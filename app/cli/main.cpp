#include <CLI/CLI.hpp>

#include "app/cli/batch_commands.h"
#include "app/cli/commands.h"
#include "engine/base/memory.h"
#include "engine/run/version.h"

namespace fieldscope::cli {
namespace {

void add_batch_options(CLI::App& command, BatchArguments& own) {
  const auto repeatable = [&](const char* name, std::vector<std::string>& values, const char* type, const char* help) {
    return command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
  };
  repeatable("--sweep", own.sweeps, "KEY=VALUES", "A job for each value, as in time.end=10,20,50 or 10:50:5");
  command.add_option("--per-job", own.per_job, "Without a sweep, the pairs of a series or stack in each job")
      ->check(CLI::Range(1, 1'000'000));
  repeatable("--device", own.devices, "DEVICE", "Run a job at a time on each of these (default: all GPUs, else cpu)");
  CLI::Option* slurm = command.add_flag("--slurm", own.slurm, "Submit the jobs to Slurm as an array");
  command.add_option("--at-once", own.at_once, "The most tasks for Slurm to run at once")
      ->check(CLI::Range(1, 1000))
      ->needs(slurm);
  repeatable("--sbatch", own.sbatch_options, "OPTION", "For sbatch, as in --sbatch=--time=2:00:00")->needs(slurm);
}

ExitCode parse_and_run(int argc, char** argv) {
  CLI::App app("Runs Fieldscope's solvers without a window.", "fieldscope-cli");
  app.set_version_flag("--version", version());
  app.require_subcommand(1);
  app.footer("Exit codes: 0 done, 1 the run failed, 2 bad input, 130 interrupted.");

  Arguments arguments;
  ExitCode code = ExitCode::done;
  const auto command = [&](const char* name, const char* help,
                           const std::function<ExitCode(const Arguments&)>& action) {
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

  BatchArguments of_batch;
  CLI::App* batching = with_case(command("batch", "Run a sweep, a series or a stack as independent jobs",
                                         [&](const Arguments& all) { return batch(all, of_batch); }));
  batching->get_option("CASE")->description("A case file, or a batch's folder to go on with");
  batching->add_option("-o,--output", arguments.folder, "The batch's folder (default: NAME-batch beside NAME.toml)")
      ->type_name("DIR");
  add_batch_options(*batching, of_batch);
  const auto with_batch = [&](CLI::App* subcommand) {
    subcommand->add_option("DIR", arguments.folder, "A batch's folder")->required();
    return subcommand;
  };
  with_batch(command("status", "List a batch's jobs", batch_status));
  with_batch(command("cancel", "Stop a batch's tasks in Slurm", cancel_batch));
  with_device(with_batch(command("task", "", [&](const Arguments& all) { return slurm_task(all, of_batch); })))
      ->group("")
      ->add_option("TASK", of_batch.task)
      ->required();

  with_case(command("check", "Read a case and its data, and report any problem", check));
  CLI::App* exporting = with_case(command("export", "Save a case's mesh without running it", export_product));
  exporting->add_option("FILE", arguments.name, "Its extension picks the format")->required();
  exporting->add_flag("--overwrite", arguments.overwrite, "Replace the file");
  command("examples", "List the built-in examples", list_examples);
  CLI::App* creating = command("new", "Write an example as DIR/case.toml", new_case);
  creating->add_option("EXAMPLE", arguments.name, "A name from 'examples'")->required();
  creating->add_option("DIR", arguments.folder, "The folder to write to")->required();
  with_device(creating)->add_flag("--benchmark", arguments.benchmark, "Write a benchmark, at its size for the device");
  creating->get_option("--device")->needs("--benchmark");
  command("devices", "List the devices that can run a case", list_devices);
  command("parameters", "Describe a solver's parameters", list_parameters)
      ->add_option("SOLVER", arguments.name, "Such as hydro")
      ->required();
  CLI::App* benchmarking = with_device(command("bench", "Run benchmarks", bench));
  benchmarking->add_option("NAME", arguments.names, "Benchmarks to run (default: all)");
  benchmarking->add_flag("--compare", arguments.compare, "Compare devices, cores, streams and kernels instead");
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
    report({Severity::error, message_of(error)});
    return ExitCode::failed;
  }
  return code;
}

}  // namespace
}  // namespace fieldscope::cli

int main(int argc, char** argv) { return static_cast<int>(fieldscope::cli::parse_and_run(argc, argv)); }

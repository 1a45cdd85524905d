#include "app/cli/commands.h"

#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "engine/base/interrupts.h"
#include "engine/base/text.h"
#include "engine/case/named_files.h"
#include "engine/solvers.h"

namespace fieldscope::cli {
namespace {

/// Reports its notes. Only work that can be cancelled catches signals, so that it leaves nothing behind.
Preview preview_of(const Case& the_case) {
  const std::unique_ptr<Previewer> previewer = solver_for(the_case).previewer();
  previewer->on_stage = [catching = false](const std::string& /*stage*/) mutable {
    if (!std::exchange(catching, true)) catch_interrupts();
    if (interrupted()) throw Cancelled{};
  };
  Preview preview = previewer->preview(the_case, Device::cpu());
  if (interrupted()) throw Cancelled{};
  for (const LogEntry& note : preview.notes) report(note);
  return preview;
}

ExitCode refuse(const Case& the_case, const std::vector<Problem>& problems) {
  for (const Problem& problem : problems) report({Severity::error, the_case.explain(problem)});
  return ExitCode::bad_input;
}

}  // namespace

Case case_of(const Arguments& arguments) {
  Case the_case = load_case(arguments.case_file);
  for (const std::string& assignment : arguments.assignments) the_case.assign(assignment);
  return the_case;
}

void report(const LogEntry& entry) { std::cerr << entry.line() << '\n'; }

ExitCode export_product(const Arguments& arguments) {
  const Case the_case = case_of(arguments);
  const std::filesystem::path file = arguments.name;
  require_no_input(file, the_case);
  if (exists(file) && !arguments.overwrite)
    throw InputError(file.string() + " exists already; add --overwrite to replace it");
  if (!is_directory(absolute(file).parent_path())) throw InputError("there is no folder for " + file.string());
  const Preview preview = preview_of(the_case);
  if (!preview.product && !preview.problems.empty()) return refuse(the_case, preview.problems);
  if (!preview.product) throw InputError(the_case.schema().solver + " has nothing to export without a run");
  preview.product->write(file);
  std::cout << fmt::format("The {} is in {}\n", preview.product->name, file.string());
  return ExitCode::done;
}

ExitCode check(const Arguments& arguments) {
  const Case the_case = case_of(arguments);
  const Preview preview = preview_of(the_case);
  if (!preview.problems.empty()) return refuse(the_case, preview.problems);
  std::cout << fmt::format("{} can run, and needs about {} of device memory\n", arguments.case_file,
                           format_bytes(preview.device_bytes));
  return ExitCode::done;
}

ExitCode list_examples(const Arguments& /*arguments*/) {
  for (const SolverType* type : solver_types()) {
    for (const Example& example : type->examples())
      std::cout << fmt::format("{:<26} {}\n", example.name, example.description);
  }
  return ExitCode::done;
}

ExitCode new_case(const Arguments& arguments) {
  const Case created = arguments.benchmark
                           ? create_benchmark_case(arguments.name, arguments.folder, select_device(arguments.device))
                           : create_example(arguments.name, arguments.folder);
  std::cout << created.file().lexically_normal().string() << '\n';
  return ExitCode::done;
}

ExitCode list_devices(const Arguments& /*arguments*/) {
  for (const Device device : available_devices()) {
    std::cout << fmt::format("{:<8} {}, {}\n", device.id(), device.name(), format_bytes(device.total_memory()));
  }
  if (const std::string reason = why_no_cuda(); !reason.empty())
    report({Severity::note, "CUDA is not available: " + reason});
  return ExitCode::done;
}

ExitCode list_parameters(const Arguments& arguments) {
  std::cout << reference_page(solver_named(arguments.name).schema());
  return ExitCode::done;
}

}  // namespace fieldscope::cli

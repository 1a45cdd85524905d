#include "app/cli/commands.h"

#include <iostream>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/json.h"
#include "engine/solvers.h"

namespace fieldscope::cli {

Case case_of(const Arguments& arguments) {
  Case the_case = load_case(arguments.case_file);
  for (const std::string& assignment : arguments.assignments) the_case.assign(assignment);
  return the_case;
}

void report(const LogEntry& entry) {
  if (entry.severity != Severity::note) std::cerr << (entry.severity == Severity::error ? "error: " : "warning: ");
  std::cerr << entry.text << '\n';
}

ExitCode check(const Arguments& arguments) {
  const Case the_case = case_of(arguments);
  const Preview preview = solver_for(the_case).previewer()->preview(the_case, Device::cpu());
  for (const LogEntry& note : preview.notes) report(note);
  for (const Problem& problem : preview.problems) report({Severity::error, the_case.explain(problem)});
  if (!preview.problems.empty()) return ExitCode::bad_input;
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
  std::cout << create_example(arguments.name, arguments.folder).file().lexically_normal().string() << '\n';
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

ExitCode bench(const Arguments& arguments) {
  const Device device = select_device(arguments.device);
  std::vector<std::string> names = arguments.names;
  for (const SolverType* type : solver_types()) {
    for (const Benchmark& benchmark : type->benchmarks()) {
      if (arguments.names.empty()) names.push_back(benchmark.name);
    }
  }
  Value::List rows;
  for (const std::string& name : names) {
    const Measurement result = run_benchmark(name, device);
    rows.emplace_back(Value::Table{{"name", name},
                                   {"device", device.name()},
                                   {"value", result.value},
                                   {"unit", result.unit},
                                   {"note", result.note}});
    if (!arguments.json) {
      std::cout << fmt::format("{:<16} {:>9.3g} {:<13} {}; {}\n", name, result.value, result.unit, device.name(),
                               result.note)
                << std::flush;
    }
  }
  if (arguments.json) std::cout << to_json(rows);
  return ExitCode::done;
}

}  // namespace fieldscope::cli

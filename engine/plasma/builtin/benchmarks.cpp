#include "engine/plasma/builtin/benchmarks.h"

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/table.h"
#include "engine/plasma/solver_type.h"
#include "engine/run/job.h"

namespace fieldscope::plasma {
namespace {

constexpr double time_step = 5e-12;

struct Slab {
  int cells;
  int per_cell;
  bool has_gas;
};

/// A magnetised plasma between two grounded plates.
std::string case_text_of(Slab slab) {
  return fmt::format(R"(format = 1
solver = "plasma"
title = "A plasma between plates"
domain = {{ size = [{0}e-6, {0}e-6], cells = [{1}, {1}] }}
species = [{{ name = "electrons", density = 5e16, temperature = 10 }},
           {{ name = "ions", type = "ion", mass = 4.0026, density = 5e16, temperature = 0.026 }}]
particles.per_cell = {2}
field.magnetic_z = 0.01
time = {{ step = {3}, end = 1e-7 }}
{4}
)",
                     50 * slab.cells, slab.cells, slab.per_cell, time_step,
                     slab.has_gas ? R"(gases = [{ name = "He", data = "helium", density = 9.64e20 }])" : "");
}

struct Timing {
  double seconds = 0;
  double steps = 0;
  double pushes = 0;
  std::string note;
};

/// Times steps 101 to 300 of one run, and checks its result.
Timing time_once(const Case& the_case, Device device) {
  const ScratchFolder scratch;
  Log log;
  Job job(solver_type(), the_case, {scratch / "results", device}, log, [](const std::string&) {});
  const auto advance_to = [&](int step) {
    Progress progress = job.advance();
    while (progress.time < (step - 0.5) * time_step) progress = job.advance();
    return progress;
  };
  const Progress first = advance_to(100);
  const Stopwatch stopwatch;
  const Progress last = advance_to(300);
  Timing timing{stopwatch.seconds(), (last.time - first.time) / time_step, last.work - first.work};

  // The sheaths must hold the electrons, which a wrong field would let go or heat.
  const Table history(scratch / "results/history.csv");
  const auto column = [&](std::string_view name) { return history.numbers(history.find({name}).value_or(0)); };
  const std::vector electrons = column("particles_electrons");
  const std::vector energies = column("mean_energy_electrons");
  const double lost = 1 - electrons.back() / electrons.front();
  if (lost <= 0 || lost > 0.1 || std::abs(energies.back() / energies.front() - 1) > 0.15)
    throw RunError("the plasma has not held its electrons and their energy");
  timing.note = fmt::format(
      "{} particles; {:.2g}% of the electrons lost, and their mean energy from {:.4g} to {:.4g} eV",
      format_count(2 * static_cast<std::size_t>(electrons.front())), 100 * lost, energies.front(), energies.back());
  return timing;
}

Benchmark benchmark(std::string name, Slab on_gpu, Slab on_cpu, bool as_time) {
  const auto measure = [as_time](const Case& the_case, Device device) {
    std::vector<double> values;
    Timing timing;
    for (int run = 0; run < (device.is_cuda() ? 3 : 1); ++run) {
      timing = time_once(the_case, device);
      values.push_back(as_time ? 1e6 * timing.seconds / timing.steps : timing.pushes / timing.seconds);
    }
    return Measurement{median(values), as_time ? "µs a step" : "particle steps/s", timing.note};
  };
  return {std::move(name),
          [=](const std::filesystem::path& /*folder*/, Device device) {
            return case_text_of(device.is_cuda() ? on_gpu : on_cpu);
          },
          measure};
}

}  // namespace

std::vector<Benchmark> benchmarks() {
  return {benchmark("plasma", {512, 96, false}, {256, 96, false}, false),
          benchmark("plasma-mcc", {512, 96, true}, {256, 96, true}, false),
          benchmark("plasma-small", {128, 16, true}, {128, 16, true}, true)};
}

}  // namespace fieldscope::plasma

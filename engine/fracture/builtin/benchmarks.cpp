#include "engine/fracture/builtin/benchmarks.h"

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/fracture/solver_type.h"
#include "engine/io/files.h"
#include "engine/io/table.h"
#include "engine/run/job.h"

namespace fieldscope::fracture {
namespace {

/// A notched plate of glass whose long edges are pulled apart, in millimetres.
std::string notched_plate(Device device, const std::string& variant) {
  const Index3 size = device.is_cuda() ? Index3{500, 250, 22} : Index3{100, 50, 22};
  return fmt::format(R"(format = 1
solver = "fracture"
title = "A notched plate"
body.spacing = 0.001
solids = [{{ min = [0, 0, 0], max = [{0}e-3, {1}e-3, {2}e-3] }}]
cracks = [{{ line = [[0, {3}e-3], [{4}e-3, {3}e-3]] }}]
loads = [{{ name = "top", type = "traction", where = "y_max", y = 8e6 }},
         {{ name = "bottom", type = "traction", where = "y_min", y = -8e6 }}]
analysis.end = {5}e-6
output = {{ frames = 1, rows = 2, vtk = false }}
{6}
young_modulus = 72e9
density = 2440
fracture_energy = 135
)",
                     size.x, size.y, size.z, size.y / 2, size.x / 5, size.x * 2 / 5, variant);
}

/// The median rate over the slices of the run's second half, in which the crack runs.
Measurement measure(const Case& the_case, Device device) {
  const ScratchFolder scratch;
  Log log;
  Job job(solver_type(), the_case, {scratch / "results", device}, log, [](const std::string&) {});
  std::vector<double> rates;
  for (Progress progress = job.advance(); !progress.done;) {
    const Progress before = progress;
    const Stopwatch slice;
    progress = job.advance();
    if (before.fraction >= 0.5) rates.push_back((progress.work - before.work) / slice.seconds());
  }
  job.finish();

  const Table history(scratch / "results/history.csv");
  const std::vector broken = history.numbers(history.find({"broken_bonds"}).value_or(0));
  const Value figures = read_summary(scratch / "results")["results"];
  const double error = figures["energy_error"].number();
  if (broken.at(0) == broken.at(1) || broken.at(1) == broken.at(2)) throw RunError("the crack did not run");
  if (!(error < 0.01)) throw RunError(fmt::format("the energy is {:.2g}% off", 100 * error));
  const auto count = [](double number) { return format_count(static_cast<std::size_t>(number)); };
  return {median(rates), "bonds/s",
          fmt::format("{} particles, {} directed bonds, {} steps, {} bonds broken, energy balanced to {:.2g}%",
                      count(figures["particles"].number()), count(2 * figures["bonds"].number()),
                      count(figures["steps"].number()), count(broken.back() - broken.front()), 100 * error)};
}

Benchmark benchmark(std::string name, std::string variant) {
  return {std::move(name),
          [variant = std::move(variant)](const std::filesystem::path& /*folder*/, Device device) {
            return notched_plate(device, variant);
          },
          measure};
}

}  // namespace

std::vector<Benchmark> benchmarks() {
  return {benchmark("fracture-lattice", "[[materials]]"),
          benchmark("fracture-lattice-single", "analysis.precision = \"single\"\n[[materials]]"),
          benchmark("fracture-list", "body.jitter = 0.1\n[[materials]]"),
          benchmark("fracture-state", "[[materials]]\npoisson_ratio = 0.22")};
}

}  // namespace fieldscope::fracture

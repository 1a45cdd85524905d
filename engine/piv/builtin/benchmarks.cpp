#include "engine/piv/builtin/benchmarks.h"

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/compute/memory_hold.h"
#include "engine/io/table.h"
#include "engine/piv/builtin/laboratory.h"
#include "engine/piv/results/accuracy.h"
#include "engine/piv/solver_type.h"
#include "engine/run/run.h"

namespace fieldscope::piv {
namespace {

using std::filesystem::path;

constexpr std::string_view header = "format = 1\nsolver = \"piv\"\ntitle = \"Vortex ring\"\n";

std::string synthetic_case(std::string_view lines) {
  return fmt::format("{}source = \"synthetic\"\n{}", header, lines);
}

/// From the raw images on the device to validated vectors there.
Measurement time_one_pair(const Case& the_case, Device device, const std::function<bool(const Accuracy&)>& is_right) {
  const Settings settings = read_settings(the_case);
  const SyntheticRecording recording(settings.synthetic);
  Log log;
  const MemoryHold hold(device);
  const Executor exec(device);
  const Geometry geometry(settings, recording, recording.cameras,
                          voxels_for(settings, recording, calibrate_all(settings, recording, log)), device);
  const Cleaner cleaner(exec, settings, recording, [] {});
  Analyser analyser(exec, geometry.plan, geometry.projections);
  const Exposures<DeviceImage> raw = upload(exec, recording.read(0));
  std::vector<double> totals;
  std::vector<double> correlating;
  for (int run = 0; run < (device.is_cuda() ? 12 : 2); ++run) {
    const Stopwatch whole;
    analyser.begin(cleaner.clean(raw));
    while (analyser.stage() == Analyser::Stage::reconstructing) analyser.step();
    exec.synchronize();
    const Stopwatch second_stage;
    while (analyser.stage() != Analyser::Stage::done) analyser.step();
    exec.synchronize();
    if (run == 0) continue;
    correlating.push_back(1000 * second_stage.seconds());
    totals.push_back(1000 * whole.seconds());
  }
  const Accuracy accuracy = accuracy_of(analyser, geometry, recording, 0);
  if (!is_right(accuracy)) throw RunError("the result is not right: " + accuracy.in_words());
  const Extent3 voxels = geometry.voxels.extent;
  return {median(totals), "ms",
          fmt::format("{}x{}x{} voxels, {:.1f} ms correlating; {}", voxels.x, voxels.y, voxels.z, median(correlating),
                      accuracy.in_words())};
}

bool is_within(Point3 error, Point3 limit) { return error.x <= limit.x && error.y <= limit.y && error.z <= limit.z; }

Measurement time_dense_pair(const Case& the_case, Device device) {
  return time_one_pair(the_case, device, [](const Accuracy& found) {
    return found.quality >= 0.9 && is_within(found.error, {0.085, 0.085, 0.115}) &&
           is_within(found.error_in_motion, {0.13, 0.13, 0.18});
  });
}

Measurement time_sparse_pair(const Case& the_case, Device device) {
  return time_one_pair(the_case, device,
                       [](const Accuracy& found) { return found.quality >= 0.83 && found.share_off < 0.01; });
}

/// A whole run, with its calibration and its statistics.
Measurement time_series(const Case& the_case, Device device) {
  const path folder = default_result_folder(the_case);
  const RunStatus status = Run(solver_type(), the_case, {folder, device}).wait();
  if (status.state != RunState::finished) throw RunError(status.failure.message);
  const Table mean(folder / "statistics.csv");
  const std::array columns{mean.numbers(0), mean.numbers(1), mean.numbers(2),
                           mean.numbers(3), mean.numbers(4), mean.numbers(5)};
  const SyntheticRecording truth({});
  std::vector<double> errors(mean.rows());
  for (std::size_t i = 0; i < errors.size(); ++i) {
    const auto three_from = [&](std::size_t first) {
      return Point3{columns.at(first)[i], columns.at(first + 1)[i], columns.at(first + 2)[i]};
    };
    errors[i] = length(three_from(3) - truth.flow(three_from(0))) / SyntheticRecording::voxel;
  }
  const double error = quantile(errors, 0.9);
  if (!(error < 0.1)) throw RunError(fmt::format("the mean is off by {:.2g} voxels", error));
  return {status.progress.work / status.seconds_elapsed, "fields/s",
          fmt::format("{} pairs; 90% of their mean is within {:.2g} voxels", status.progress.work, error)};
}

}  // namespace

std::vector<Benchmark> benchmarks() {
  return {{"piv-a", [](const path& /*folder*/, Device /*device*/) { return synthetic_case(""); }, time_dense_pair},
          {"piv-b",
           [](const path& /*folder*/, Device device) {
             return synthetic_case(
                 fmt::format("synthetic.voxels = [550, {}, 550]\ncorrelation = {{ window = 32, overlap = 0.5 }}\n",
                             device.is_cuda() ? 1100 : 320));
           },
           time_sparse_pair},
          {"piv-series",
           [](const path& folder, Device device) {
             return std::string(header) +
                    write_laboratory(SyntheticRecording({.pairs = device.is_cuda() ? 200 : 4}), folder);
           },
           time_series}};
}

}  // namespace fieldscope::piv

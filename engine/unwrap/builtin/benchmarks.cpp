#include "engine/unwrap/builtin/benchmarks.h"

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/compute/memory_hold.h"
#include "engine/unwrap/builtin/scenes.h"
#include "engine/unwrap/input/reading.h"
#include "engine/unwrap/method/unwrapper.h"

namespace fieldscope::unwrap {
namespace {

using std::filesystem::path;

constexpr double least_share_right = 0.985;

std::string write_scene(const path& folder, int side) {
  Truth truth = subsidence({side, side}, 7);
  Interferogram observed = observe(truth, 5, 7);
  write_interferogram(folder / "interferogram.tif", folder / "coherence.tif", observed);
  write_geotiff(folder / "true_phase.tif", {{side, side}, false}, truth.phase);
  write_geotiff(folder / "true_coherence.tif", {{side, side}, false}, truth.coherence);
  return "format = 1\nsolver = \"unwrap\"\ntitle = \"Subsidence\"\ninput = { interferogram = \"interferogram.tif\", "
         "coherence = \"coherence.tif\" }\n";
}

/// From the interferogram and its coherence in host memory to the phase and its components there.
Measurement measure(const Case& the_case, Device device) {
  const Settings settings = read_settings(the_case);
  const Stack stack = survey(settings.input);
  Log log;
  const Interferogram input = read_pair(stack, stack.pairs.front(), settings.input, log);
  const MemoryHold hold(device);
  const Executor exec(device);
  HostArray<float> phase;
  std::vector<double> seconds;
  for (int run = 0; run < 6; ++run) {
    phase = {};
    const Stopwatch whole;
    Unwrapper unwrapper(exec, input, settings.method);
    while (unwrapper.stage() != Stage::done) unwrapper.step();
    phase = download(*unwrapper.solution().phase);
    const HostArray<float> components = download(*unwrapper.solution().components);
    if (run > 0) seconds.push_back(whole.seconds());
  }

  const auto read = [&](const char* name) {
    const Source source{RasterFile(the_case.locate(name))};
    return source.read_real(source.raster.whole());
  };
  const double right = share_right({input.extent, read("true_phase.tif"), read("true_coherence.tif")}, phase);
  if (right < least_share_right) throw RunError(fmt::format("only {:.2f}% of the pixels are right", 100 * right));
  return {median(seconds), "s",
          fmt::format("{0} by {0} pixels, {1:.2f}% right, {2:.0f} bytes a pixel", format_count(input.extent.rows),
                      100 * right, static_cast<double>(exec.peak_bytes()) / static_cast<double>(input.extent.size()))};
}

}  // namespace

std::vector<Benchmark> benchmarks() {
  return {{"unwrap",
           [](const path& folder, Device device) { return write_scene(folder, device.is_cuda() ? 10'000 : 3000); },
           measure},
          {"unwrap-4mpx", [](const path& folder, Device /*device*/) { return write_scene(folder, 2048); }, measure}};
}

}  // namespace fieldscope::unwrap

#include "tests/support/interferograms.h"

#include <algorithm>
#include <map>

#include "engine/solvers.h"

namespace fieldscope::test {

using namespace unwrap;

Truth truth_of(Extent extent, const PhaseAt& phase) {
  Truth truth{extent, {}, HostArray<float>(extent.size(), 1)};
  for (Index i = 0; i < extent.size(); ++i)
    truth.phase.push_back(static_cast<float>(phase(extent.pixel(i).row, extent.pixel(i).column)));
  return truth;
}

Interferogram without_noise(const Truth& truth) {
  Interferogram input{truth.extent};
  for (const float phase : truth.phase) input.phase.push_back(std::remainder(phase, cycle));
  return input;
}

Unwrapped unwrap_on(Device device, const Interferogram& input, const MethodOptions& options, bool ring_by_ring) {
  Unwrapper unwrapper(Executor(device), input, options, ring_by_ring);
  while (unwrapper.stage() != Stage::done) unwrapper.step();
  return {download(*unwrapper.solution().phase), download(*unwrapper.solution().components),
          download(*unwrapper.signal().coherence), figures_of(unwrapper)};
}

double share_on_cycle_of_group(std::span<const float> truth, std::span<const float> phase,
                               std::span<const float> groups) {
  std::map<float, std::map<float, double>> counts;
  double pixels = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    if (std::isnan(groups[i])) continue;
    ++counts[groups[i]][std::rint((phase[i] - truth[i]) / cycle)];
    ++pixels;
  }
  double agreeing = 0;
  for (const auto& [group, by_cycle] : counts)
    agreeing += std::ranges::max_element(by_cycle, {}, [](const auto& count) { return count.second; })->second;
  return agreeing / pixels;
}

HostArray<float> values_of(const std::filesystem::path& raster) {
  const unwrap::Source source{RasterFile(raster)};
  return source.read_real(source.raster.whole());
}

Case unwrap_case(const ScratchFolder& folder, std::string_view lines) {
  write_file(folder / "case.toml", "format = 1\nsolver = \"unwrap\"\n" + std::string(lines));
  return load_case(folder / "case.toml");
}

}  // namespace fieldscope::test

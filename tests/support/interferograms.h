#pragma once

#include <functional>

#include "engine/io/files.h"
#include "engine/unwrap/builtin/scenes.h"
#include "engine/unwrap/results/figures.h"

namespace fieldscope::test {

using PhaseAt = std::function<double(int row, int column)>;

/// A coherence of 1 everywhere.
unwrap::Truth truth_of(unwrap::Extent extent, const PhaseAt& phase);
/// The true phase, wrapped, without noise or coherence.
unwrap::Interferogram without_noise(const unwrap::Truth& truth);

struct Unwrapped {
  HostArray<float> phase;
  HostArray<float> components;
  HostArray<float> coherence;
  unwrap::Figures figures;
};

Unwrapped unwrap_on(Device device, const unwrap::Interferogram& input, const unwrap::MethodOptions& options = {},
                    bool ring_by_ring = false);

/// The share of the pixels with a group that lie on the commonest cycle of their group.
double share_on_cycle_of_group(std::span<const float> truth, std::span<const float> phase,
                               std::span<const float> groups);

/// The first band.
HostArray<float> values_of(const std::filesystem::path& raster);

/// Writes an unwrap case with these lines into a folder, and loads it.
Case unwrap_case(const ScratchFolder& folder, std::string_view lines);

}  // namespace fieldscope::test

#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "engine/base/host_array.h"
#include "engine/unwrap/input/dates.h"
#include "engine/unwrap/method/pixels.h"

namespace fieldscope::unwrap {

/// Three pairs that join three dates. With their signs, their phases add up to a constant unless a cycle is wrong.
struct Triplet {
  std::array<std::size_t, 3> pairs;
  std::array<int, 3> signs;
};

std::vector<Triplet> triplets_of(std::span<const std::optional<Dates>> pairs);

struct UnwrappedPair {
  HostArray<float> phase;
  HostArray<float> components;  ///< NaN for none
};

/// How well a triplet closes.
struct Closure {
  /// Pixels that have the same three components, and miss closure by the same cycles.
  struct Patch {
    std::array<int, 3> components;
    int cycles;

    auto operator<=>(const Patch&) const = default;
  };

  Triplet triplet;
  std::map<Patch, Index> labelled;  ///< the pixels that are in a component in all three pairs
  Index pixels() const;
  Index missed_pixels() const;
};

/// Cycles count from the triplet's commonest sum. Adds 1 to `misses` at each pixel that misses it.
Closure measure_closure(const Triplet& triplet, std::span<const UnwrappedPair, 3> pairs, std::span<float> misses);

struct Correction {
  std::size_t pair;
  int component;
  int cycles;
};

/// The shifts that close most of a component's pixels, in two or more triplets. One triplet cannot tell which of its
/// pairs is wrong. Shifts that were `made` after the closures were measured are left out.
std::vector<Correction> find_corrections(std::vector<Closure> closures, std::span<const Correction> made = {});

/// Shifts components of one pair, with the pixels of no component that lie nearest to them.
void apply_corrections(std::span<const Correction> corrections, Extent extent, UnwrappedPair& pair);

}  // namespace fieldscope::unwrap

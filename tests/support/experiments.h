#pragma once

#include "engine/io/files.h"
#include "engine/piv/results/accuracy.h"
#include "engine/run/run.h"

namespace fieldscope::test {

struct Analysed {
  Lattice lattice;
  std::vector<piv::Node> nodes;
  piv::Accuracy accuracy;
  std::size_t peak_bytes;
};

/// The first pair of a synthetic experiment, by the cameras that took it.
Analysed analyse(Device device, const piv::SyntheticRecording& experiment, const piv::Settings& settings = {});

/// Writes a PIV case with these lines into a folder, and loads it.
Case piv_case(const ScratchFolder& folder, std::string_view lines);

/// Writes the images of a steady shear flow, with other particles in each pair, and their case.
Case shear_flow(const ScratchFolder& folder, int pairs);

/// The largest distance between two cameras' pixels throughout a box.
double largest_difference(const piv::Camera& a, const piv::Camera& b, const Box3& box);

}  // namespace fieldscope::test

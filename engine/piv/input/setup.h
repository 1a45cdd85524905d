#pragma once

#include <memory>

#include "engine/piv/input/calibrations.h"
#include "engine/piv/input/cleaner.h"
#include "engine/piv/input/synthetic.h"
#include "engine/piv/method/analyser.h"

/// The steps from a case to something that can be analysed. Each throws an InputError for what the user can mend.
namespace fieldscope::piv {

std::unique_ptr<Recording> open_recording(const Settings& settings);
/// Null unless the recording is synthetic.
const SyntheticRecording* truth_of(const Recording& recording);

std::vector<Calibration> calibrate_all(const Settings& settings, const Recording& recording, Log& log);
std::vector<Camera> cameras_of(std::span<const Calibration> calibrations);

Lattice voxels_for(const Settings& settings, const Recording& recording, std::span<const Calibration> calibrations);

struct Geometry {
  Geometry(const Settings& settings, const Recording& recording, std::span<const Camera> cameras,
           const Lattice& lattice, Device device);

  Lattice voxels;
  std::vector<Projection> projections;
  AnalysisPlan plan;

  /// Where the vectors of the last pass stand.
  Lattice nodes() const;
};

void note_pairing(const Settings& settings, const Recording& recording, std::size_t pair, Log& log);
/// Notes the sizes and the seeding, and refuses images without particles.
void check_analysis(const Settings& settings, const Geometry& geometry, const Cleaner& cleaner, Log& log);

}  // namespace fieldscope::piv

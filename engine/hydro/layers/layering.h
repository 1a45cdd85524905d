#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/series.h"

namespace fieldscope::hydro {

enum class VerticalMixing : std::int32_t { constant, parabolic, k_epsilon };

/// Something that the water carries.
struct Tracer {
  enum class Role { passive, salinity, temperature };

  std::string key;  ///< names it in files
  std::string name;
  std::string unit;
  Role role = Role::passive;
  std::vector<Series> profiles;          ///< at the start, against the depth below the surface
  std::vector<std::int32_t> profile_of;  ///< each cell's
  /// For each boundary, what comes in over time. Without one, that is what stood by the boundary at the start.
  std::vector<Series> inflows;

  /// `height` is a share of the depth, from the bed up.
  double initial(std::size_t cell, double height, double depth) const {
    return value_at(profiles[profile_of[cell]], (1 - height) * depth);
  }
};

/// What makes a model three-dimensional.
struct Layering {
  std::vector<double> shares;  ///< of the depth, from the bed up; none in two dimensions
  VerticalMixing mixing = VerticalMixing::k_epsilon;
  double viscosity = 1e-6;    ///< vertical, m²/s: all of it if the mixing is constant, else added to the turbulence's
  double diffusivity = 1e-7;  ///< likewise
  double horizontal_diffusivity = 0;
  int most_steps = 20;  ///< of the surface, under one of the layers
  std::vector<Tracer> tracers;

  int count() const { return static_cast<int>(shares.size()); }
  /// Its index, or -1.
  int tracer_for(Tracer::Role role) const {
    for (std::size_t index = 0; index < tracers.size(); ++index) {
      if (tracers[index].role == role) return static_cast<int>(index);
    }
    return -1;
  }
};

}  // namespace fieldscope::hydro

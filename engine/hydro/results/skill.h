#pragma once

#include <cstddef>
#include <span>

namespace fieldscope::hydro {

/// How well a model matches observations. A score is NaN where it is not defined.
struct Skill {
  std::size_t count = 0;
  double bias = 0;  ///< the mean of model less observed
  double rms_error = 0;
  double correlation = 0;  ///< Pearson's
  double willmott = 0;     ///< 1 - Σ(m - o)² / Σ(|m - ō| + |o - ō|)²
};

Skill skill_of(std::span<const double> modelled, std::span<const double> observed);

}  // namespace fieldscope::hydro

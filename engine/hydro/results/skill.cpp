#include "engine/hydro/results/skill.h"

#include <cmath>
#include <numeric>

namespace fieldscope::hydro {

Skill skill_of(std::span<const double> modelled, std::span<const double> observed) {
  const auto count = static_cast<double>(observed.size());
  const double modelled_mean = std::accumulate(modelled.begin(), modelled.end(), 0.0) / count;
  const double observed_mean = std::accumulate(observed.begin(), observed.end(), 0.0) / count;
  double errors = 0;
  double potential_errors = 0;
  double covariance = 0;
  double modelled_variance = 0;
  double observed_variance = 0;
  for (std::size_t i = 0; i < observed.size(); ++i) {
    const double m = modelled[i] - modelled_mean;
    const double o = observed[i] - observed_mean;
    errors += std::pow(modelled[i] - observed[i], 2);
    potential_errors += std::pow(std::abs(modelled[i] - observed_mean) + std::abs(o), 2);
    covariance += m * o;
    modelled_variance += m * m;
    observed_variance += o * o;
  }
  return {observed.size(), modelled_mean - observed_mean, std::sqrt(errors / count),
          covariance / std::sqrt(modelled_variance * observed_variance), 1 - errors / potential_errors};
}

}  // namespace fieldscope::hydro

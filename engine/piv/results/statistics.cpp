#include "engine/piv/results/statistics.h"

#include <algorithm>

#include "engine/base/parallel.h"

namespace fieldscope::piv {
namespace {

constexpr std::array<std::array<int, 2>, 6> stress_axes{{{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}}};
constexpr double no_estimate = std::numeric_limits<double>::quiet_NaN();

}  // namespace

void Statistics::add(std::span<const Node> nodes, double scale) {
  parallel_for(nodes.size(), [&](std::size_t i) {
    if (nodes[i].flag != Flag::valid) return;
    Sums& sums = sums_[i];
    const Point3 velocity = nodes[i].shift.as<double>() * scale;
    const Point3 from_old_mean = velocity - sums.mean;
    sums.mean = sums.mean + from_old_mean * (1 / ++sums.count);
    for (std::size_t k = 0; k < stress_axes.size(); ++k)
      sums.products[k] += from_old_mean[stress_axes[k][0]] * (velocity - sums.mean)[stress_axes[k][1]];
  });
}

LatticeData Statistics::result() const {
  std::vector<Float3> mean;
  std::ranges::transform(sums_, std::back_inserter(mean),
                         [](const Sums& sums) { return (sums.mean * (sums.count > 0 ? 1 : no_estimate)).as<float>(); });
  LatticeData data = with_derivatives(lattice_, mean);
  const auto add_array = [&](const std::string& name, const auto& value_of) {
    NodeArray& array = data.arrays.emplace_back(name, std::vector{name});
    for (const Sums& sums : sums_) array.values.push_back(static_cast<float>(value_of(sums)));
  };
  for (std::size_t k = 0; k < stress_axes.size(); ++k)
    add_array({"uvw"[stress_axes[k][0]], "uvw"[stress_axes[k][1]]},
              [k](const Sums& sums) { return sums.count > 1 ? sums.products[k] / (sums.count - 1) : no_estimate; });
  add_array("samples", [](const Sums& sums) { return sums.count; });
  return data;
}

}  // namespace fieldscope::piv

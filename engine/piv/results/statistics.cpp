#include "engine/piv/results/statistics.h"

#include <algorithm>

#include "engine/base/parallel.h"

namespace fieldscope::piv {
namespace {

constexpr std::array<std::array<int, 2>, 6> stress_axes{{{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}}};
constexpr double no_estimate = std::numeric_limits<double>::quiet_NaN();
constexpr double quanta_a_voxel = 1 << 24;

}  // namespace

void Statistics::Sums::operator+=(const Sums& other) {
  count += other.count;
  std::ranges::transform(shift, other.shift, shift.begin(), std::plus<>{});
  std::ranges::transform(products, other.products, products.begin(), std::plus<>{});
}

void Statistics::add(std::span<const Node> nodes) {
  parallel_for(nodes.size(), [&](std::size_t i) {
    if (nodes[i].flag != Flag::valid) return;
    Sums one{.count = 1};
    for (int axis = 0; axis < 3; ++axis) one.shift[axis] = std::llrint(nodes[i].shift[axis] * quanta_a_voxel);
    for (std::size_t k = 0; const auto [a, b] : stress_axes)
      one.products[k++] = __int128_t{one.shift[a]} * one.shift[b];
    sums_[i] += one;
  });
}

void Statistics::add_saved(const Archive& checkpoint) {
  for (std::size_t i = 0; const Sums& saved : checkpoint.get<Sums>("statistics", sums_.size())) sums_[i++] += saved;
}

LatticeData Statistics::result(double scale) const {
  const double quantum = scale / quanta_a_voxel;
  std::vector<Float3> mean(sums_.size());
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    const double factor = sums_[i].count > 0 ? quantum / static_cast<double>(sums_[i].count) : no_estimate;
    for (int axis = 0; axis < 3; ++axis)
      mean[i][axis] = static_cast<float>(static_cast<double>(sums_[i].shift[axis]) * factor);
  }
  LatticeData data = with_derivatives(lattice_, mean);
  const auto add_array = [&](const std::string& name, const auto& value_of) {
    NodeArray& array = data.arrays.emplace_back(name, std::vector{name});
    for (const Sums& sums : sums_) array.values.push_back(static_cast<float>(value_of(sums)));
  };
  // The covariance of a and b is (n Σab - Σa Σb) / (n (n - 1)).
  for (std::size_t k = 0; k < stress_axes.size(); ++k) {
    const int a = stress_axes[k][0];
    const int b = stress_axes[k][1];
    add_array({"uvw"[a], "uvw"[b]}, [&](const Sums& sums) {
      if (sums.count < 2) return no_estimate;
      const __int128_t spread = sums.count * sums.products[k] - __int128_t{sums.shift[a]} * sums.shift[b];
      return static_cast<double>(spread) * quantum * quantum / static_cast<double>(sums.count * (sums.count - 1));
    });
  }
  add_array("samples", [](const Sums& sums) { return sums.count; });
  return data;
}

}  // namespace fieldscope::piv

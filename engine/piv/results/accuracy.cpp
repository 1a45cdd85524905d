#include "engine/piv/results/accuracy.h"

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/statistics.h"

namespace fieldscope::piv {
namespace {

struct Products {
  double both = 0;
  double truth = 0;
  double found = 0;
};

/// One plane of voxels across y. The particles are in voxels, and sorted by y.
Products compare_plane(const SlabView& slab, int y, std::span<const SyntheticRecording::Particle> particles,
                       double sigma) {
  const int reach = static_cast<int>(std::ceil(4 * sigma));
  Image truth({slab.extent.x, slab.extent.z});
  const auto first =
      std::ranges::lower_bound(particles, y - reach, {}, [](const auto& particle) { return particle.place.y; });
  for (auto particle = first; particle != particles.end() && particle->place.y <= y + reach; ++particle) {
    const Index3 near = particle->place.as<int>();
    for (int z = near.z - reach; z <= near.z + reach; ++z) {
      for (int x = near.x - reach; x <= near.x + reach; ++x) {
        const Point3 offset = Index3{x, y, z}.as<double>() - particle->place;
        if (truth.contains(x, z))
          truth(x, z) +=
              static_cast<float>(particle->brightness * std::exp(-dot(offset, offset) / (2 * sigma * sigma)));
      }
    }
  }
  Products sums;
  for (int z = 0; z < truth.rows; ++z) {
    const int* const line = slab.sums + slab.extent.index(slab.inward({0, y, z}));
    for (int x = 0; x < truth.columns; ++x) {
      const double real = truth(x, z);
      if (real != 0 || line[x] != 0)
        sums = {sums.both + real * line[x], sums.truth + real * real, sums.found + 1.0 * line[x] * line[x]};
    }
  }
  return sums;
}

double quality_of(const SparseVolume& volume, const Lattice& voxels, const SyntheticRecording& truth,
                  std::size_t pair) {
  std::vector<SyntheticRecording::Particle> particles = truth.particles(pair, 0);
  for (auto& particle : particles) particle.place = (particle.place - voxels.first) * (1 / voxels.spacing.x);
  std::ranges::sort(particles, {}, [](const auto& particle) { return particle.place.y; });
  const double sigma = truth.settings.particle_sigma * SyntheticRecording::voxel / voxels.spacing.x;
  DenseSlab dense(volume, 1, 1 << LitVoxel::brightest_octave);
  std::vector<Products> planes(voxels.extent.y);
  for (int first = 0; first < voxels.extent.y; first += brick_side) {
    SlabView slab = dense.cover({first, first + brick_side});
    HostArray<int> sums(slab.extent.size());
    copy_to_host(volume.executor(), sums.data(), slab.sums, sums.size() * sizeof(int));
    slab.sums = sums.data();
    parallel_for(
        slab.extent.y, [&](int row) { planes[first + row] = compare_plane(slab, first + row, particles, sigma); }, 1);
  }
  Products all;
  for (const Products& plane : planes) all = {all.both + plane.both, all.truth + plane.truth, all.found + plane.found};
  return all.both / std::sqrt(all.truth * all.found + tiny<double>);
}

Point3 ninth_decile(const std::vector<Point3>& errors) {
  Point3 decile;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double> sizes;
    std::ranges::transform(errors, std::back_inserter(sizes), [&](Point3 error) { return std::abs(error[axis]); });
    decile[axis] = quantile(sizes, 0.9);
  }
  return decile;
}

}  // namespace

Accuracy accuracy_of(const Analyser& analyser, const Geometry& geometry, const SyntheticRecording& truth,
                     std::size_t pair) {
  const Lattice lattice = geometry.nodes();
  std::vector<Point3> errors;
  std::vector<Point3> in_motion;
  double off = 0;
  for (Index i = 0; const Node& node : analyser.field()->nodes.download()) {
    const Point3 shift =
        truth.flow(lattice.at(lattice.extent.place(i++).as<double>())) * (1 / geometry.voxels.spacing.x);
    errors.push_back(node.flag == Flag::missing ? Point3{1, 1, 1} * std::numeric_limits<float>::max()
                                                : node.shift.as<double>() - shift);
    if (length(shift) > 1) in_motion.push_back(errors.back());
    off += length(errors.back()) > 1 ? 1 : 0;
  }
  return {quality_of(*analyser.volume(), geometry.voxels, truth, pair), ninth_decile(errors), ninth_decile(in_motion),
          off / static_cast<double>(errors.size())};
}

std::string Accuracy::in_words() const {
  const auto three = [](Point3 p) {
    return p.x >= std::numeric_limits<float>::max() ? "no number of"
                                                    : fmt::format("{:.2g}/{:.2g}/{:.2g}", p.x, p.y, p.z);
  };
  return fmt::format(
      "Q is {:.3f}; 90% of errors are within {} voxels, or {} where the shift exceeds one; {:.2f}% are off by one",
      quality, three(error), three(error_in_motion), 100 * share_off);
}

Value Accuracy::figures() const {
  const auto list = [](Point3 p) { return Value::List{p.x, p.y, p.z}; };
  return Value::Table{{"quality", quality},
                      {"error_90", list(error)},
                      {"error_90_in_motion", list(error_in_motion)},
                      {"share_off_by_a_voxel", share_off}};
}

}  // namespace fieldscope::piv

#include "engine/compute/launch.h"
#include "engine/piv/method/dense_slab.h"
#include "engine/piv/method/overview.h"

namespace fieldscope::piv {
namespace {

struct CopyCells {
  SlabView slab;
  float* cells;

  FS_HOST_DEVICE void operator()(Index i) const {
    cells[i] = static_cast<float>(slab.sums[i]) * slab.brightness_per_count();
  }
};

struct SumPlanes {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 8;
  using Scratch = std::array<int, brick_side>;

  BandView band;
  Word* sums;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& planes) const {
    const Segment segment = band.segments[tile];
    Team::for_each(brick_side, [&](int z) { planes[z] = 0; });
    Team::sync();
    Team::for_each_in_turn(segment.count, [&](int i) {
      const LitVoxel voxel = band.voxels[segment.first + i];
      Team::add(planes[voxel.place().z], static_cast<int>(voxel.brightness() * SlabView::counts_per_brightness));
    });
    Team::sync();
    Team::for_each_in_turn(brick_side, [&](int z) {
      if (planes[z] != 0) atomic_add(sums[band.corner(tile).z + z], planes[z]);
    });
  }
};

}  // namespace

int overview_bin(Extent3 voxels) {
  constexpr Index most_cells = 5'000'000;
  int bin = 1;
  while (voxels.in_cubes(bin).size() > most_cells) ++bin;
  return bin;
}

Buffer<float> overview(const SparseVolume& volume) {
  DenseSlab dense(volume, overview_bin(volume.bricks().voxels));
  const SlabView slab = dense.cover(volume.all_rows());
  auto cells = Buffer<float>::unset(volume.executor(), slab.extent.size());
  volume.executor().for_each("piv.overview", slab.extent.size(), CopyCells{slab, cells.data()});
  return cells;
}

std::vector<double> depth_profile(const SparseVolume& volume) {
  const Extent3 voxels = volume.bricks().voxels;
  Buffer<Word> sums(volume.executor(), voxels.z);
  volume.read(volume.all_rows(), [&](const BandView& band) {
    volume.executor().for_each_tile("piv.profile", band.tiles, SumPlanes{band, sums.data()});
  });
  std::vector<double> means;
  for (const Word sum : sums.download())
    means.push_back(static_cast<double>(sum) / SlabView::counts_per_brightness / voxels.x / voxels.y);
  return means;
}

}  // namespace fieldscope::piv

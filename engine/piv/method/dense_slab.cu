#include "engine/compute/launch.h"
#include "engine/piv/method/dense_slab.h"

namespace fieldscope::piv {
namespace {

struct SpreadVoxels {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 8;
  struct Scratch {};

  BandView band;
  SlabView slab;
  float cap;
  int* sums;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& /*unused*/) const {
    const Segment segment = band.segments[tile];
    const Index3 corner = band.corner(tile);
    Team::for_each_in_turn(segment.count, [&](int i) {
      const LitVoxel voxel = band.voxels[segment.first + i];
      const Index3 place = corner + voxel.place();
      const Index3 cell = slab.inward({place.x / slab.bin, place.y / slab.bin, place.z / slab.bin});
      if (slab.extent.contains(cell))
        atomic_add(sums[slab.extent.index(cell)],
                   static_cast<int>(smaller(voxel.brightness(), cap) * SlabView::counts_per_brightness));
    });
  }
};

}  // namespace

SlabView DenseSlab::cover(Rows rows) {
  Extent3 extent = volume_.bricks().voxels.in_cubes(bin_);
  rows = {std::max(rows.first, 0) / bin_, std::min((rows.end + bin_ - 1) / bin_, extent.y)};
  const bool is_held = held_ && held_->first <= rows.first && held_->end >= rows.end;
  if (is_held) rows = *held_;
  extent.y = rows.end - rows.first;
  if (is_held) return {extent, rows.first, bin_, sums_.data()};

  release();
  const Executor& exec = volume_.executor();
  sums_ = Buffer<int>(exec, extent.size());
  held_ = rows;
  const SlabView slab{extent, rows.first, bin_, sums_.data()};
  volume_.read({rows.first * bin_, rows.end * bin_}, [&](const BandView& band) {
    exec.for_each_tile("piv.spread", band.tiles, SpreadVoxels{band, slab, cap_, sums_.data()});
  });
  return slab;
}

void DenseSlab::release() {
  sums_ = Buffer<int>(volume_.executor(), 0);
  held_.reset();
}

}  // namespace fieldscope::piv

#include <vector>

#include "engine/compute/launch.h"
#include "engine/unwrap/method/growth.h"
#include "engine/unwrap/method/growth_kernel.h"

namespace fieldscope::unwrap {
namespace {

struct PackRegions {
  const TileTotals* totals;
  const int* first_region;
  const Region* by_tile;
  Region* packed;

  FS_HOST_DEVICE void operator()(Index tile) const {
    for (int i = 0; i < totals[tile].regions; ++i) packed[first_region[tile] + i] = by_tile[tile * most_regions + i];
  }
};

}  // namespace

Growth grow_regions(const Signal& signal, const Buffer<Guide>& guide, int most_rings) {
  const std::array stages{GrowthStage{tuning::first_quality, tuning::first_deviation, 2 * closest_seeds, false},
                          GrowthStage{tuning::second_quality, tuning::second_deviation, 2 * closest_seeds, true},
                          GrowthStage{tuning::third_quality, tuning::last_deviation, closest_seeds, false},
                          GrowthStage{tuning::fourth_quality, tuning::last_deviation, closest_seeds, false}};
  const Executor& exec = guide.executor();
  const Index tiles = signal.extent.tiles();
  auto pixels = Buffer<Grown>::unset(exec, guide.size());
  auto by_tile = Buffer<Region>::unset(exec, tiles * most_regions);
  auto totals = Buffer<TileTotals>::unset(exec, tiles);
  exec.for_each_tile("unwrap.grow", tiles,
                     GrowTile{signal.extent, guide.data(), signal.phase->data(), signal.faults.data(), stages,
                              most_rings, pixels.data(), by_tile.data(), totals.data()});

  std::vector<int> first_region;
  int regions = 0;
  Index grown_pixels = 0;
  bool complete = true;
  for (const TileTotals& tile : totals.download()) {
    first_region.push_back(regions);
    regions += tile.regions;
    grown_pixels += tile.grown_pixels;
    complete = complete && !tile.cut_short;
  }
  Growth growth{std::move(pixels), Buffer<int>(exec, first_region), Buffer<Region>::unset(exec, regions), grown_pixels,
                complete};
  exec.for_each("unwrap.pack", tiles,
                PackRegions{totals.data(), growth.first_region.data(), by_tile.data(), growth.regions.data()});
  return growth;
}

}  // namespace fieldscope::unwrap

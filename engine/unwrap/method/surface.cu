#include "engine/compute/launch.h"
#include "engine/unwrap/method/surface.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

constexpr int finest_side = 4;

struct FitSquares {
  RegionMap map;
  int least_size;
  int side;
  Plane* planes;

  FS_HOST_DEVICE void operator()(Index square) const {
    Plane plane =
        fit_plane(map, map.extent.corner_of_square(square, finest_side), finest_side, [&](Index i, int region) {
          const bool counts = map.group_sizes[map.links[region].root] >= least_size && map.fault_side(i) * side >= 0;
          return counts ? smaller(map.guide[i].quality.value() / tuning::plane_quality, 1.0F) : 0;
        });
    plane.weight = smaller(plane.weight * tuning::plane_gain / (finest_side * finest_side), 1.0F);
    planes[square] = plane;
  }
};

struct AverageUp {
  PlaneGrid fine;
  PlaneGrid coarse;

  FS_HOST_DEVICE void operator()(Index i) const {
    const Pixel place = coarse.extent.pixel(i);
    const auto side = static_cast<float>(fine.side);
    PlaneMean sum;
    unrolled<4>([&](int k) {
      const int down = k / 2;
      const int right = k % 2;
      const Pixel child{2 * place.row + down, 2 * place.column + right};
      if (!fine.extent.contains(child)) return;
      const Plane& plane = fine.planes[fine.extent.index(child)];
      sum.add(plane.moved(side * (0.5F - static_cast<float>(down)), side * (0.5F - static_cast<float>(right))),
              plane.weight);
    });
    Plane mean = sum.mean();
    mean.weight = smaller(mean.weight * tuning::plane_gain / 4, 1.0F);
    coarse.planes[i] = mean;
  }
};

struct HandDown {
  PlaneGrid fine;
  PlaneGrid coarse;

  FS_HOST_DEVICE void operator()(Index i) const {
    const Plane own = fine.planes[i];
    if (own.weight == 1) return;
    const Pixel place = fine.extent.pixel(i);
    const auto centre = [&](int square) {
      return (static_cast<float>(square) + 0.5F) * static_cast<float>(fine.side) - 0.5F;
    };
    PlaneMean blend;
    blend.add(own, own.weight);
    blend.add(coarse.at(centre(place.row), centre(place.column)), 1 - own.weight);
    fine.planes[i] = blend.mean();
  }
};

void fill_gaps(const Executor& exec, const PlaneGrid& fine) {
  if (fine.extent.size() == 1) return;
  const Extent extent = fine.extent.in_squares(2);
  auto planes = Buffer<Plane>::unset(exec, extent.size());
  const PlaneGrid coarse{extent, 2 * fine.side, planes.data()};
  exec.for_each("unwrap.surface.up", extent.size(), AverageUp{fine, coarse});
  fill_gaps(exec, coarse);
  exec.for_each("unwrap.surface.down", fine.extent.size(), HandDown{fine, coarse});
}

struct SizeOfGroup {
  RegionMap map;
  FS_HOST_DEVICE int operator()(Index region) const { return map.group_sizes[map.links[region].root]; }
};

/// Sums, for each group of the given sizes, how far its seeds lie under a surface, or under zero if there is none.
struct SumMisfits {
  static constexpr float units_per_cycle = 256;

  RegionMap map;
  int least_size;
  int most_size;
  PlaneGrid surface;
  Word* misfits;
  Word* weights;

  FS_HOST_DEVICE void operator()(Index i) const {
    const int root = map.links[i].root;
    if (map.group_sizes[root] < least_size || map.group_sizes[root] > most_size) return;
    const Region region = map.regions[i];
    const Pixel seed = map.extent.pixel(region.seed);
    const float target =
        surface.planes == nullptr ? 0 : surface.at(static_cast<float>(seed.row), static_cast<float>(seed.column)).phase;
    const float misfit = (target - map.phase(region.seed, static_cast<int>(i))) * (units_per_cycle / cycle);
    const std::int64_t weighed = static_cast<std::int64_t>(misfit) * (region.size + 1);
    atomic_add(misfits[root], static_cast<Word>(weighed));
    atomic_add(weights[root], region.size + 1);
  }
};

struct RoundMisfits {
  const Word* misfits;
  const Word* weights;
  int* cycles;

  FS_HOST_DEVICE void operator()(Index root) const {
    const auto sum = static_cast<float>(static_cast<std::int64_t>(misfits[root]));
    cycles[root] = static_cast<int>(
        std::rint(sum / (static_cast<float>(larger<Word>(weights[root], 1)) * SumMisfits::units_per_cycle)));
  }
};

void shift_onto(const PlaneGrid& surface, Merger& merger, int least_size, int most_size) {
  const Executor& exec = merger.executor();
  Buffer<Word> misfits(exec, merger.regions());
  Buffer<Word> weights(exec, merger.regions());
  auto cycles = Buffer<int>::unset(exec, merger.regions());
  exec.for_each("unwrap.misfits", merger.regions(),
                SumMisfits{merger.map(), least_size, most_size, surface, misfits.data(), weights.data()});
  exec.for_each("unwrap.levels", merger.regions(), RoundMisfits{misfits.data(), weights.data(), cycles.data()});
  merger.shift_groups(cycles);
}

}  // namespace

Surface::Surface(const Merger& merger, int least_size, int side)
    : planes_(Buffer<Plane>::unset(merger.executor(), merger.map().extent.in_squares(finest_side).size())),
      grid_{merger.map().extent.in_squares(finest_side), finest_side, planes_.data()} {
  merger.executor().for_each("unwrap.surface.fit", grid_.extent.size(),
                             FitSquares{merger.map(), least_size, side, planes_.data()});
  fill_gaps(merger.executor(), grid_);
}

int mainland_size(const Merger& merger) {
  const int largest =
      merger.executor().reduce("unwrap.largest", merger.regions(), 0, SizeOfGroup{merger.map()}, Larger{});
  return smaller<int>(largest, tuning::mainland);
}

void level_groups(Merger& merger) {
  const int mainland = mainland_size(merger);
  shift_onto({}, merger, mainland, std::numeric_limits<int>::max());
  shift_onto(Surface(merger, mainland, 0).grid(), merger, 0, mainland - 1);
}

}  // namespace fieldscope::unwrap

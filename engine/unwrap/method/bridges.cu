#include "engine/compute/launch.h"
#include "engine/unwrap/method/bridges.h"
#include "engine/unwrap/method/plane.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

constexpr int pier_side = 8;
constexpr int longest_bridge = 128;  // in piers

/// A square of pixels on which a bridge may rest.
struct Pier {
  static constexpr int open_water = -1;
  static constexpr int fault = -2;

  int group;
  float roughness;  ///< the variance of the slope around it
  float phase;
  float slope_right;
  float slope_down;
};

struct FindPiers {
  RegionMap map;
  Pier* piers;

  FS_HOST_DEVICE bool holds_fault(Pixel corner) const {
    const Overlap part = map.extent.overlap(corner, pier_side);
    for (int i = 0; map.faults != nullptr && i < part.rows * part.columns; ++i) {
      if (std::abs(map.faults[map.extent.index(corner.moved(i / part.columns, i % part.columns))]) == on_fault)
        return true;
    }
    return false;
  }

  FS_HOST_DEVICE void operator()(Index square) const {
    const Pixel corner = map.extent.corner_of_square(square, pier_side);
    const Pixel middle = corner.moved(pier_side / 2, pier_side / 2);
    const int region = map.extent.contains(middle) ? map.region_at(middle) : no_region;
    piers[square] = {holds_fault(corner) ? Pier::fault : Pier::open_water};
    if (region == no_region || piers[square].group == Pier::fault) return;
    const int group = map.links[region].root;
    if (map.group_sizes[group] < tuning::pier_size) return;
    const Plane plane = fit_plane(map, corner, pier_side, [&](Index i, int other) {
      return map.links[other].root == group && map.guide[i].quality.value() > tuning::pier_quality ? 1.0F : 0.0F;
    });
    if (plane.weight >= tuning::pier_pixels)
      piers[square] = {group, 0, plane.phase, plane.slope_right, plane.slope_down};
  }
};

/// Gives each pier the mean slope of those around it in its group.
struct SteadyPiers {
  Extent extent;
  const Pier* piers;
  Pier* steadied;

  FS_HOST_DEVICE void operator()(Index i) const {
    Pier pier = piers[i];
    PlaneMean around;
    float squares = 0;
    for (int k = 0; pier.group >= 0 && k < 9; ++k) {
      const Pixel place = extent.pixel(i).moved(k / 3 - 1, k % 3 - 1);
      if (!extent.contains(place) || piers[extent.index(place)].group != pier.group) continue;
      const Pier& other = piers[extent.index(place)];
      around.add({0, other.slope_right, other.slope_down}, 1);
      squares += other.slope_right * other.slope_right + other.slope_down * other.slope_down;
    }
    const Plane mean = around.mean();
    const float mean_square = mean.slope_right * mean.slope_right + mean.slope_down * mean.slope_down;
    // A pier with few neighbours has not shown that it is smooth.
    const float doubt = tuning::bridge_rough * tuning::bridge_rough;
    steadied[i] = {pier.group,
                   (larger(squares - mean.weight * mean_square, 0.0F) + doubt) / larger(mean.weight - 1, 0.25F),
                   pier.phase, mean.slope_right, mean.slope_down};
  }
};

/// From each pier, lines run in eight directions to the next. A vote's weight is its margin over the next cycle, over
/// the variance of the prediction, which grows with the length, the roughness of both shores, and the change of slope.
struct VoteOnBridges {
  static constexpr int directions = 8;

  Extent extent;
  const Pier* piers;
  Ballot ballot;

  FS_HOST_DEVICE void vote(const Pier& from, const Pier& to, float down, float right) const {
    const float rise_at_start = from.slope_down * down + from.slope_right * right;
    const float rise_at_end = to.slope_down * down + to.slope_right * right;
    const float misfit = (rise_at_start + rise_at_end) / 2 - (to.phase - from.phase);
    const float roughness = (from.roughness + to.roughness) / (tuning::bridge_rough * tuning::bridge_rough);
    const float reach = std::sqrt(down * down + right * right) / tuning::bridge_reach;
    const float bend = rise_at_end - rise_at_start;
    const float variance = (1 + reach * reach * reach) * roughness + tuning::bridge_bend * bend * bend;
    ballot.cast(from.group, to.group, static_cast<int>(std::rint(misfit / cycle)),
                Ballot::weight_of(tuning::bridge_weight * larger(1 - std::abs(wrapped(misfit)) / pi, 0.0F) / variance));
  }

  FS_HOST_DEVICE void operator()(Index i) const {
    const Pier& from = piers[i];
    const Pixel start = extent.pixel(i);
    for (int direction = 0; from.group >= 0 && direction < directions; ++direction) {
      // Twice a step: along the right, lower and left sides of a square.
      const int down = smaller(smaller(direction, directions - direction), 2);
      const int right = larger(smaller(4 - direction, 2), -2);
      for (int length = 1; length <= longest_bridge; ++length) {
        const Pixel end = start.moved(length * down / 2, length * right / 2);
        if (!extent.contains(end)) break;
        const Pier& to = piers[extent.index(end)];
        if (to.group == Pier::open_water) continue;
        if (to.group != Pier::fault && to.group != from.group) {
          vote(from, to, static_cast<float>((end.row - start.row) * pier_side),
               static_cast<float>((end.column - start.column) * pier_side));
        }
        break;
      }
    }
  }
};

}  // namespace

void add_bridges(Merger& merger) {
  const Executor& exec = merger.executor();
  const Extent extent = merger.map().extent.in_squares(pier_side);
  auto piers = Buffer<Pier>::unset(exec, extent.size());
  auto steadied = Buffer<Pier>::unset(exec, extent.size());
  exec.for_each("unwrap.piers", extent.size(), FindPiers{merger.map(), piers.data()});
  exec.for_each("unwrap.steady", extent.size(), SteadyPiers{extent, piers.data(), steadied.data()});
  merger.add_votes(extent.size() / 16, [&](const Ballot& ballot) {
    exec.for_each("unwrap.bridges", extent.size(), VoteOnBridges{extent, steadied.data(), ballot});
  });
}

}  // namespace fieldscope::unwrap

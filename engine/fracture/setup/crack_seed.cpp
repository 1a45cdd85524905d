#include "engine/fracture/setup/crack_seed.h"

#include "engine/base/errors.h"

namespace fieldscope::fracture {
namespace {

bool lies_within(const Particles& particles, Point3 point) {
  for (int axis = 0; axis < particles.dimension; ++axis) {
    if (point[axis] < particles.bounds.min[axis] || point[axis] > particles.bounds.max[axis]) return false;
  }
  return true;
}

/// Whether material surrounds the end of a crack, which is then a tip and not its mouth.
bool is_tip(const Particles& particles, Point3 end, Point3 outwards) {
  bool found = false;
  particles.cells.for_each_near(particles.places, particles.to_spacings(end) + outwards * 1.5, 1,
                                [&](std::int32_t /*i*/, Point3 /*offset*/) { found = true; });
  return found;
}

}  // namespace

CrackSeed seed_of(const CrackSettings& crack, const Particles& particles) {
  if (crack.is_disc) return {.tip = particles.to_spacings(point_of(crack.centre, 3, ""))};
  const bool through = crack.range.empty() || particles.dimension == 2;
  const double height = through ? particles.bounds.centre()[crack.axis] : (crack.range[0] + crack.range[1]) / 2;
  std::vector<Point3> path;
  for (const Point point : crack.line.points) {
    if (path.empty() || path.back() != lifted(point, crack.axis, height))
      path.push_back(lifted(point, crack.axis, height));
  }
  if (path.size() < 2) throw InputError("has no length", "cracks[0].line");
  const auto heading = [](Point3 from, Point3 to) { return (to - from) * (1 / length(to - from)); };
  const auto ends_in_tip = [&] { return is_tip(particles, path.back(), heading(path[path.size() - 2], path.back())); };
  std::ranges::reverse(path);
  const bool begins_with_tip = ends_in_tip();
  std::ranges::reverse(path);
  const bool two_tips = begins_with_tip && ends_in_tip();
  if (begins_with_tip && !two_tips) std::ranges::reverse(path);

  constexpr int pieces = 4096;
  double inside = 0;
  for (std::size_t k = 1; k < path.size(); ++k) {
    const Point3 piece = (path[k] - path[k - 1]) * (1.0 / pieces);
    for (int n = 0; n < pieces; ++n)
      inside += lies_within(particles, path[k - 1] + piece * (n + 0.5)) ? length(piece) : 0;
  }
  return {particles.to_spacings(path.back()), heading(path[path.size() - 2], path.back()), through ? crack.axis : -1,
          inside / particles.spacing / (two_tips ? 2 : 1)};
}

}  // namespace fieldscope::fracture

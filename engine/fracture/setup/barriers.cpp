#include "engine/fracture/setup/barriers.h"

#include <tuple>

#include "engine/base/errors.h"

namespace fieldscope::fracture {

Barriers::Barriers(std::span<const Triangle> triangles, const Particles& particles, double reach)
    : reach_(reach),
      bin_size_(
          std::max(std::ceil(reach), std::ceil(std::cbrt(static_cast<double>(particles.cells.extent.size()) / 1e6)))),
      extent_(particles.cells.extent.in_cubes(static_cast<int>(bin_size_))),
      bins_(triangles.empty() ? 0 : extent_.size()) {
  // A surface through a row of particles, or through the middle of bonds, is moved a little to one side.
  constexpr Point3 nudge{1.1e-4, 1.73e-4, 2.71e-4};
  for (const Triangle& triangle : triangles) {
    Barrier barrier{.surroundings = empty_box};
    for (int k = 0; k < 3; ++k) {
      barrier.corners.at(k) = particles.to_spacings(triangle.at(k)) + nudge;
      include(barrier.surroundings, barrier.corners.at(k) - Point3{reach, reach, reach});
      include(barrier.surroundings, barrier.corners.at(k) + Point3{reach, reach, reach});
    }
    const Point3 area =
        fieldscope::cross(barrier.corners[1] - barrier.corners[0], barrier.corners[2] - barrier.corners[0]);
    if (length(area) == 0) continue;
    barrier.normal = area * (1 / length(area));
    const Index3 low = bin_of(barrier.surroundings.min);
    const Extent3 range{bin_of(barrier.surroundings.max) - low + Index3{1, 1, 1}};
    for (std::int64_t k = 0; k < range.size(); ++k) {
      const Index3 bin = low + range.place(k);
      const Point3 centre = (bin.as<double>() + Point3{0.5, 0.5, 0.5}) * bin_size_;
      if (std::abs(barrier.height_of(centre)) <= reach + bin_size_ + 1)
        bins_[extent_.index(bin)].push_back(static_cast<std::int32_t>(barriers_.size()));
    }
    barriers_.push_back(barrier);
  }
}

Index3 Barriers::bin_of(Point3 point) const {
  Index3 bin;
  for (int axis = 0; axis < 3; ++axis)
    bin[axis] = static_cast<int>(std::clamp(point[axis] / bin_size_, 0.0, extent_[axis] - 1.0));
  return bin;
}

void Barriers::find_near(Point3 point, std::vector<std::int32_t>& found) const {
  found.clear();
  if (bins_.empty()) return;
  std::ranges::copy_if(bins_[extent_.index(bin_of(point))], std::back_inserter(found), [&](std::int32_t index) {
    const Barrier& barrier = barriers_[index];
    const Point3 above = point - barrier.surroundings.min;
    const Point3 below = barrier.surroundings.max - point;
    return std::abs(barrier.height_of(point)) <= reach_ &&
           std::min({above.x, above.y, above.z, below.x, below.y, below.z}) >= 0;
  });
}

bool Barriers::Barrier::is_crossed(Point3 from, Point3 to) const {
  if ((height_of(from) > 0) == (height_of(to) > 0)) return false;
  if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
  const auto side = [&](int a, int b) {
    return dot(to - from, fieldscope::cross(corners[a] - from, corners[b] - from)) > 0;
  };
  return side(0, 1) == side(1, 2) && side(1, 2) == side(2, 0);
}

bool Barriers::cross(std::span<const std::int32_t> near, Point3 from, Point3 to) const {
  return std::ranges::any_of(near, [&](std::int32_t index) { return barriers_[index].is_crossed(from, to); });
}

double Barriers::gap(std::span<const std::int32_t> near, Point3 from, Point3 to) const {
  if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
  int entries = 0;
  double share = 0;
  for (const std::int32_t index : near) {
    const Barrier& barrier = barriers_[index];
    if (!barrier.is_crossed(from, to)) continue;
    const double height = barrier.height_of(from);
    entries += height > 0 ? 1 : -1;
    share += height / std::abs(height - barrier.height_of(to));
  }
  return entries == 0 ? share * length(to - from) : never;
}

std::vector<Triangle> crack_surface(const CrackSettings& crack, const Particles& particles, const std::string& key) {
  if (particles.dimension == 2 && (crack.is_disc || crack.axis != 2))
    throw InputError("in a plane body a crack is a line, with the axis z", key);
  if (!crack.is_disc) {
    const bool through = crack.range.empty() || particles.dimension == 2;
    // Bonds that pass through its very tip are cut, on both sides alike.
    std::vector path = crack.line.points;
    const auto lengthen = [&](Point& end, Point before) {
      end = end + (end - before) * (0.01 * particles.spacing / (length(end - before) + 1e-300));
    };
    lengthen(path.front(), path[1]);
    lengthen(path.back(), path[path.size() - 2]);
    return walls_of(path, crack.axis, through ? particles.bounds.min[crack.axis] - particles.spacing : crack.range[0],
                    through ? particles.bounds.max[crack.axis] + particles.spacing : crack.range[1]);
  }
  const Point3 centre = point_of(crack.centre, 3, key + ".centre");
  const std::vector rim = Shape{{Point{}}, crack.radius}.outline();
  std::vector<Triangle> fan(rim.size());
  for (std::size_t k = 0; k < rim.size(); ++k)
    fan[k] = {centre, centre + lifted(rim[k], crack.axis, 0),
              centre + lifted(rim[(k + 1) % rim.size()], crack.axis, 0)};
  return fan;
}

}  // namespace fieldscope::fracture

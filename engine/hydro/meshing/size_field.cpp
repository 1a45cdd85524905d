#include "engine/hydro/meshing/size_field.h"

#include "engine/base/parallel.h"

namespace fieldscope::hydro::meshing {

void SizeField::add(std::vector<Wish> wishes) {
  std::erase_if(wishes, [&](const Wish& wish) { return wish.size >= largest_; });
  if (wishes.empty()) return;
  std::vector<Box> boxes;
  std::vector<double> sizes;
  for (const auto& [place, size, radius] : wishes) {
    boxes.push_back({place.bounds().min - Point{radius, radius}, place.bounds().max + Point{radius, radius}});
    sizes.push_back(size);
  }
  groups_.push_back({std::move(wishes), BoxTree(boxes, sizes)});
}

void SizeField::add(const std::vector<Segment>& segments, double size) {
  std::vector<Wish> wishes(segments.size());
  std::ranges::transform(segments, wishes.begin(), [&](const Segment& segment) { return Wish{segment, size}; });
  add(std::move(wishes));
}

void SizeField::add(const Region& region, double size) {
  add(segments_of(region), size);
  interiors_.emplace_back(RegionIndex(region), size);
}

double SizeField::at(Point point) const {
  double size = largest_;
  for (const auto& [region, inner_size] : interiors_) {
    if (inner_size < size && region.contains(point)) size = inner_size;
  }
  for (const Group& group : groups_) {
    size = group.tree.least(point, growth_, size, [&](std::int32_t index) {
      const Wish& wish = group.wishes[index];
      return wish.size + growth_ * std::max(0.0, wish.place.distance_to(point) - wish.radius);
    });
  }
  return size;
}

std::vector<double> SizeField::at(const std::vector<Point>& points) const {
  std::vector<double> sizes(points.size());
  parallel_for(points.size(), [&](std::size_t i) { sizes[i] = at(points[i]); }, 512);
  return sizes;
}

}  // namespace fieldscope::hydro::meshing

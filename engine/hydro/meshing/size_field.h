#pragma once

#include <vector>

#include "engine/hydro/meshing/segments.h"

namespace fieldscope::hydro::meshing {

/// The length of edges at each place: the least of a largest size, and of every wish plus `growth` times the distance
/// from where it holds. So it is graded exactly.
class SizeField {
 public:
  struct Wish {
    Segment place;
    double size;
    double radius = 0;  ///< around the segment, within which the size does not grow
  };

  SizeField(double largest, double growth) : largest_(largest), growth_(growth) {}

  void add(std::vector<Wish> wishes);
  void add(const std::vector<Segment>& segments, double size);
  void add(const Region& region, double size);

  double at(Point point) const;
  std::vector<double> at(const std::vector<Point>& points) const;
  double largest() const { return largest_; }
  bool is_uniform() const { return groups_.empty(); }

 private:
  struct Group {
    std::vector<Wish> wishes;
    BoxTree tree;
  };

  double largest_;
  double growth_;
  std::vector<Group> groups_;
  std::vector<std::pair<RegionIndex, double>> interiors_;
};

}  // namespace fieldscope::hydro::meshing

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/run/frame.h"

namespace fieldscope::test {

/// The centres of cubes of side `spacing` that fill a block about the origin.
inline std::vector<Point3> block_of(Extent3 extent, double spacing) {
  std::vector<Point3> places;
  places.reserve(extent.size());
  for (std::int64_t i = 0; i < extent.size(); ++i)
    places.push_back((extent.place(i).as<double>() - (extent - Index3{1, 1, 1}).as<double>() * 0.5) * spacing);
  return places;
}

/// Adds the fields `name`x, `name`y and `name`z, and returns them.
inline std::array<Field, 3> put_vectors(HostFields& fields, const std::string& name, const std::vector<Point3>& places,
                                        const std::function<Point3(Point3)>& formula = std::identity()) {
  const std::array components{Field{name + "x"}, Field{name + "y"}, Field{name + "z"}};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float>& values = fields[components[axis].key] = {};
    for (const Point3 place : places) values.push_back(static_cast<float>(formula(place)[axis]));
  }
  return components;
}

inline std::vector<float> values_at(const std::vector<Point3>& places, const std::function<double(Point3)>& formula) {
  std::vector<float> values;
  values.reserve(places.size());
  for (const Point3 place : places) values.push_back(static_cast<float>(formula(place)));
  return values;
}

}  // namespace fieldscope::test

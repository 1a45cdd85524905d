#pragma once

#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

struct Loads {
  Loading loading;
  std::vector<Point3> velocities;  ///< as `Model` has them
  std::vector<std::string> names;  ///< of `loading.loads`
  std::vector<std::string> tool_names;
  std::vector<std::uint16_t> marks;  ///< for each particle, the number from 1 of the last load on a part of the body
};

Loads make_loads(const Settings& settings, const Particles& particles);
std::vector<Tool> make_tools(const Settings& settings, const Particles& particles);

}  // namespace fieldscope::fracture

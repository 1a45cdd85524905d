#include "engine/fracture/builtin/examples.h"

#include <fmt/format.h>

#include "engine/io/files.h"

namespace fieldscope::fracture {
namespace {

using std::filesystem::path;

std::string glass_branching(const path& /*folder*/) {
  return R"(format = 1
solver = "fracture"
title = "A crack that branches in glass"

[body]
space = "plane_stress"
thickness = 0.002
spacing = 0.000125

[[solids]]
min = [0, -0.02]
max = [0.1, 0.02]

[[cracks]]
line = [[0, 0], [0.05, 0]]

[[materials]]
name = "Soda-lime glass"
young_modulus = 72e9
density = 2440
fracture_energy = 3.8

[[no_fail]]
min = [0, 0.019]
max = [0.1, 0.02]

[[no_fail]]
min = [0, -0.02]
max = [0.1, -0.019]

[[loads]]
name = "top"
type = "traction"
where = "y_max"
y = 2e6

[[loads]]
name = "bottom"
type = "traction"
where = "y_min"
y = -2e6

[analysis]
end = 43e-6
)";
}

std::string kalthoff_winkler(const path& /*folder*/) {
  return R"(format = 1
solver = "fracture"
title = "The Kalthoff-Winkler experiment"

[body]
spacing = 0.001

[[solids]]
min = [-0.1, 0, 0]
max = [0.1, 0.1, 0.009]

# Two notches, each a particle wide.
[[holes]]
min = [-0.026, 0.05]
max = [-0.025, 0.1]

[[holes]]
min = [0.025, 0.05]
max = [0.026, 0.1]

[[materials]]
name = "Maraging steel"
young_modulus = 191e9
density = 8000
critical_stretch = 0.01

[[impactors]]
name = "projectile"
shape = "cylinder"
axis = "y"
centre = [0, 0, 0.0045]
radius = 0.025
range = [0.1, 0.13]
mass = 1.57
velocity = [0, -32, 0]

[analysis]
end = 117e-6
)";
}

std::string disc_impact(const path& /*folder*/) {
  return R"(format = 1
solver = "fracture"
title = "A ball through a brittle disc"

[body]
spacing = 0.0005
jitter = 0.15  # or the cracks follow the lattice

[[solids]]
shape = "cylinder"
axis = "y"
centre = [0, 0, 0]
radius = 0.037
range = [-0.0025, 0]

[[materials]]
name = "Brittle solid"
young_modulus = 22.35e9
density = 2200
critical_stretch = 5e-4

[[impactors]]
name = "ball"
centre = [0, 0.0051, 0]
radius = 0.005
mass = 0.004
velocity = [0, -100, 0]

[analysis]
end = 200e-6
)";
}

/// A 60 kg/m rail in a few straight lines, with its top at y = 0.
std::string rail_outline() {
  const std::vector<Point> half{{0, 0},     {10, -0.2}, {22, -1.4},   {30, -4},    {35, -9},     {36.5, -15},
                                {37, -37},  {15, -46},  {10, -55},    {8.25, -80}, {8.25, -112}, {11, -134},
                                {17, -144}, {40, -156}, {75, -160.5}, {75, -172}};
  std::string table = "x,y\n";
  for (const Point point : half) table += fmt::format("{:g},{:g}\n", point.x / 1000, point.y / 1000);
  for (auto point = half.rbegin(); point + 1 != half.rend(); ++point)
    table += fmt::format("{:g},{:g}\n", -point->x / 1000, point->y / 1000);
  return table;
}

std::string rail(const path& folder) {
  write_file(folder / "rail.csv", rail_outline());
  return R"(format = 1
solver = "fracture"
title = "A defect in a rail, under rolling contact"

[body]
spacing = 0.001

[[solids]]
shape = "extrusion"
outline = "rail.csv"
axis = "x"
range = [-0.025, 0.025]

# Only the head is modelled, and by symmetry half of that.
[[holes]]
min = [-1, -1]
max = [1, -0.03]

[[holes]]
min = [-1, -1, 0]
max = [1, 1, 1]

# The defect.
[[holes]]
shape = "sphere"
centre = [0, -0.006, 0]
radius = 0.003

[[materials]]
name = "Rail steel"
young_modulus = 210e9
poisson_ratio = 0.3

# Typical of pearlitic steel. Put your own here.
[materials.fatigue]
strength = 936e6
exponent = -0.089
paris_coefficient = 1e-11
paris_exponent = 3

[[loads]]
name = "wheel"
type = "wheel"
peak_pressure = 770e6
half_length = 0.00588
half_width = 0.007
friction = 0.3
path = [-0.012, 0.012]
positions = 9

[[loads]]
name = "web"
where = "box"
min = [-1, -1]
max = [1, -0.029]
x = 0
y = 0
z = 0

[[loads]]
name = "symmetry"
where = "z_max"
z = 0

[analysis]
type = "fatigue"
stop_length = 0.008
)";
}

}  // namespace

std::vector<Example> examples() {
  return {{"fracture-glass-branching", "Branching in glass", "A sudden pull drives a crack so fast that it forks.",
           glass_branching},
          {"fracture-kalthoff-winkler", "Kalthoff-Winkler",
           "A steel plate, struck between two notches, cracks sideways.", kalthoff_winkler},
          {"fracture-disc-impact", "Disc impact", "A ball at 100 m/s shatters a brittle disc.", disc_impact},
          {"fracture-rail", "Rail fatigue", "Passing wheels start a crack at a hole in the head of a rail.", rail}};
}

}  // namespace fieldscope::fracture

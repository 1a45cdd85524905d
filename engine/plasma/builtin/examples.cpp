#include "engine/plasma/builtin/examples.h"

namespace fieldscope::plasma {
namespace {

using std::filesystem::path;

std::string two_stream(const path& /*folder*/) {
  return R"toml(format = 1
solver = "plasma"
title = "Two streams of electrons"

[domain]
size = [0.044, 0.022]
cells = [128, 64]

# Without an electrode, a uniform background balances the electrons' charge.
[edges]
x_min.type = "periodic"
x_max.type = "periodic"

[[species]]
name = "rightward"
density = "5e14 * (1 + 0.02 * sin(2 * pi * x / 0.022))"  # seeds the fastest wave
temperature = 0.5
drift = [3.5e6, 0, 0]

[[species]]
name = "leftward"
density = 5e14
temperature = 0.5
drift = [-3.5e6, 0, 0]

[particles]
per_cell = 32

[time]
step = 2.5e-11
end = 1.1e-8
)toml";
}

std::string rf_discharge(const path& /*folder*/) {
  return R"toml(format = 1
solver = "plasma"
title = "An RF discharge in argon"

[domain]
size = [0.04, 0.025]
cells = [96, 60]
depth = 0.1

[[species]]
name = "electrons"
density = "3e14 * sin(pi * x / 0.04) * sin(pi * y / 0.025)"
temperature = 3

[[species]]
name = "ions"
type = "ion"
mass = 39.948
density = "3e14 * sin(pi * x / 0.04) * sin(pi * y / 0.025)"
temperature = 0.026
subcycle = 10

[particles]
per_cell = 30

[[gases]]
name = "Ar"
data = "argon"
pressure = 3

[edges]
y_min.type = "dirichlet"
y_max.type = "dirichlet"

# The driven electrode is smaller than the grounded chamber, so it takes a negative bias.
[[solids]]
name = "driven"
shape = { min = [0.01, 0.0225], max = [0.03, 0.02375] }
circuit = "capacitor"
capacitance = 5e-11
waves = [{ amplitude = 150, frequency = 27.12e6 }]
ion_yield = 0.1

[[solids]]
name = "insulator"
type = "dielectric"
shape = { min = [0.0075, 0.0225], max = [0.0325, 0.025] }
permittivity = 2.1

[time]
step = 7.374631268436578e-11  # 500 to a period
end = 3.687315634218289e-6    # 100 periods
)toml";
}

std::string drift_instability(const path& /*folder*/) {
  return R"toml(format = 1
solver = "plasma"
title = "The electron drift instability"

[domain]
size = [0.0128, 0.0064]
cells = [192, 96]

[edges]
x_min.type = "periodic"
x_max.type = "periodic"

[[species]]
name = "electrons"
density = 5e16
temperature = 5
drift = [1e6, 0, 0]

[[species]]
name = "ions"
type = "ion"
mass = 4.0026
density = 5e16
temperature = 0.1
subcycle = 10
magnetised = false

[particles]
per_cell = 30

# The electrons drift along x at E/B = 1,000 km/s, through ions that are too heavy to turn.
[field]
magnetic_y = 0.02
applied = [0, 0, -2e4]

[time]
step = 1.5e-11
end = 9e-8
)toml";
}

std::string magnetic_filter(const path& /*folder*/) {
  return R"toml(format = 1
solver = "plasma"
title = "A magnetic filter"

[domain]
size = [0.08, 0.04]
cells = [128, 64]

[[species]]
name = "electrons"
density = 2e13
temperature = 3

[[species]]
name = "ions"
type = "ion"
mass = 4.0026
density = 2e13
temperature = 0.026
subcycle = 10

[particles]
per_cell = 50
density = 1e14

[[gases]]
name = "He"
data = "helium"
pressure = 1

[edges]
x_max.voltage = 10
y_min.type = "dirichlet"
y_max.type = "dirichlet"

# Hot electrons from the driver cross this barrier only by collisions, and cool on the way.
[field]
magnetic_z = "0.004 * exp(-((x - 0.045) / 0.01)^2)"

[[sources]]
name = "driver"
species = "electrons"
partner = "ions"
rate = "1.5e20 * exp(-((x - 0.018) / 0.008)^2 - ((y - 0.02) / 0.01)^2)"
temperature = 20

[time]
step = 1.5e-10
end = 6e-6
)toml";
}

}  // namespace

std::vector<Example> examples() {
  return {
      {"plasma-two-stream", "Two streams", "Opposed beams of electrons roll each other up in phase space.", two_stream},
      {"plasma-rf-discharge", "RF discharge", "Argon glows in a chamber, over an electrode that finds its own bias.",
       rf_discharge},
      {"plasma-drift-instability", "E×B drift instability",
       "Electrons that drift through ions raise a wave, as in a Hall thruster.", drift_instability},
      {"plasma-magnetic-filter", "Magnetic filter", "A magnetic barrier holds back hot electrons, as in an ion source.",
       magnetic_filter}};
}

}  // namespace fieldscope::plasma

#include "engine/hydro/builtin/examples.h"

#include <cmath>

#include <fmt/format.h>

#include "engine/hydro/builtin/landscapes.h"
#include "engine/io/files.h"

namespace fieldscope::hydro {
namespace {

using std::filesystem::path;

/// Writes the terrain, and begins the case.
std::string opening(const path& folder, const Raster& terrain, std::string_view title) {
  write_geotiff(folder / "terrain.tif", terrain);
  return fmt::format("format = 1\nsolver = \"hydro\"\ntitle = \"{}\"\n\n[input]\nterrain = \"terrain.tif\"\n", title);
}

constexpr const char* broken_dam = R"(
[time]
end = 600

# The dam stands at x = 800 m, and is gone when the run starts.
[[initial.zones]]
name = "reservoir"
region = { min = [0, 200], max = [800, 1400] }
level = 72

[friction]
manning = 0.04

[[boundaries]]
name = "outlet"
type = "open"
where = "east"

[[gauges]]
name = "Gorge"
position = [1132, 1001]

[[gauges]]
name = "Bridge"
position = [1800, 595]

[[gauges]]
name = "Village"
position = [2650, 790]
)";

std::string dam_break(const path& folder) {
  return opening(folder, mountain_valley(), "Dam break in a mountain valley") + broken_dam;
}

std::string dam_break_3d(const path& folder) {
  return opening(folder, mountain_valley(), "Dam break in three dimensions") + "coarsen = 2\n" + broken_dam + R"(
[layers]
count = 8

# The bottom of the reservoir is muddy.
[[tracers]]
name = "Silt"
unit = "kg/m³"
initial = [[14, 0], [22, 5]]
)";
}

std::string tsunami(const path& folder) {
  std::string wave = "time (s),level (m)\n";
  for (int time = 0; time <= 1500; time += 5) {
    const auto crest = [&](double at, double width) { return std::exp(-std::pow((time - at) / width, 2)); };
    wave += fmt::format("{},{:.3f}\n", time, 4.5 * crest(150, 32) - 1.5 * crest(80, 28) + 2.5 * crest(420, 45));
  }
  write_file(folder / "wave.csv", wave);
  return opening(folder, coast_with_bay(), "Tsunami in a bay") + R"(
[time]
end = 1500

[initial]
level = 0

[friction]
manning = 0.025

[[boundaries]]
name = "ocean"
type = "level"
level = "wave.csv"
where = "west"

[[gauges]]
name = "Buoy"
position = [900, 2000]

[[gauges]]
name = "Island"
position = [2500, 1150]

[[gauges]]
name = "Harbour"
position = [3850, 2080]
)";
}

std::string river_flood(const path& folder) {
  return opening(folder, flood_plain(), "A river floods its plain") + R"(
[time]
end = 5400

[friction]
manning = 0.03

[[friction.zones]]
name = "forest"
region = [[880, 560], [1180, 480], [1260, 780], [920, 800]]
manning = 0.12

# The river starts dry, fills its bed, and overflows.
[[boundaries]]
name = "upstream"
type = "discharge"
discharge = [[0, 60], [900, 90], [2400, 520], [3900, 140], [5400, 70]]
where = "west"

[[boundaries]]
name = "downstream"
type = "open"
where = "east"

[[gauges]]
name = "Mill"
position = [470, 563]

[[gauges]]
name = "Meadow"
position = [1180, 400]

[[gauges]]
name = "Ferry"
position = [1650, 326]
)";
}

constexpr const char* tide_in_the_lagoon = R"(
[mesh]
kind = "generated"
size = 600
contour = 2
refinements = [{ name = "bay", size = 190, region = { min = [0, 2600], max = [14000, 10000] } }]

[time]
end = 134400
ramp = 20000

[initial]
level = 0

[friction]
manning = 0.022

[coriolis]
latitude = 53

[[boundaries]]
name = "sea"
type = "level"
where = "along"
line = [[0, 2500], [7000, 0], [14000, 2500]]
constituents = [{ name = "M2", amplitude = 1.2, phase = 90 }]

[[boundaries]]
name = "river"
type = "discharge"
discharge = 120
where = "region"
region = { min = [6500, 10000], max = [8500, 10100] }

[[gauges]]
name = "Buoy"
position = [6400, 1200]

[[gauges]]
name = "Inlet"
position = [6400, 3400]

[[gauges]]
name = "Harbour"
position = [6750, 7500]

[[sections]]
name = "Inlet"
line = [[5400, 3500], [7400, 3300]]
)";

std::string tidal_bay(const path& folder) { return opening(folder, lagoon(), "Tidal bay") + tide_in_the_lagoon; }

std::string tidal_bay_3d(const path& folder) {
  return opening(folder, lagoon(), "Tidal bay in three dimensions") + tide_in_the_lagoon + R"(
[layers]
count = 8

[salinity]
initial = 33
)";
}

std::string salt_wedge(const path& folder) {
  return opening(folder, estuary(), "Salt wedge") + R"(
[mesh]
kind = "generated"
size = 160
contour = 0.8

[time]
end = 60000

[initial]
level = 0

[friction]
manning = 0.018

[layers]
count = 16

# The sea creeps up the bed of a river that starts fresh.
[salinity]
initial = 0
zones = [{ name = "sea", region = { min = [0, 0], max = [3000, 4000] }, value = 32 }]

[[boundaries]]
name = "sea"
type = "flather"
level = 0
where = "west"

[[boundaries]]
name = "river"
type = "discharge"
discharge = 700
where = "east"

[[gauges]]
name = "Mouth"
position = [3500, 2000]

[[gauges]]
name = "Bridge"
position = [7300, 2000]

[[gauges]]
name = "Intake"
position = [11700, 2000]
)";
}

}  // namespace

std::vector<Example> examples() {
  return {
      {"hydro-dam-break", "Dam break", "A reservoir empties through a gorge and spreads over a plain.", dam_break},
      {"hydro-tsunami", "Tsunami", "A long wave bends round an island and runs up a bay.", tsunami},
      {"hydro-river-flood", "River flood", "A flood wave fills a meandering river and spills over its banks.",
       river_flood},
      {"hydro-tidal-bay", "Tidal bay", "The tide floods and bares the flats behind a barrier island.", tidal_bay},
      {"hydro-tidal-bay-3d", "Tidal bay in 3D", "A river's fresh water rides out over the salt on each ebb.",
       tidal_bay_3d},
      {"hydro-dam-break-3d", "Dam break in 3D", "The flood stirs up the silt at the bottom of the reservoir.",
       dam_break_3d},
      {"hydro-salt-wedge", "Salt wedge", "Sea water creeps up an estuary, under the river.", salt_wedge},
  };
}

}  // namespace fieldscope::hydro

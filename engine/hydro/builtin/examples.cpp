#include "engine/hydro/builtin/examples.h"

#include <cmath>

#include <fmt/format.h>

#include "engine/hydro/builtin/landscapes.h"
#include "engine/io/files.h"

namespace fieldscope::hydro {
namespace {

using std::filesystem::path;

std::string dam_break(const path& folder) {
  write_geotiff(folder / "terrain.tif", mountain_valley());
  return R"(format = 1
solver = "hydro"
title = "Dam break in a mountain valley"

[input]
terrain = "terrain.tif"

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
position = [1130, 1000]

[[gauges]]
name = "Bridge"
position = [1800, 595]

[[gauges]]
name = "Village"
position = [2650, 790]
)";
}

std::string tsunami(const path& folder) {
  write_geotiff(folder / "terrain.tif", coast_with_bay());
  std::string wave = "time (s),level (m)\n";
  for (int time = 0; time <= 1500; time += 5) {
    const auto crest = [&](double at, double width) { return std::exp(-std::pow((time - at) / width, 2)); };
    wave += fmt::format("{},{:.3f}\n", time, 4.5 * crest(150, 32) - 1.5 * crest(80, 28) + 2.5 * crest(420, 45));
  }
  write_file(folder / "wave.csv", wave);
  return R"(format = 1
solver = "hydro"
title = "Tsunami in a bay"

[input]
terrain = "terrain.tif"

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
  write_geotiff(folder / "terrain.tif", flood_plain());
  return R"(format = 1
solver = "hydro"
title = "A river floods its plain"

[input]
terrain = "terrain.tif"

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

}  // namespace

std::vector<Example> examples() {
  return {
      {"hydro-dam-break", "Dam break", "A reservoir empties through a gorge and spreads over a plain.", dam_break},
      {"hydro-tsunami", "Tsunami", "A long wave bends round an island and runs up a bay.", tsunami},
      {"hydro-river-flood", "River flood", "A flood wave fills a meandering river and spills over its banks.",
       river_flood},
  };
}

}  // namespace fieldscope::hydro

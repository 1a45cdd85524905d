#pragma once

#include <cmath>

#include "engine/run/frame_source.h"

namespace fieldscope::test {

/// Water at level 0 over 40 by 20 m of triangles, on a bed of height x / 4 - 8, so that it is dry beyond x = 32.
/// Its three strata k take 0.5, 0.3 and 0.2 of the depth. In them "salt" is 30 - 10k + y / 2, and the velocity is
/// (k - 1, 0.5). The mean velocity is (-0.3, 0.5).
inline std::shared_ptr<FrameSource> layered_beach(Device device) {
  const Box bounds{{0, 0}, {40, 20}};
  const auto mesh = std::make_shared<const Mesh>(grid_mesh(bounds, 40, 20, true));
  HostFields fields;
  for (const Point node : mesh->nodes) fields["bed"].push_back(node.x / 4 - 8);
  for (int k = 0; k < 3; ++k) {
    for (const Cell& cell : mesh->cells) {
      const Point centre = mesh->centroid(cell);
      const auto add = [&](const char* key, double value) { fields[key].push_back(centre.x < 32 ? value : NAN); };
      add("salt", 30 - 10 * k + centre.y / 2);
      add("u", k - 1);
      add("v", 0.5);
      if (k > 0) continue;
      add("level", 0);
      add("depth", 8 - centre.x / 4);
      add("mean_u", -0.3);
      add("mean_v", 0.5);
    }
  }
  const MeshLayer ground{mesh, {{"bed", "Bed", "m", "bed", Palette::terrain, Location::node, Cadence::constant}}, true};
  const MeshLayer water{.mesh = mesh,
                        .fields = {{.key = "salt", .label = "Salt", .height = "level", .layered = true},
                                   {.key = "u", .unit = "m/s", .height = "level", .layered = true},
                                   {.key = "v", .unit = "m/s", .height = "level", .layered = true},
                                   {"level", "Level", "m", "level"},
                                   {"depth", "Depth", "m", "level"},
                                   {"mean_u", "Mean u", "m/s", "level"},
                                   {"mean_v", "Mean v", "m/s", "level"}},
                        .strata = {{0.5, 0.3, 0.2}, "depth"},
                        .currents = {{"mean_u", "mean_v"}, {"u", "v"}}};
  return still_source(device, {{{"Ground", ground}, {"Water", water}}, bounds}, fields, "beach");
}

}  // namespace fieldscope::test

#include "tests/ui/known_scene.h"

#include <cmath>

namespace fieldscope::test {

std::shared_ptr<FrameSource> knownScene(Device device, bool sloping) {
  const Box bounds{knownCorner, knownCorner + Point{40, 20}};
  const auto mesh = std::make_shared<const Mesh>(grid_mesh(bounds, 40, 20, false));
  HostFields fields;
  for (const Point node : mesh->nodes) fields["ground"].push_back(sloping ? (node.y - knownCorner.y) / 4 : 0);
  for (const Cell& cell : mesh->cells) {
    const auto [x, y] = mesh->centroid(cell) - knownCorner;
    const double gap = x < 10 && y > 10 ? NAN : 0;
    fields["ramp"].push_back(x + 3 * y + gap);
    fields["signed"].push_back(x - 30 + gap);
    fields["top"].push_back(1 + (sloping ? y / 4 : 0) + gap);
  }
  const MeshLayer ground{
      mesh, {{"ground", "Height", "m", "ground", Palette::terrain, Location::node, Cadence::constant}}, true};
  const MeshLayer paint{
      mesh,
      {{"ramp", "Ramp", "m", "top"}, {"signed", "Signed", "m", "top", Palette::diverging}, {"top", "Top", "m", "top"}}};
  const MarkerLayer pins{{{knownCorner.x + 30, knownCorner.y + 10, 1}}, {"<b>pin</b>"}};
  return still_source(device, {{{"Ground", ground}, {"Paint", paint}, {"Pins", pins}}, bounds}, fields, "known");
}

}  // namespace fieldscope::test

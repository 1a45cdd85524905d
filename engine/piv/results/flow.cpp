#include "engine/piv/results/flow.h"

#include <algorithm>

#include "engine/base/parallel.h"

namespace fieldscope::piv {
namespace {

constexpr float no_value = std::numeric_limits<float>::quiet_NaN();

Float3 derivative(const Lattice& lattice, const std::vector<Float3>& velocity, Index3 node, int axis) {
  const auto beside = [&](int offset) {
    Index3 other = node;
    other[axis] += offset;
    return lattice.extent.contains(other) && !std::isnan(velocity[lattice.extent.index(other)].x) ? other : node;
  };
  const Index3 ahead = beside(1);
  const Index3 back = beside(-1);
  if (ahead == back || std::isnan(velocity[lattice.extent.index(node)].x)) return {no_value, no_value, no_value};
  return (velocity[lattice.extent.index(ahead)] - velocity[lattice.extent.index(back)]) *
         static_cast<float>(1 / ((ahead - back)[axis] * lattice.spacing[axis]));
}

}  // namespace

LatticeData with_derivatives(const Lattice& lattice, const std::vector<Float3>& velocity) {
  const std::size_t count = velocity.size();
  std::vector<float> components(3 * count);
  std::vector<float> vorticity(3 * count);
  std::vector<float> q(count);
  std::vector<float> divergence(count);
  parallel_for(std::ssize(velocity), [&](Index i) {
    const Float3 x = derivative(lattice, velocity, lattice.extent.place(i), 0);
    const Float3 y = derivative(lattice, velocity, lattice.extent.place(i), 1);
    const Float3 z = derivative(lattice, velocity, lattice.extent.place(i), 2);
    const Float3 curl{y.z - z.y, z.x - x.z, x.y - y.x};
    for (int axis = 0; axis < 3; ++axis) {
      components[3 * i + axis] = velocity[i][axis];
      vorticity[3 * i + axis] = curl[axis];
    }
    // Q = (|rotation|² - |strain|²) / 2 = -trace(gradient²) / 2
    q[i] = -(x.x * x.x + y.y * y.y + z.z * z.z) / 2 - x.y * y.x - x.z * z.x - y.z * z.y;
    divergence[i] = x.x + y.y + z.z;
  });
  LatticeData data{lattice};
  data.arrays.push_back({"velocity", {"u", "v", "w"}, std::move(components)});
  data.arrays.push_back({"vorticity", {"vorticity_x", "vorticity_y", "vorticity_z"}, std::move(vorticity)});
  data.arrays.push_back({"q", {"q"}, std::move(q)});
  data.arrays.push_back({"divergence", {"divergence"}, std::move(divergence)});
  return data;
}

std::vector<Float3> velocity_of(std::span<const Node> nodes, double scale) {
  std::vector<Float3> velocity(nodes.size());
  std::ranges::transform(nodes, velocity.begin(), [&](const Node& node) {
    return node.shift * (node.flag == Flag::missing ? no_value : static_cast<float>(scale));
  });
  return velocity;
}

LatticeData flow_of(const Lattice& lattice, std::span<const Node> nodes, double scale) {
  LatticeData data = with_derivatives(lattice, velocity_of(nodes, scale));
  const auto add = [&](const char* name, const auto& value_of) {
    std::ranges::transform(
        nodes, std::back_inserter(data.arrays.emplace_back(name, std::vector<std::string>{name}).values), value_of);
  };
  add("flag", [](const Node& node) { return static_cast<float>(node.flag); });
  add("peak_ratio", &Node::peak_ratio);
  add("correlation", &Node::correlation);
  return data;
}

std::vector<Node> nodes_on(const Windows& windows, const VectorField& field) {
  std::vector<Node> own = field.nodes.download();
  if (field.windows == windows) return own;
  std::vector<Node> nodes(windows.nodes.size());
  parallel_for(windows.nodes.size(),
               [&](Index i) { nodes[i] = field.windows.resample(own.data(), windows.centre(windows.nodes.place(i))); });
  return nodes;
}

}  // namespace fieldscope::piv

#include "engine/hydro/meshing/level_tracer.h"

#include <algorithm>
#include <optional>

namespace fieldscope::hydro::meshing {

LevelTracer::Vertex LevelTracer::crossing(Corner first, Corner second) const {
  // Whole-numbered heights often equal the level, and rings through the nodes themselves would touch.
  constexpr double clearance = 1e-3;
  if (first.node > second.node) std::swap(first, second);
  const double share =
      std::clamp((wanted_.level - first.height) / (second.height - first.height), clearance, 1 - clearance);
  return {{first.node, second.node}, first.position + (second.position - first.position) * share};
}

void LevelTracer::add(const std::array<Corner, 3>& corners, std::array<bool, 3> outer) {
  std::optional<Vertex> exit;
  std::optional<Vertex> entry;
  for (int k = 0; k < 3; ++k) {
    const Corner& from = corners[k];
    const Corner& to = corners[(k + 1) % 3];
    const bool starts_inside = wanted_.include(from.height);
    const bool ends_inside = wanted_.include(to.height);
    if (!starts_inside && !ends_inside) continue;
    const Vertex start = starts_inside ? Vertex{{from.node, from.node}} : entry.emplace(crossing(from, to));
    const Vertex end = ends_inside ? Vertex{{to.node, to.node}, to.position} : exit.emplace(crossing(from, to));
    if (outer[k]) next_.emplace(start.key, end);
  }
  if (exit && entry) next_.emplace(exit->key, *entry);
}

std::vector<Ring> LevelTracer::take_rings() {
  std::vector<Ring> rings;
  while (!next_.empty()) {
    std::vector<Vertex> walk{{next_.begin()->first}};
    std::map<Key, std::size_t> visited{{walk[0].key, 0}};
    for (auto step = next_.begin(); step != next_.end(); step = next_.find(walk.back().key)) {
      walk.push_back(step->second);
      next_.erase(step);
      const auto [earlier, is_new] = visited.emplace(walk.back().key, walk.size() - 1);
      if (is_new) continue;
      Ring& ring = rings.emplace_back();
      for (const Vertex& vertex : std::span(walk).subspan(earlier->second + 1)) {
        ring.push_back(vertex.position);
        if (vertex.key != earlier->first) visited.erase(vertex.key);
      }
      walk.resize(earlier->second + 1);
    }
  }
  return rings;
}

}  // namespace fieldscope::hydro::meshing

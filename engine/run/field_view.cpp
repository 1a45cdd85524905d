#include "engine/run/field_view.h"

#include <algorithm>

namespace fieldscope {

FieldView view_of(const Scene& scene, const Frame& frame, const Field& field) {
  const float* values = frame.values(field.key, scene.size_of(field.key));
  if (field.height.empty()) return {values, nullptr};
  const float* heights = frame.values(field.height, scene.size_of(field.height));
  if (heights == nullptr) return {};
  return {values, scene.field(field.height).location == field.location ? heights : nullptr};
}

FieldView view_of(const Scene& scene, const Frame& frame, const Field& field, int stratum) {
  FieldView view = view_of(scene, frame, field);
  if (!field.layered || view.values == nullptr) return view;
  const std::size_t cells = scene.mesh_of(field.key)->cells.size();
  view.values += std::min(std::max(stratum, 0) * cells, scene.size_of(field.key) - cells);
  return view;
}

const Field* ground_under(const Scene& scene, const Field& field) {
  for (const Layer& layer : scene.layers) {
    const std::span fields = layer.fields();
    if (!layer.is_backdrop() || fields.empty()) continue;
    const std::string& height = fields.front().height;
    if (!height.empty() && scene.mesh_of(height) == scene.mesh_of(field.key)) return &scene.field(height);
  }
  return nullptr;
}

}  // namespace fieldscope

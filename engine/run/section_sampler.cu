#include <cmath>

#include "engine/compute/launch.h"
#include "engine/run/section_sampler.h"

namespace fieldscope {
namespace {

/// A field's values under each column of a section, for one stratum after another.
struct FillColumns {
  MeshView mesh;
  const Point* places;
  const std::int32_t* owners;
  Index column_count;
  Index cell_count;
  FieldView field;
  bool on_nodes;
  bool smooth;
  float* values;

  FS_HOST_DEVICE float at(Index column, Index stratum) const {
    const std::int32_t index = owners[column] - 1;
    if (index < 0) return nothing;
    const Point place = places[column];
    if (on_nodes) return mesh.interpolate(field, mesh.cells[index], place).value;
    const FieldView on_cells{field.values + stratum * cell_count, field.heights};
    const float own = on_cells[index].value;
    if (!smooth || std::isnan(own)) return own;
    return mesh.interpolate(MeanAroundNodes{mesh, on_cells}, mesh.cells[index], place).value;
  }

  FS_HOST_DEVICE void operator()(Index i) const { values[i] = at(i % column_count, i / column_count); }
};

}  // namespace

VerticalSection sample_section(const Executor& exec, MeshSampler& meshes, const Scene& scene, const Frame& frame,
                               const SectionRequest& request) {
  const Field& field = scene.field(request.field);
  const auto& layer = std::get<MeshLayer>(scene.layer_of(field.key).content);
  const LineCover& cover = meshes.cover(layer.mesh, request.line, request.columns);
  const auto along = [&](const Field& wanted) {
    const std::size_t count = cover.owners.size() * (wanted.layered ? layer.strata.shares.size() : 1);
    const FieldView source = view_of(scene, frame, wanted);
    if (source.values == nullptr) return std::vector(count, nothing);
    auto values = Buffer<float>::unset(exec, count);
    exec.for_each("sample.section", static_cast<Index>(count),
                  FillColumns{meshes.view(layer.mesh), cover.places_on_device.data(), cover.owners.data(),
                              request.columns, std::ssize(layer.mesh->cells), source, wanted.location == Location::node,
                              request.smooth && is_linear(wanted.palette), values.data()});
    return values.download();
  };

  VerticalSection section{.corner_distances = cover.corner_distances,
                          .places = cover.places,
                          .top = along(scene.field(field.height)),
                          .shares = field.layered ? layer.strata.shares : std::vector{1.0},
                          .values = along(field)};
  const Field* ground = ground_under(scene, field);
  section.bottom = ground != nullptr ? along(*ground) : std::vector(section.top.size(), nothing);

  // The smooth ground stays still as the shore moves. The thickness is that of the present, and so is no use to maxima.
  const bool has_thickness = !layer.strata.thickness.empty() && field.cadence == Cadence::instant;
  if (!has_thickness || (request.smooth && ground != nullptr)) return section;
  const std::vector thickness = along(scene.field(layer.strata.thickness));
  for (std::size_t i = 0; i < thickness.size(); ++i) {
    if (const float bottom = section.top[i] - thickness[i]; !std::isnan(bottom)) section.bottom[i] = bottom;
  }
  return section;
}

}  // namespace fieldscope

#include <algorithm>
#include <cmath>

#include "engine/compute/launch.h"
#include "engine/run/field_view.h"
#include "engine/run/particles/painter.h"
#include "engine/run/particles/surface.h"

namespace fieldscope::volume {
namespace {

constexpr Index longest_backlog = 1 << 20;

/// The side of the square of threads that share a large particle: enough of them to keep the device busy.
int team_side(Device device, std::uint32_t particles) {
  const double threads = device.is_cuda() ? 1 << 22 : 1 << 8;
  return static_cast<int>(std::clamp(std::sqrt(threads / particles), 1.0, 32.0));
}

}  // namespace

ParticlePainter::ParticlePainter(const Executor& exec, const Frame& frame, const Lens& lens, Point3 origin,
                                 double deformation)
    : exec_(exec),
      frame_(frame),
      lens_(lens),
      origin_(origin.as<float>()),
      deformation_(static_cast<float>(deformation)) {
  exec_.wait_for(frame_.ready);
}

void ParticlePainter::paint(const ParticleDrawing& layer, const ColourScale& colours, bool flat, Hits hits) const {
  const std::optional<Cloud> cloud = cloud_of(layer);
  if (!cloud) return;
  const Patch image{0, 0, lens_.columns, lens_.rows};
  const Selection selection = selection_of(layer);
  Buffer<Word> nearest = splat(*cloud, selection, image);
  const float* values = frame_.values(layer.field.key, layer.count);
  exec_.for_each("particles.shade", image.size(),
                 ShadeParticles{{lens_, *cloud, {nearest.data()}}, values, colours, flat, hits});
  if (selection.values == nullptr) return;
  nearest = splat(*cloud, {}, image);
  exec_.for_each("particles.ghost", image.size(), ShadeGhost{{lens_, *cloud, {nearest.data()}}, flat, hits});
}

std::optional<PickedParticle> ParticlePainter::pick(std::span<const ParticleDrawing> layers, int column,
                                                    int row) const {
  std::optional<PickedParticle> picked;
  Word best = 0;
  for (const ParticleDrawing& layer : layers) {
    const std::optional<Cloud> cloud = cloud_of(layer);
    if (!cloud) continue;
    const Word word = splat(*cloud, selection_of(layer), {column, row, 1, 1}).download().front();
    if (word <= best) continue;
    best = word;
    const Index particle = Hits{&best}.payload(0);
    const auto [x, y, z] = cloud->positions.components;
    picked = {layer.field,
              value_of(frame_.values(layer.field.key, layer.count), particle),
              {value_of(x, particle), value_of(y, particle), value_of(z, particle)}};
  }
  return picked;
}

std::optional<Cloud> ParticlePainter::cloud_of(const ParticleDrawing& layer) const {
  const std::optional positions = vectors_in(frame_, layer.positions, layer.count);
  if (!positions || layer.count == 0) return {};
  const std::optional displacements = vectors_in(frame_, layer.displacements, layer.count);
  return Cloud{.count = static_cast<Index>(layer.count),
               .diameter = static_cast<float>(layer.diameter),
               .round = layer.is_scenery(),
               .positions = *positions,
               .displacements = displacements.value_or(VectorView{}),
               .deformation = displacements ? deformation_ : 0,
               .origin = origin_};
}

Selection ParticlePainter::selection_of(const ParticleDrawing& layer) const {
  return {frame_.values(layer.filter.key, layer.count), layer.threshold};
}

Buffer<Word> ParticlePainter::splat(const Cloud& cloud, Selection selection, Patch patch) const {
  Buffer<Word> nearest(exec_, patch.size());
  auto large = Buffer<std::uint32_t>::unset(exec_, std::min(cloud.count, longest_backlog));
  Buffer<std::uint32_t> length(exec_, 1);
  const Splatter splatter{lens_, cloud, patch, {nearest.data()}};
  const Backlog backlog{large.data(), length.data(), static_cast<std::uint32_t>(large.size())};
  const SplatSmall small{splatter, selection, backlog};
  exec_.for_each("particles.splat", small.batches() * SplatSmall::batch, small);

  if (const std::uint32_t left = std::min(length.download().front(), backlog.capacity); left > 0) {
    const int side = team_side(exec_.device(), left);
    exec_.for_each("particles.splat_large", Index{left} * side * side, SplatLarge{splatter, large.data(), side});
  }
  return nearest;
}

float ParticlePainter::value_of(const float* values, Index particle) const {
  float value = nothing;
  if (values != nullptr) copy_to_host(exec_, &value, values + particle, sizeof value);
  return value;
}

}  // namespace fieldscope::volume

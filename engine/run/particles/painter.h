#pragma once

#include <optional>

#include "engine/run/particles/splat.h"

namespace fieldscope::volume {

/// Draws the particles of one frame through one lens, and finds them again.
class ParticlePainter {
 public:
  /// `origin` is the place that the lens counts from. The executor and the frame must outlive the painter.
  ParticlePainter(const Executor& exec, const Frame& frame, const Lens& lens, Point3 origin, double deformation);

  /// Unless `flat`, the particles are lit.
  void paint(const ParticleDrawing& layer, const ColourScale& colours, bool flat, Hits hits) const;
  /// The nearest particle of any layer that one sample sees.
  std::optional<PickedParticle> pick(std::span<const ParticleDrawing> layers, int column, int row) const;

 private:
  /// Nothing if the frame lacks the positions.
  std::optional<Cloud> cloud_of(const ParticleDrawing& layer) const;
  Selection selection_of(const ParticleDrawing& layer) const;
  /// The words of `Splatter::nearest`.
  Buffer<Word> splat(const Cloud& cloud, Selection selection, Patch patch) const;
  float value_of(const float* values, Index particle) const;

  const Executor& exec_;
  const Frame& frame_;
  Lens lens_;
  Float3 origin_;
  float deformation_;
};

}  // namespace fieldscope::volume

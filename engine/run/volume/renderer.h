#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/run/volume/drawing.h"

namespace fieldscope {

/// What a viewer needs to choose a field's colours and level.
struct FieldSummary {
  Range values = empty_range;  ///< fixed unless the palette `is_linear`
  float median = 0;
  float peak = 0;    ///< one value in a thousand is greater
  float trough = 0;  ///< and one is less
  float level = 0;   ///< of an isosurface that shows the field's peaks, and not its noise
};

/// An image on the frame's device. Row 0 is at the bottom.
struct Rendering {
  Resolution resolution;
  Buffer<Colour> pixels;
};

struct PickedParticle {
  Field field;      ///< that its layer shows
  float value = 0;  ///< NaN for scenery
  Point3 position;  ///< without its displacement
};

/// Draws a scene that `is_rendered`, by casting rays on the device that holds the frame. One thread at a time may use
/// it, and its work is complete when a call returns. A lattice draws nothing if the frame lacks one of its fields.
/// Particles need only their positions.
class VolumeRenderer {
 public:
  explicit VolumeRenderer(Device device) : exec_(device) {}

  /// Only the first call for a `FieldVersion` reads the field.
  FieldSummary summarise(const Frame& frame, const LatticeDrawing& layer);
  FieldSummary summarise(const Frame& frame, const ParticleDrawing& layer);
  /// A round factor, at least 1, that makes the particles' displacements a few percent of the scene. It is 1 if any
  /// scenery moves, which would otherwise be drawn far from what it touches.
  double automatic_deformation(const Scene& scene, const Frame& frame) const;
  Rendering render(const Scene& scene, const Frame& frame, const RenderRequest& request);
  /// The value of the cell that holds `place`, or NaN.
  float probe(const Frame& frame, const LatticeDrawing& layer, Point3 place) const;
  /// The particle that `render` shows at `spot`, which runs from 0 to 1 from the image's lower left corner.
  std::optional<PickedParticle> pick(const Scene& scene, const Frame& frame, const RenderRequest& request,
                                     Point spot) const;

 private:
  struct Survey {
    FieldVersion version;
    std::optional<FieldSummary> summary;
    std::optional<Buffer<Range>> bricks;
  };
  class Pass;

  /// Null if the frame lacks a field that the layer needs.
  const float* values_for(const Frame& frame, const LatticeDrawing& layer) const;
  FieldSummary summary_of(const Frame& frame, const Field& field, const float* values, Index count);
  Survey& survey_of(const Frame& frame, const Field& field);

  Executor exec_;
  std::map<std::string, Survey> surveys_;
};

}  // namespace fieldscope

#pragma once

// The kernels that shade splatted particles as one surface.

#include <array>
#include <cmath>
#include <limits>

#include "engine/run/particles/cloud.h"
#include "engine/run/volume/shading.h"

namespace fieldscope::volume {

struct Relief {
  Float3 normal;
  float shelter = 0;  ///< 0 on a plane or a ridge, and up to 1 in a groove
};

/// The surface through the centres of the particles in sight. Those of a lattice's face lie in one plane however it
/// is turned, so no pattern of grains shows in its light.
struct Surface {
  static constexpr int spokes = 8;

  Lens lens;
  Cloud cloud;
  Hits nearest;

  /// From a fan of triangles between the sample's particle and those on a ring around it.
  FS_HOST_DEVICE Relief relief(Index sample) const {
    const Ray sight = lens.ray(sample);
    const Grain grain(lens, cloud, nearest.payload(sample));
    const Float3 face = grain.normal_at(grain.entry(sight).offset);
    const float pitch = lens.pitch.x / lens.magnification(grain.depth);
    const float ring = (cloud.round ? 2.0F : 1.4F) * cloud.diameter + 6 * pitch;
    // From afar, the steps of a curved body would be stripes.
    const float softness = clamped(1.3F - cloud.diameter / (12 * pitch), 0.03F, 1);

    std::array<Float3, spokes> arms;
    unrolled<spokes>([&](int spoke) {
      const Float3 arm = centre_beside(sample, direction_of(spoke) * (ring / pitch)) - grain.centre;
      arms[spoke] = dot(arm, arm) < 25 * ring * ring ? arm : Float3{};  // else it belongs to something else
    });
    Float3 sum;
    unrolled<spokes>([&](int spoke) {
      const Float3 area = cross(arms[spoke], arms[(spoke + 1) % spokes]) * (1 / (ring * ring));
      sum = sum + (cloud.round ? area : favouring(face, area, sight, softness * softness));
    });
    Relief relief{dot(sum, sum) > 1e-12F ? unit(sum) : face};
    unrolled<spokes>([&](int spoke) {
      relief.shelter += larger(dot(relief.normal, unit(arms[spoke])) - 0.2F, 0.0F) * (1.25F / spokes);
    });
    return relief;
  }

 private:
  FS_HOST_DEVICE static Float2 direction_of(int spoke) {
    const auto cosine = [](int eighths) {
      const float size = eighths % 2 == 1 ? 0.7071F : static_cast<float>(eighths % 4 == 0);
      return eighths > 2 && eighths < 6 ? -size : size;
    };
    return {cosine(spoke), cosine((spoke + 6) % spokes)};
  }

  /// NaN if no particle is seen there.
  FS_HOST_DEVICE Float3 centre_beside(Index sample, Float2 step) const {
    const int column = static_cast<int>(sample) % lens.columns + static_cast<int>(std::rint(step.x));
    const int row = static_cast<int>(sample) / lens.columns + static_cast<int>(std::rint(step.y));
    const Index there = static_cast<Index>(row) * lens.columns + column;
    const bool inside = column >= 0 && column < lens.columns && row >= 0 && row < lens.rows;
    return inside && nearest.has(there) ? cloud[nearest.payload(there)] : Float3{NAN, NAN, NAN};
  }

  /// Weighs a triangle by how well it agrees with the cube's face in sight, which keeps a body's edges sharp.
  /// At a `softness` of 1, all weigh the same.
  FS_HOST_DEVICE static Float3 favouring(Float3 face, Float3 area, const Ray& sight, float softness) {
    if (dot(area, area) < 0.01F) return {};  // of particles nearly in a line
    const Float3 normal = unit(dot(area, sight.direction) > 0 ? area * -1 : area);
    float agreement = larger(dot(normal, face), 0.0F);
    unrolled<4>([&](int /*squaring*/) { agreement *= agreement; });
    return normal * (agreement * (1 - softness) + softness);
  }
};

/// For each sample. A particle without a value is grey.
struct ShadeParticles {
  Surface surface;
  const float* values;
  ColourScale colours;
  bool flat;
  Hits hits;

  FS_HOST_DEVICE void operator()(Index sample) const {
    if (!surface.nearest.has(sample)) return;
    const float value = values == nullptr ? NAN : values[surface.nearest.payload(sample)];
    constexpr Rgb grey{0.66F, 0.68F, 0.71F};
    const Rgb colour = std::isnan(value) ? grey : colours(value);
    hits.offer(sample, surface.nearest.depth(sample), flat ? colour : shaded(colour, sample));
  }

  FS_HOST_DEVICE Rgb shaded(Rgb colour, Index sample) const {
    const Relief relief = surface.relief(sample);
    const Ray sight = surface.lens.ray(sample);
    if (surface.cloud.round) return lit(colour, relief.normal, surface.lens, sight);
    const float light = matte_light(relief.normal, surface.lens, sight);
    const float sheen = 0.5F * (1 - light) * larger(1 - 3 * colour.y, 0.0F);  // shade alone is lost on dark colours
    return (colour * light + Rgb{sheen, sheen, sheen}) * (1 - 0.5F * relief.shelter);
  }
};

/// For each sample. A ghost tints the background only, so what lies in it keeps its colours.
struct ShadeGhost {
  Surface surface;
  bool flat;
  Hits hits;

  FS_HOST_DEVICE void operator()(Index sample) const {
    if (!surface.nearest.has(sample) || hits.depth(sample) < INFINITY) return;
    const float light = flat ? 1 : matte_light(surface.relief(sample).normal, surface.lens, surface.lens.ray(sample));
    const float opacity = 0.14F + 0.45F * (1 - light);  // like glass, it shows most where it turns away
    constexpr Rgb tint{0.62F, 0.72F, 0.85F};
    hits.offer(sample, std::numeric_limits<float>::max(), hits.rgb(sample) * (1 - opacity) + tint * opacity);
  }
};

}  // namespace fieldscope::volume

#pragma once

// The kernels that cast rays through a volume, one for each `VolumeLook`.

#include <cmath>

#include "engine/run/volume/lattice_view.h"
#include "engine/run/volume/shading.h"

namespace fieldscope::volume {

/// For each sample. A slice is not lit, so it has the legend's colours.
struct CastSlice {
  Lens lens;
  LatticeView field;
  ColourScale colours;
  int axis;
  float node;
  bool smooth;
  float contour_step;   ///< or zero
  float contour_reach;  ///< half a contour's width, in samples
  Hits hits;

  FS_HOST_DEVICE float depth_along(const Ray& ray) const { return (node - ray.origin[axis]) * ray.pace(axis); }

  FS_HOST_DEVICE float value_along(const Ray& ray) const {
    Float3 point = ray.at(depth_along(ray));
    point[axis] = node;
    const float value = smooth ? field.blended(point) : NAN;
    return std::isnan(value) ? field.nearest(point) : value;
  }

  /// Whether a level lies between the values on two sides of a sample. Levels are a little low, or noise about a round
  /// value would be all contours.
  FS_HOST_DEVICE bool on_contour(Float2 sample, Float2 reach) const {
    const auto band = [&](Float2 place) {
      return std::floor(colours.place_of(value_along(field.in_nodes(lens.ray_through(place)))) / contour_step + 1e-3F);
    };
    return std::abs(band(sample + reach) - band(sample - reach)) > 0;
  }

  FS_HOST_DEVICE void operator()(Index sample) const {
    const Ray sight = lens.ray(sample);
    const Ray ray = field.in_nodes(sight);
    const Span span = field.crossing(ray, INFINITY).shared_with(lens.kept_part(sight));
    const float depth = depth_along(ray);
    if (depth <= span.from || depth >= span.to) return;
    const float value = value_along(ray);
    if (std::isnan(value)) return;
    Rgb colour = colours(value);
    if (contour_step > 0) {
      const Float2 centre = lens.project(sight.at(depth));
      if (on_contour(centre, {contour_reach, 0}) || on_contour(centre, {0, contour_reach}))
        colour = dot(colour, {0.3F, 0.6F, 0.1F}) > 0.4F ? colour * 0.25F : colour * 0.25F + Rgb{0.7F, 0.7F, 0.7F};
    }
    hits.offer(sample, depth, colour);
  }
};

/// For each sample, finds where the field first passes a level.
struct CastIsosurface {
  static constexpr float steps_per_cell = 3;

  Lens lens;
  LatticeView field;
  Bricks bricks;
  ColourScale colours;
  float level;
  Hits hits;

  /// The first depth in `span` at which the level is passed, or NaN.
  FS_HOST_DEVICE float passage(const Ray& ray, Span span) const {
    const int steps = 1 + static_cast<int>((span.to - span.from) * norm(ray.direction) * steps_per_cell);
    const float step = (span.to - span.from) / static_cast<float>(steps);
    float before = field.blended(ray.at(span.from)) - level;
    for (int i = 1; i <= steps; ++i) {
      const float depth = span.from + static_cast<float>(i) * step;
      const float after = field.blended(ray.at(depth)) - level;
      if ((before < 0 && after >= 0) || (before >= 0 && after < 0)) return depth - step * after / (after - before);
      before = after;
    }
    return NAN;
  }

  FS_HOST_DEVICE void operator()(Index sample) const {
    const Ray sight = lens.ray(sample);
    const Ray ray = field.in_nodes(sight);
    float depth = NAN;
    const Span open = field.crossing(ray, hits.depth(sample)).shared_with(lens.kept_part(sight));
    bricks.walk(ray, open, [&](Range range, Span span) {
      if (range.min < level && range.max >= level) depth = passage(ray, span);
      return std::isnan(depth);
    });
    if (depth > 0) hits.offer(sample, depth, lit(colours(level), field.gradient(ray.at(depth)), lens, sight));
  }
};

/// For each pixel, adds the light of the strongest value in front of what is opaque. In perspective it dims with depth.
struct CastGlow {
  static constexpr float steps_per_cell = 1.5F;

  Lens lens;
  int samples;  ///< along each side of a pixel
  LatticeView field;
  Bricks bricks;
  ColourScale colours;
  Span depths;  ///< of the scene
  Hits hits;
  Colour* pixels;

  FS_HOST_DEVICE float clarity(float depth) const {
    return lens.perspective ? 1 - 0.7F * (depth - depths.from) / (depths.to - depths.from) : 1;
  }

  FS_HOST_DEVICE void operator()(Index pixel) const {
    const int column = static_cast<int>(pixel) % (lens.columns / samples) * samples;
    const int row = static_cast<int>(pixel) / (lens.columns / samples) * samples;
    const float half = 0.5F * static_cast<float>(samples);
    const Ray sight = lens.ray_through({static_cast<float>(column) + half, static_cast<float>(row) + half});
    const Ray ray = field.in_nodes(sight);
    const float step = 1 / (steps_per_cell * norm(ray.direction));

    float strongest = 0;
    float shown = 0;
    const Span open = field.crossing(ray, hits.depth(static_cast<Index>(row) * lens.columns + column));
    bricks.walk(ray, open.shared_with(lens.kept_part(sight)), [&](Range range, Span span) {
      const float clear = clarity(span.from);
      const float most = clear * larger(colours.strength(range.min), colours.strength(range.max));
      const int steps = 1 + static_cast<int>((span.to - span.from) / step);
      for (int i = 0; i < steps && range.min <= range.max && most > strongest; ++i) {
        const float depth = span.from + (span.to - span.from) * static_cast<float>(i) / static_cast<float>(steps);
        const float value = field.blended(ray.at(depth));
        const float strength = clarity(depth) * colours.strength(value);
        if (strength <= strongest) continue;
        strongest = strength;
        shown = value;
      }
      return clear > strongest;
    });
    if (strongest <= 0) return;
    const Rgb under = rgb_of(pixels[pixel]);
    pixels[pixel] = colour_of(under + times(colours(shown) * strongest, Rgb{1, 1, 1} - under));
  }
};

}  // namespace fieldscope::volume

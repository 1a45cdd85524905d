#pragma once

// The kernel that draws arrows: each casts the rays of the samples that it may cover.

#include <cmath>

#include "engine/run/volume/arrow_layout.h"
#include "engine/run/volume/field_survey.h"
#include "engine/run/volume/shading.h"

namespace fieldscope::volume {

struct Touch {
  float depth = INFINITY;
  Float3 normal;
};

/// A cone or a cylinder, closed at its base.
struct Cone {
  Float3 base;
  Float3 axis;  ///< a unit vector
  float length;
  float radius;  ///< at the base
  float taper;   ///< the radius lost for each unit of length

  /// Where the ray enters, also behind its origin. That must be close by, or rounding swamps the radius.
  FS_HOST_DEVICE Touch touch(const Ray& ray) const {
    const float along = dot(ray.origin - base, axis);
    const float advance = dot(ray.direction, axis);
    const Ray across{ray.origin - base - axis * along, ray.direction - axis * advance};
    if (advance > 0 && norm(across.at(-along / advance)) <= radius) return {-along / advance, axis * -1};

    // |across(t)|² = (width + widening t)² is a t² + 2 b t + c = 0.
    const float width = radius - taper * along;
    const float widening = -taper * advance;
    const float a = dot(across.direction, across.direction) - widening * widening;
    const float b = dot(across.origin, across.direction) - width * widening;
    const float c = dot(across.origin, across.origin) - width * width;
    if (b * b < a * c) return {};
    const float spread = std::sqrt(b * b - a * c);
    const float depth = b < 0 ? c / (spread - b) : -(b + spread) / a;
    const float height = along + advance * depth;
    return height >= 0 && height <= length ? Touch{depth, unit(across.at(depth)) + axis * taper} : Touch{};
  }
};

/// For `lanes` threads an arrow, which take its rows of samples in turn. An arrow is centred on its node.
struct DrawArrows {
  static constexpr int lanes = 16;
  static constexpr float head_share = 0.38F;  // of the length
  static constexpr float shortest = 0.06F;    // of a full arrow. Less would be dust.
  static constexpr float longest = 1.5F;      // likewise, so that a stray vector does not cross the scene

  Lens lens;
  Lattice lattice;
  ArrowLayout layout;
  VectorView vectors;
  const float* values;
  ColourScale colours;
  float full_magnitude;
  float full_length;
  Hits hits;

  FS_HOST_DEVICE void operator()(Index thread) const {
    const Index3 node = layout.node(thread / lanes);
    const Index i = lattice.extent.index(node);
    const Float3 vector = vectors[i] * (1 / full_magnitude);
    const float share = norm(vector);
    const Float3 centre = lattice.at(node.as<double>()).as<float>();
    if (!std::isfinite(share + values[i]) || share < shortest || !lens.keeps(centre)) return;

    const float length = full_length * smaller(share, longest);
    const float radius = 0.14F * smaller(length, 1.5F * static_cast<float>(layout.pitch));
    const float head_length = smaller(head_share * length, 3 * radius);
    const Float3 axis = unit(vector);
    const Float3 tail = centre - axis * (length / 2);
    const Cone shaft{tail, axis, length - head_length, 0.36F * radius, 0};
    const Cone head{tail + axis * shaft.length, axis, head_length, radius, radius / head_length};
    draw(shaft, colours(values[i]), static_cast<int>(thread % lanes));
    draw(head, colours(values[i]), static_cast<int>(thread % lanes));
  }

  FS_HOST_DEVICE void draw(const Cone& cone, Rgb colour, int lane) const {
    const Float3 end = cone.base + cone.axis * cone.length;
    const float nearest = smaller(lens.depth_of(cone.base), lens.depth_of(end)) - cone.radius;
    if (lens.perspective && nearest < 0.1F * lens.distance) return;  // it would block the view

    const Float2 from = lens.project(cone.base);
    const Float2 line = lens.project(end) - from;
    // Perspective stretches what is off the axis.
    const float reach = 1.15F * cone.radius * lens.magnification(nearest) / smaller(lens.pitch.x, lens.pitch.y) + 1;
    const auto sample_at = [](float place, int count) {
      return static_cast<int>(clamped(place, 0, static_cast<float>(count)));
    };
    const float middle = lens.depth_of(cone.base + cone.axis * (cone.length / 2));
    const float per_row = inverse(line.y);
    const int end_row = sample_at(from.y + larger(line.y, 0.0F) + reach, lens.rows);
    for (int row = sample_at(from.y + smaller(line.y, 0.0F) - reach, lens.rows) + lane; row < end_row; row += lanes) {
      const float up = static_cast<float>(row) + 0.5F - from.y;
      const float a = from.x + line.x * clamped((up - reach) * per_row, 0, 1);
      const float b = from.x + line.x * clamped((up + reach) * per_row, 0, 1);
      const int end_column = sample_at(larger(a, b) + reach, lens.columns);
      for (int column = sample_at(smaller(a, b) - reach, lens.columns); column < end_column; ++column) {
        const Ray ray = lens.ray(column, row);
        const Touch touch = cone.touch({ray.at(middle), ray.direction});
        if (!(touch.depth < INFINITY)) continue;
        hits.offer(static_cast<Index>(row) * lens.columns + column, middle + touch.depth,
                   lit(colour, touch.normal, lens, ray));
      }
    }
  }
};

}  // namespace fieldscope::volume

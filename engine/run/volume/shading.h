#pragma once

// From values to colours, and from colours to the image.

#include <bit>
#include <cmath>
#include <cstdint>

#include "engine/compute/atomics.h"
#include "engine/run/volume/rays.h"

namespace fieldscope::volume {

/// Red, green and blue from 0 to 1.
using Rgb = Float3;

FS_HOST_DEVICE Rgb rgb_of(Colour colour) {
  return Index3{colour.red, colour.green, colour.blue}.as<float>() * (1.0F / 255);
}

FS_HOST_DEVICE Colour colour_of(Rgb rgb) {
  const auto byte = [](float level) { return static_cast<std::uint8_t>(std::rint(255 * clamped(level, 0, 1))); };
  return {byte(rgb.x), byte(rgb.y), byte(rgb.z), 255};
}

/// A `Colouring` on the device.
struct ColourScale {
  const Colour* colours;
  int count;
  Range range;
  bool diverging;
  bool cyclic;
  bool labels;
  bool logarithmic;

  /// In the terms of the range.
  FS_HOST_DEVICE float place_of(float value) const {
    if (!logarithmic) return value;
    const float least = range.min - 0.01F;  // below it, contours would crowd without end
    const float place = std::log10(value);
    return value <= 0 || place < least ? least : place;
  }
  FS_HOST_DEVICE float fraction(float value) const { return (place_of(value) - range.min) / (range.max - range.min); }

  FS_HOST_DEVICE Rgb operator()(float value) const {
    constexpr float golden = 0.618034F;  // its multiples put consecutive labels far apart
    float place = labels ? golden * value : fraction(value);
    if (cyclic || labels) place -= std::floor(place);
    return rgb_of(colours[static_cast<int>(std::rint(clamped(place, 0, 1) * static_cast<float>(count - 1)))]);
  }

  /// How brightly a value glows, from 0 to 1. Zero for NaN.
  FS_HOST_DEVICE float strength(float value) const {
    return clamped(diverging ? std::abs(2 * fraction(value) - 1) : fraction(value), 0, 1);
  }
};

/// Towards a lamp above the left shoulder of a viewer who lies in the direction `back`.
FS_HOST_DEVICE Float3 lamp_for(const Lens& lens, Float3 back) {
  return unit(back + lens.up * 0.8F - lens.right * 0.5F);
}

/// A mild light that leaves colours readable: 1 for a surface that faces the viewer, and never under a half.
FS_HOST_DEVICE float matte_light(Float3 normal, const Lens& lens, const Ray& ray) {
  const Float3 back = lens.forward * -1;
  const Float3 facing = dot(normal, ray.direction) > 0 ? normal * -1 : normal;
  return 0.5F + 0.3545F * larger(dot(facing, back), 0.0F) + 0.2F * larger(dot(facing, lamp_for(lens, back)), 0.0F);
}

/// Blinn and Phong's model for either side of a surface.
FS_HOST_DEVICE Rgb lit(Rgb colour, Float3 normal, const Lens& lens, const Ray& ray) {
  const Float3 back = unit(ray.direction) * -1;
  const Float3 facing = unit(dot(normal, back) < 0 ? normal * -1 : normal);
  const Float3 lamp = lamp_for(lens, back);
  float gloss = larger(dot(facing, unit(lamp + back)), 0.0F);
  unrolled<5>([&](int /*squaring*/) { gloss *= gloss; });
  const float diffuse = 0.36F + 0.2F * dot(facing, back) + 0.54F * larger(dot(facing, lamp), 0.0F);
  return colour * diffuse + Rgb{1, 1, 1} * (0.22F * gloss);
}

/// The nearest opaque thing that each sample sees: its depth, inverted, above its colour or another payload. So the
/// greatest word wins, in whatever order they come. Zero stands for nothing.
struct Hits {
  Word* words;

  FS_HOST_DEVICE static Word word_of(float depth, std::uint32_t payload) {
    return static_cast<Word>(~std::bit_cast<std::uint32_t>(depth)) << 32 | payload;
  }
  FS_HOST_DEVICE static Word word_of(float depth, Rgb rgb) {
    return word_of(depth, std::bit_cast<std::uint32_t>(colour_of(rgb)));
  }
  template <class Payload>
  FS_HOST_DEVICE void offer(Index sample, float depth, Payload payload) const {
    atomic_raise(words[sample], word_of(depth, payload));
  }
  /// Whether an offer from `depth` or beyond is sure to lose. Other threads may be making theirs.
  FS_HOST_DEVICE bool hides(Index sample, float depth) const {
#ifdef __CUDA_ARCH__
    const Word seen = words[sample];
#else
    const Word seen = std::atomic_ref(words[sample]).load(std::memory_order_relaxed);
#endif
    return seen > word_of(larger(depth, 0.0F), ~0U);
  }
  FS_HOST_DEVICE bool has(Index sample) const { return words[sample] != 0; }
  FS_HOST_DEVICE std::uint32_t payload(Index sample) const { return static_cast<std::uint32_t>(words[sample]); }
  FS_HOST_DEVICE float depth(Index sample) const {
    return std::bit_cast<float>(~static_cast<std::uint32_t>(words[sample] >> 32));
  }
  FS_HOST_DEVICE Rgb rgb(Index sample) const { return rgb_of(std::bit_cast<Colour>(payload(sample))); }
};

}  // namespace fieldscope::volume

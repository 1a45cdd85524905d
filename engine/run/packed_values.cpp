#include "engine/run/packed_values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

namespace fieldscope {
namespace {

using Half = _Float16;
using Mask = std::uint32_t;

constexpr std::size_t mask_bits = 32;

std::size_t masks_for(std::size_t count) { return (count + mask_bits - 1) / mask_bits; }

/// A power of two, in multiples of which the largest value is near the top of half precision's range.
float unit_for(std::span<const float> values) {
  float largest = 1e-30F;
  for (const float value : values) largest = std::max(largest, std::isfinite(value) ? std::abs(value) : 0);
  return std::ldexp(1.0F, std::ilogb(largest) - 14);
}

}  // namespace

void put_packed(Archive& archive, const std::string& name, std::span<const float> values) {
  const float unit = unit_for(values);
  std::vector<Mask> masks(masks_for(values.size()));
  std::vector<Half> kept;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == 0) continue;
    masks[i / mask_bits] |= Mask{1} << (i % mask_bits);
    kept.push_back(static_cast<Half>(values[i] / unit));
  }
  archive.put(name + "/unit", std::vector{unit});
  archive.put(name + "/masks", std::move(masks));
  archive.put(name + "/halves", std::move(kept));
}

bool has_packed(const Archive& archive, const std::string& name) { return archive.has(name + "/masks"); }

std::vector<float> get_packed(const Archive& archive, const std::string& name, std::size_t count) {
  const float unit = archive.get<float>(name + "/unit", 1).front();
  const std::vector masks = archive.get<Mask>(name + "/masks", masks_for(count));
  std::size_t marked = 0;
  for (const Mask mask : masks) marked += std::popcount(mask);
  const std::vector kept = archive.get<Half>(name + "/halves", marked);

  std::vector<float> values(count);
  auto next = kept.begin();
  for (std::size_t i = 0; i < count; ++i) {
    if ((masks[i / mask_bits] >> (i % mask_bits) & 1U) != 0) values[i] = static_cast<float>(*next++) * unit;
  }
  return values;
}

}  // namespace fieldscope

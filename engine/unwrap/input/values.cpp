#include "engine/unwrap/input/values.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/unwrap/method/pixels.h"

namespace fieldscope::unwrap {
namespace {

constexpr Index grain = 1 << 16;
constexpr float endless = std::numeric_limits<float>::infinity();

struct ValueRange {
  float min = endless;
  float max = -endless;

  bool empty() const { return min > max; }
  bool exceeds_a_cycle() const { return max - min > 1.001F * cycle; }

  bool spans(float from, float to) const {
    const float tolerance = 0.01F * (to - from);
    return min >= from - tolerance / 100 && min < from + tolerance && max <= to + tolerance / 100 &&
           max > to - tolerance;
  }
};

/// Of the values that lie strictly within `limits`.
ValueRange range_of(const HostArray<float>& values, ValueRange limits = {-endless, endless}) {
  ValueRange whole;
  std::mutex mutex;
  parallel_ranges(std::ssize(values), grain, [&](Index first, Index end) {
    ValueRange part;
    for (Index i = first; i < end; ++i) {
      const float value = values[i] > limits.min && values[i] < limits.max ? values[i] : no_value;
      part = {smaller(value, part.min), larger(value, part.max)};
    }
    const std::scoped_lock lock(mutex);
    whole = {std::min(whole.min, part.min), std::max(whole.max, part.max)};
  });
  return whole;
}

template <class Change>
void change_each(HostArray<float>& values, const Change& change) {
  parallel_for(values.size(), [&](std::size_t i) { values[i] = change(values[i]); }, grain);
}

/// Measured phase is hardly ever exactly zero, and never in a block; a made-up ramp is, but only along a line.
bool has_block_of_zeros(const HostArray<float>& phase, int columns) {
  std::atomic<bool> found = false;
  parallel_for(
      std::max<Index>(std::ssize(phase) - columns - 1, 0),
      [&](Index i) {
        if (phase[i] == 0 && phase[i + 1] == 0 && phase[i + columns] == 0 && phase[i + columns + 1] == 0 && !found)
          found = true;
      },
      grain);
  return found;
}

/// An extreme such as -9999, many cycles from all other values, is fill. Masks it, and returns the range of the rest.
ValueRange mask_fill(HostArray<float>& phase, Log& log) {
  constexpr float gap = 10 * cycle;
  const ValueRange whole = range_of(phase);
  if (whole.max - whole.min < gap) return whole;
  const ValueRange inner = range_of(phase, whole);
  if (inner.empty()) return whole;
  for (const float extreme : {whole.min, whole.max}) {
    if (extreme > inner.min - gap && extreme < inner.max + gap) continue;
    change_each(phase, [=](float value) { return value == extreme ? no_value : value; });
    log.warn(fmt::format("The value {:g} is far from all others, and is taken for no data.", extreme));
  }
  return range_of(phase);
}

/// Even in pure noise, only a quarter of the steps of unwrapped phase are over half a cycle.
bool mostly_jumps(const HostArray<float>& values) {
  Index lead = 0;
  for (std::size_t i = 1; i < values.size(); i += values.size() >> 16 | 1) {
    const float step = std::abs(values[i] - values[i - 1]);
    if (step > 0) lead += step > pi ? 1 : -1;
  }
  return lead > 0;
}

/// Why values can hardly be radians, or empty.
std::string doubt_about(const HostArray<float>& values, ValueRange range, const Band& band) {
  if (band.type == SampleType::byte || band.type == SampleType::integer) return "whole numbers";
  if (range.spans(-180, 180) || range.spans(0, 360)) return "degrees";
  if (range.spans(-0.5, 0.5) || (!range.empty() && range.min >= 0 && range.max <= 1.001F)) return "cycles or coherence";
  if (range.exceeds_a_cycle() && mostly_jumps(values)) return "amplitude, for most neighbours differ by over pi";
  return {};
}

}  // namespace

void interpret_phase(HostArray<float>& phase, int columns, const Source& source, const InputSettings& settings,
                     Log& log) {
  const Band& band = source.description();
  const bool names_nodata = band.nodata && !std::isnan(*band.nodata);
  if (settings.zeros == Zeros::nodata ||
      (settings.zeros == Zeros::automatic && !names_nodata && has_block_of_zeros(phase, columns))) {
    change_each(phase, [](float value) { return value == 0 ? no_value : value; });
    log.note("A phase of exactly zero is taken for no data.");
  }
  const ValueRange range = mask_fill(phase, log);
  const bool in_degrees = settings.unit == PhaseUnit::degrees ||
                          (settings.unit == PhaseUnit::automatic && lower_case(band.unit).starts_with("deg"));
  if (in_degrees || settings.unit == PhaseUnit::cycles) {
    change_each(phase, [factor = in_degrees ? cycle / 360 : cycle](float value) { return value * factor; });
    return;
  }
  if (const std::string doubt = doubt_about(phase, range, band);
      settings.unit == PhaseUnit::automatic && !doubt.empty()) {
    throw InputError(
        fmt::format("the values of {} run from {:.4g} to {:.4g} and look like {}; if they are phase, say in which unit",
                    source.name(), range.min, range.max, doubt),
        "input.unit");
  }
  if (std::max(-range.min, range.max) > 1e6) {
    throw InputError(
        fmt::format("the values of {} run from {:.4g} to {:.4g}, so they are not phase; check its type, its byte order "
                    "and its nodata value",
                    source.name(), range.min, range.max));
  }
  if (range.exceeds_a_cycle())
    log.warn("The phase spans more than one cycle. It is taken to be unwrapped already, and is wrapped first.");
}

bool spans_one_cycle(const HostArray<float>& values) {
  const ValueRange range = range_of(values);
  return range.spans(-pi, pi) || range.spans(0, cycle);
}

void interpret_coherence(HostArray<float>& coherence, const Source& source) {
  const ValueRange range = range_of(coherence);
  const Band& band = source.description();
  // Interpolation overshoots a little.
  constexpr float slack = 0.25;
  const bool of_255 = range.max > 1 + slack && range.max <= 255 && (band.type == SampleType::byte || range.max > 100);
  if (range.min < -slack || (range.max > 1 + slack && !of_255)) {
    throw InputError(
        fmt::format("the values of {} run from {:.4g} to {:.4g}, but coherence runs from 0 to 1, or from 0 to 255",
                    source.name(), range.min, range.max));
  }
  // Zero as a nodata value cannot be told from a coherence of zero, where there still is a phase.
  const float without_data = band.nodata == 0 ? 0 : no_value;
  change_each(coherence, [=, scale = of_255 ? 1.0F / 255 : 1](float value) {
    return std::isnan(value) ? without_data : std::clamp(value * scale, 0.0F, 1.0F);
  });
}

}  // namespace fieldscope::unwrap

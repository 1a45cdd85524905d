#include "engine/unwrap/input/setup.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/unwrap/input/reading.h"
#include "engine/unwrap/input/wavelength.h"

namespace fieldscope::unwrap {
namespace {

std::size_t host_bytes(const Grid& grid) { return 40 * grid.size(); }

}  // namespace

std::size_t device_bytes(const Grid& grid) { return 80 * grid.size() + (std::size_t{64} << 20); }

Stack survey_for(Device device, const InputSettings& settings) {
  Stack stack = survey(settings);
  const std::string scene =
      fmt::format("a scene of {} by {} pixels", format_count(stack.grid.columns), format_count(stack.grid.rows));
  try {
    if (stack.grid.size() > 2'000'000'000) throw InputError(scene + " is past the limit of 2 billion");
    require_memory(device, device_bytes(stack.grid), scene);
    require_memory(Device::cpu(), host_bytes(stack.grid), scene);
  } catch (const InputError& error) {
    throw InputError(std::string(error.what()) + "; take more looks, or crop it", "input.looks_across");
  }
  return stack;
}

void check_pairs(const Stack& stack, std::span<const Pair> pairs, const InputSettings& settings,
                 const std::function<void()>& before_pair) {
  for (const Pair& pair : pairs) {
    blaming("input.crop", [&] {
      require_memory(Device::cpu(), host_bytes(stack.grid) + bytes_before_looks(stack, pair),
                     "without a smaller crop, reading phase or coherence before its looks are taken");
    });
    before_pair();
    if (stack.pairs.size() > 1) check_values(stack, pair, settings);
  }
}

void note_input(const Stack& stack, const Settings& settings, Log& log) {
  const Pair& first = stack.pairs.front();
  const char* values = first.signal.is_complex() ? "complex values" : "phase";
  const char* kind = first.secondary ? "two SLC images" : values;
  log.note(fmt::format("{} by {} pixels from {}{}.", format_count(stack.grid.columns), format_count(stack.grid.rows),
                       kind, stack.pairs.size() > 1 ? fmt::format(", in {} pairs", stack.pairs.size()) : ""));
  if (!stack.placed) log.note("The input is not on a map, so x is its column and y its line.");
  if (stack.pairs.size() > 1 &&
      !std::ranges::all_of(stack.pairs, [](const Pair& pair) { return pair.dates.has_value(); }))
    log.warn("Not all file names give two dates, such as 20240105_20240117. Closure and MintPy need them.");
  if (settings.displacement.wavelength) return;
  const auto wavelength = [&](const Pair& pair) { return wavelength_of(pair, settings.displacement).value_or(0); };
  if (std::ranges::all_of(stack.pairs, wavelength)) {
    log.note(fmt::format("The wavelength is {:.6g} m.", wavelength(first)));
  } else {
    log.note("The input does not give the radar's wavelength. Set displacement.wavelength to get displacement.");
  }
}

void require_data(const Stack& stack, const Settings& settings, const Interferogram& input) {
  if (settings.method.least_coherence > 0 && input.coherence.empty())
    throw InputError("needs input.coherence, or two SLC images with eight looks or more", "method.least_coherence");
  if (stack.pairs.size() > 1) return;
  const auto has_data = [&](Index i) { return input.has_data(i, settings.method.least_coherence); };
  if (std::ranges::none_of(std::views::iota(Index{0}, input.extent.size()), has_data))
    throw InputError("every pixel is masked or has no data", "input.interferogram");
  const std::optional<Point> reference = settings.displacement.reference;
  if (!reference) return;
  const int radius = settings.displacement.reference_radius;
  const Point point = stack.grid.to_pixel(*reference);
  const Pixel corner{static_cast<int>(point.y) - radius, static_cast<int>(point.x) - radius};
  const Extent around{2 * radius + 1, 2 * radius + 1};
  for (Index i = 0; i < around.size(); ++i) {
    const Pixel pixel = corner.moved(around.pixel(i).row, around.pixel(i).column);
    if (input.extent.contains(pixel) && has_data(input.extent.index(pixel))) return;
  }
  throw InputError("the pixels there are masked or have no data", "displacement.reference");
}

}  // namespace fieldscope::unwrap

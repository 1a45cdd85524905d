#include "engine/unwrap/input/pairs.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace fieldscope::unwrap {
namespace {

namespace fs = std::filesystem;

Pair pair_of_images(const InputSettings& settings) {
  const auto open_image = [&](const fs::path& file, const std::string& key) {
    if (file.empty()) throw InputError("is needed to go with the other SLC image", key);
    Source image = blaming(key, [&] { return open_signal(file, settings); });
    if (!image.is_complex())
      throw InputError(image.name() + " does not hold complex values, as an SLC image does", key);
    return image;
  };
  return {.signal = open_image(settings.reference_slc, "input.reference_slc"),
          .secondary = open_image(settings.secondary_slc, "input.secondary_slc"),
          .dates = dates_of_images(settings.reference_slc, settings.secondary_slc)};
}

std::vector<Pair> open_signals(const InputSettings& settings) {
  const bool has_images = !settings.reference_slc.empty() || !settings.secondary_slc.empty();
  if (has_images == !settings.interferograms.empty()) {
    throw InputError(has_images ? "give an interferogram or two SLC images, not both"
                                : "is required, unless two SLC images are given",
                     "input.interferogram");
  }
  if (has_images) return {pair_of_images(settings)};
  std::vector<Pair> pairs;
  for (const fs::path& file : settings.interferograms) {
    Pair& pair = pairs.emplace_back(blaming("input.interferogram", [&] { return open_signal(file, settings); }));
    pair.dates = dates_of(pair.signal.raster.file, pair.signal.raster.metadata);
  }
  return pairs;
}

/// Pairs are named by their dates, or else by their files.
void name_pairs(std::vector<Pair>& pairs) {
  std::map<std::string, const Pair*> named;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Pair& pair = pairs[i];
    pair.name =
        pair.dates ? pair.dates->name() : fmt::format("{:03}_{}", i + 1, pair.signal.raster.file.stem().string());
    const auto [other, is_new] = named.emplace(pair.name, &pair);
    if (is_new) continue;
    throw InputError(fmt::format("{} and {} are both of the dates {}; name one interferogram for each pair",
                                 other->second->signal.name(), pair.signal.name(), pair.name),
                     "input.interferogram");
  }
}

/// The one of `files` that goes with a pair: by dates where all have them, and else by order.
fs::path partner_of(const std::vector<Pair>& pairs, std::size_t index, const std::vector<fs::path>& files,
                    const std::vector<std::optional<Dates>>& dates) {
  const Pair& pair = pairs[index];
  if (files.size() == 1) return files.front();
  if (pair.dates && std::ranges::count(dates, std::optional<Dates>()) == 0) {
    const auto matches = std::ranges::count(dates, pair.dates);
    if (matches != 1)
      throw InputError(fmt::format("{} of these files are of the dates {}, and one must be",
                                   matches == 0 ? "none" : std::to_string(matches), pair.name));
    return files[std::ranges::find(dates, pair.dates) - dates.begin()];
  }
  if (files.size() != pairs.size())
    throw InputError(fmt::format("there are {} files for {} interferograms; give one for each, or one for all",
                                 files.size(), pairs.size()));
  return files[index];
}

void open_partners(std::vector<Pair>& pairs, const std::vector<fs::path>& files, std::optional<Source> Pair::* member,
                   const std::function<Source(const fs::path&, const Source&)>& open) {
  std::vector<std::optional<Dates>> dates;
  std::ranges::transform(files, std::back_inserter(dates), [](const fs::path& file) { return dates_of(file); });
  for (std::size_t i = 0; i < pairs.size() && !files.empty(); ++i)
    pairs[i].*member = open(partner_of(pairs, i, files, dates), pairs[i].signal);
}

void require_own_coherence(const Pair& pair) {
  if (!pair.coherence || !pair.dates) return;
  const std::optional<Dates> dates = dates_of(pair.coherence->raster.file, pair.coherence->raster.metadata);
  if (!dates || dates == pair.dates || dates == Dates{pair.dates->second, pair.dates->first}) return;
  throw InputError(fmt::format("{} is of the dates {}, but {} is of {}; a file for other pairs must have no dates",
                               pair.coherence->name(), dates->name(), pair.signal.name(), pair.name),
                   "input.coherence");
}

}  // namespace

std::vector<Pair> open_pairs(const InputSettings& settings) {
  std::vector<Pair> pairs = open_signals(settings);
  name_pairs(pairs);
  blaming("input.coherence", [&] {
    open_partners(pairs, settings.coherences, &Pair::coherence,
                  [&](const fs::path& file, const Source& signal) { return open_coherence(file, signal, settings); });
  });
  blaming("input.mask", [&] {
    open_partners(pairs, settings.masks, &Pair::mask,
                  [&](const fs::path& file, const Source& signal) { return open_mask(file, signal, settings); });
  });
  for (const Pair& pair : pairs) require_own_coherence(pair);
  return pairs;
}

}  // namespace fieldscope::unwrap

#include "engine/piv/input/cleaner.h"

#include <numeric>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/statistics.h"
#include "engine/piv/calibration/peaks.h"
#include "engine/piv/input/image_series.h"
#include "engine/piv/method/filters.h"

namespace fieldscope::piv {
namespace {

Image shown_pixels(const Settings& settings, std::size_t camera, ImageSize size) {
  Image shown(size, 1);
  if (camera < settings.cameras.size() && !settings.cameras[camera].mask.empty()) {
    blaming(camera_key(camera, "mask"), [&] {
      shown = read_image(settings.cameras[camera].mask);
      if (shown.size() != size)
        throw InputError(fmt::format("it has {} by {} pixels, and the images {} by {}", shown.columns, shown.rows,
                                     size.columns, size.rows));
    });
    for (float& value : shown.values) value = value == 0 ? 0 : 1;
  }
  for (const DrawnMask& mask : settings.masks) {
    const std::vector<Point> corners = mask.region.outline();
    for (int row = 0; std::cmp_equal(mask.camera, camera + 1) && row < size.rows; ++row)
      for_each_run(corners, !mask.keeps_inside, row, size.columns,
                   [&](int first, int end) { std::fill_n(&shown(0, row) + first, end - first, 0); });
  }
  return shown;
}

void lower(std::vector<Image>& minima, const std::vector<Image>& images) {
  if (minima.empty()) minima = images;
  const auto lower_one = [&](std::size_t c) {
    std::ranges::transform(minima[c].values, images[c].values, minima[c].values.begin(), std::ranges::min);
  };
  parallel_for(minima.size(), lower_one, 1);
}

Exposures<Image> minimum_over_time(const Recording& recording, const std::function<void()>& between_images) {
  if (recording.pairs < (recording.exposures_alike ? 2U : 3U))
    throw InputError("a minimum over time needs three or more moments", "preprocessing.background");
  Exposures<Image> minima;
  for (const std::size_t pair : recording.some_pairs(50)) {
    between_images();
    const Exposures<Image> images = recording.read(pair);
    lower(minima[0], images[0]);
    lower(minima.at(recording.exposures_alike ? 0 : 1), images[1]);
  }
  if (recording.exposures_alike) minima[1] = minima[0];
  return minima;
}

/// Particles hardly reach the darkest fifth of the pixels, so its spread is that of the noise. For a normal
/// distribution the quantiles at 5% and 20% lie 1.645 and 0.842 deviations under the mean.
Cleaner::Levels noise_of(const Image& image, const Image& shown) {
  std::vector<float> values;
  for (std::size_t i = 0; i < image.values.size(); i += image.values.size() >> 17 | 1) {
    if (shown.values[i] > 0) values.push_back(image.values[i]);
  }
  const float fifth = quantile(values, 0.2);
  const float noise = (fifth - quantile(values, 0.05)) / (1.645F - 0.842F);
  return {fifth + 0.842F * noise, noise, noise};
}

/// A median in which bright peaks count for more than specks, but not so much that glare or hot pixels prevail.
float typical_height(const std::vector<Peak>& peaks) {
  const float limit = peaks[peaks.size() / 20].height;
  std::vector<double> running(peaks.size());
  std::transform_inclusive_scan(peaks.begin(), peaks.end(), running.begin(), std::plus<>{},
                                [&](const Peak& peak) { return std::sqrt(1.0 * std::min(peak.height, limit)); });
  return peaks[std::ranges::lower_bound(running, running.back() / 2) - running.begin()].height;
}

/// The median over those parts of the image that are well seeded, so that glare in a few does not count.
float typical_height(const std::vector<Peak>& peaks, ImageSize size) {
  constexpr ImageSize parts{5, 5};
  std::vector<std::vector<Peak>> by_part(parts.area());
  for (const Peak& peak : peaks)
    by_part[parts.index(static_cast<int>(peak.centre.x * parts.columns / (size.columns + 1)),
                        static_cast<int>(peak.centre.y * parts.rows / (size.rows + 1)))]
        .push_back(peak);
  std::vector<float> heights;
  for (const std::vector<Peak>& some : by_part) {
    if (some.size() > peaks.size() / (4 * by_part.size())) heights.push_back(typical_height(some));
  }
  return median(heights);
}

}  // namespace

Exposures<DeviceImage> upload(const Executor& exec, const Exposures<Image>& images) {
  Exposures<DeviceImage> uploaded;
  for (std::size_t exposure = 0; exposure < images.size(); ++exposure) {
    for (const Image& image : images.at(exposure)) uploaded.at(exposure).emplace_back(exec, image);
  }
  return uploaded;
}

Cleaner::Cleaner(const Executor& exec, const Settings& settings, const Recording& recording,
                 const std::function<void()>& between_images)
    : settings_(settings.cleaning) {
  const std::size_t cameras = recording.sizes.size();
  for (std::size_t i = 0; i < settings.masks.size(); ++i) {
    if (std::cmp_greater(settings.masks[i].camera, cameras))
      throw InputError(fmt::format("there are only {} cameras", cameras), fmt::format("masks[{}].camera", i));
  }
  for (std::size_t camera = 0; camera < cameras; ++camera)
    shown_.emplace_back(exec, shown_pixels(settings, camera, recording.sizes[camera]));
  if (settings_.background == Background::time || settings_.background == Background::both)
    minima_ = upload(exec, minimum_over_time(recording, between_images));

  const Exposures<DeviceImage> sample = upload(exec, recording.read(recording.pairs / 2));
  measure_all(sample);
  // In very dense images the darkest pixels vary with their neighbours, and smoothing would only merge particles.
  const auto is_noisy = [](const Levels& found) {
    return found.noise > 0.015 * found.peak && found.particles_per_pixel < 0.045;
  };
  if (!settings_.smoothing && std::ranges::any_of(levels_[0], is_noisy)) {
    settings_.smoothing = 0.5;
    measure_all(sample);
  }
  for (std::size_t i = 0; !settings_.normalise && i < 2 * cameras; ++i)
    levels_.at(i % 2)[i / 2].peak = levels_[0][0].peak;
}

void Cleaner::measure_all(const Exposures<DeviceImage>& raw) {
  for (std::size_t exposure = 0; exposure < raw.size(); ++exposure) {
    levels_.at(exposure).clear();
    for (std::size_t camera = 0; camera < shown_.size(); ++camera)
      levels_.at(exposure).push_back(measure(without_background(raw.at(exposure)[camera], exposure, camera), camera));
  }
}

Exposures<DeviceImage> Cleaner::clean(const Exposures<DeviceImage>& raw) const {
  Exposures<DeviceImage> cleaned;
  for (std::size_t exposure = 0; exposure < raw.size(); ++exposure) {
    for (std::size_t camera = 0; camera < shown_.size(); ++camera) {
      const Levels& own = levels(exposure, camera);
      cleaned.at(exposure).push_back(lifted(without_background(raw.at(exposure)[camera], exposure, camera), nullptr,
                                            {own.offset, own.cut, 1 / own.peak}, &shown_[camera]));
    }
  }
  return cleaned;
}

DeviceImage Cleaner::without_background(const DeviceImage& raw, std::size_t exposure, std::size_t camera) const {
  DeviceImage image = lifted(raw, minima_[0].empty() ? nullptr : &minima_.at(exposure)[camera]);
  if (settings_.smoothing > 0) image = smoothed(image, settings_.smoothing.value_or(0));
  if (settings_.background != Background::sliding && settings_.background != Background::both) return image;
  const DeviceImage floor = sliding_minimum(image, settings_.window);
  return lifted(image, &floor);
}

Cleaner::Levels Cleaner::measure(const DeviceImage& image, std::size_t camera) const {
  Levels found = noise_of(image.download(), shown_[camera].download());
  if (settings_.threshold) found = {static_cast<float>(*settings_.threshold), found.noise};
  std::vector<Peak> peaks = find_peaks(lifted(image, nullptr, {found.offset, found.cut}, &shown_[camera]).download());
  const auto is_noise = [&](const Peak& peak) { return peak.height < 4 * found.noise; };
  if (!std::ranges::all_of(peaks, is_noise)) std::erase_if(peaks, is_noise);
  if (!peaks.empty()) found.peak = typical_height(peaks, image.size());
  const auto clear = std::ranges::count_if(peaks, [&](const Peak& peak) { return peak.height > found.peak / 4; });
  found.particles_per_pixel = static_cast<double>(clear) / static_cast<double>(image.area());
  return found;
}

}  // namespace fieldscope::piv

#include "engine/piv/input/image_series.h"

#include <map>
#include <mutex>
#include <numeric>

#include <fmt/format.h>

#include "engine/base/parallel.h"

namespace fieldscope::piv {
namespace {

namespace fs = std::filesystem;

enum class Portion { whole, upper, lower };

struct Picture {
  fs::path file;
  int page;
  bool only_page;
  Portion part = Portion::whole;

  std::string name() const {
    constexpr std::array parts{"", " (upper half)", " (lower half)"};
    return file.filename().string() + (only_page ? "" : fmt::format(" page {}", page + 1)) +
           parts.at(static_cast<int>(part));
  }
};

using Pair = std::array<Picture, 2>;

/// Each page of a camera's files. `size` is set by the first, and required of the others.
std::vector<Picture> list_pages(const std::vector<CameraSettings>& cameras, std::size_t camera,
                                Files CameraSettings::* member, ImageSize& size) {
  const Files& files = cameras[camera].*member;
  std::vector<ImageFileInfo> infos(files.size());
  parallel_for(files.size(), [&](std::size_t i) { infos[i] = describe_image_file(files[i]); }, 16);
  std::vector<Picture> pictures;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (size == ImageSize{}) size = infos[i].size;
    if (infos[i].size != size)
      throw InputError(fmt::format("{} has {} by {} pixels, and earlier images {} by {}", files[i].string(),
                                   infos[i].size.columns, infos[i].size.rows, size.columns, size.rows));
    std::vector<int> pages;
    for (const double page : cameras[camera].pages) {
      if (page != std::rint(page) || page > infos[i].pages)
        throw InputError(fmt::format("{} has no page {}", files[i].string(), page), camera_key(camera, "pages"));
      pages.push_back(static_cast<int>(page) - 1);
    }
    if (pages.empty()) pages = share_of_pages(cameras, camera, member, infos[i].pages);
    for (const int page : pages) pictures.push_back({files[i], page, infos[i].pages == 1});
  }
  return pictures;
}

std::vector<Pair> pair_up(const std::vector<Picture>& pictures, const RecordingSettings& settings) {
  if (settings.pairing == Pairing::double_frame && pictures.size() % 2 != 0)
    throw InputError(fmt::format(
        "double frames need an even number of images, and there are {}; check recording.pairing", pictures.size()));
  std::vector<Pair> pairs;
  const std::size_t gap = settings.pairing == Pairing::stacked ? 0 : settings.gap;
  for (std::size_t i = 0; i + gap < pictures.size(); i += settings.pairing == Pairing::double_frame ? 2 : 1) {
    Pair& pair = pairs.emplace_back(Pair{pictures[i], pictures[i + gap]});
    if (gap > 0) continue;
    pair[0].part = Portion::upper;
    pair[1].part = Portion::lower;
  }
  if (pairs.empty()) throw InputError(fmt::format("{} images make no pair", pictures.size()));
  return pairs;
}

/// The numbers in a name. Cameras whose files are in step differ by the same amounts from one file to the next.
std::vector<double> numbers_in(const Picture& picture) {
  const std::string name = picture.file.filename().string();
  std::vector<double> numbers;
  for (std::size_t i = name.find_first_of("0123456789"); i < name.size(); i = name.find_first_of("0123456789", i)) {
    const std::size_t end = std::min(name.find_first_not_of("0123456789", i), name.size());
    numbers.push_back(std::stod(name.substr(i, std::min<std::size_t>(end - i, 300))));
    i = end;
  }
  return numbers;
}

/// By how much the one number that changes between two names does, or nothing if it is not just one.
std::optional<double> count_between(const Picture& from, const Picture& to) {
  const std::vector<double> before = numbers_in(from);
  std::vector<double> changes = numbers_in(to);
  if (changes.size() != before.size()) return {};
  std::ranges::transform(changes, before, changes.begin(), std::minus<>{});
  std::erase(changes, 0);
  return changes.size() > 1 ? std::nullopt : std::optional(changes.empty() ? 0 : changes.front());
}

/// The number that counts through a camera's files, in the first of them.
std::optional<double> first_count(const std::vector<Pair>& pairs) {
  const std::vector<double> first = numbers_in(pairs.front()[0]);
  const std::vector<double> last = numbers_in(pairs.back()[1]);
  if (count_between(pairs.front()[0], pairs.back()[1]).value_or(0) == 0) return {};
  return *std::ranges::mismatch(first, last).in1;
}

class ImageSeries final : public Recording {
 public:
  ImageSeries(const std::vector<CameraSettings>& cameras, const RecordingSettings& settings) {
    for (std::size_t camera = 0; camera < cameras.size(); ++camera) {
      blaming(camera_key(camera, "images"), [&] {
        add_camera(cameras, camera, settings);
        require_in_step(camera);
      });
    }
    exposures_alike = settings.pairing == Pairing::time_series;
    first_number = settings.first_pair;
    const std::size_t last = settings.last_pair.value_or(all_.front().size());
    if (last > all_.front().size() || first_number > last)
      throw InputError(
          fmt::format("there are no pairs {} to {}: the recording has {}", first_number, last, all_.front().size()),
          settings.last_pair ? "recording.last_pair" : "recording.first_pair");
    pairs = last - first_number + 1;
  }

  /// Each file is read once, for all cameras that have pages in it.
  Exposures<Image> read(std::size_t pair) const override {
    std::map<fs::path, std::vector<std::size_t>> slots_by_file;
    const auto picture_of = [&](std::size_t slot) -> const Picture& {
      return all_[slot / 2][first_number - 1 + pair].at(slot % 2);
    };
    for (std::size_t slot = 0; slot < 2 * all_.size(); ++slot) slots_by_file[picture_of(slot).file].push_back(slot);
    Exposures<Image> images{std::vector<Image>(all_.size()), std::vector<Image>(all_.size())};
    const auto read_file = [&](std::size_t number) {
      const auto& [file, slots] = *std::next(slots_by_file.begin(), static_cast<std::ptrdiff_t>(number));
      std::vector<int> pages;
      for (const std::size_t slot : slots) pages.push_back(picture_of(slot).page);
      for (std::size_t i = 0; Image& image : read_images(file, pages)) {
        const std::size_t slot = slots[i++];
        images.at(slot % 2)[slot / 2] = cut(std::move(image), picture_of(slot), sizes[slot / 2]);
      }
    };
    parallel_for(slots_by_file.size(), read_file, 1);
    const std::scoped_lock lock(mutex_);
    read_pairs_.insert(pair);
    return images;
  }

  std::string describe(std::size_t pair, std::size_t camera) const override {
    const Pair& pictures = all_[camera][first_number - 1 + pair];
    return pictures[0].name() + " and " + pictures[1].name();
  }

  std::set<fs::path> files_spared_by(Part own) const override {
    const std::scoped_lock lock(mutex_);
    std::set<fs::path> spared;
    std::set<fs::path> needed;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      std::set<fs::path>& files = own.contains(pair) || read_pairs_.contains(pair) ? needed : spared;
      for (const std::vector<Pair>& camera : all_) {
        for (const Picture& picture : camera[first_number - 1 + pair]) files.insert(picture.file);
      }
    }
    for (const fs::path& file : needed) spared.erase(file);
    return spared;
  }

 private:
  void add_camera(const std::vector<CameraSettings>& cameras, std::size_t camera, const RecordingSettings& settings) {
    ImageSize& size = sizes.emplace_back();
    const std::vector<Picture> pictures = list_pages(cameras, camera, &CameraSettings::images, size);
    if (std::min(size.columns, size.rows) < 16 || size.area() > 1 << 30)
      throw InputError("an image must have at least 16 by 16 pixels, and at most a billion");
    if (cameras[camera].second_images.empty()) {
      all_.push_back(pair_up(pictures, settings));
    } else {
      blaming(camera_key(camera, "second_images"), [&] {
        if (settings.pairing != Pairing::double_frame) throw InputError("these go only with double frames");
        const std::vector<Picture> seconds = list_pages(cameras, camera, &CameraSettings::second_images, size);
        if (seconds.size() != pictures.size())
          throw InputError(fmt::format("there are {} of these for {} first images", seconds.size(), pictures.size()));
        std::ranges::transform(pictures, seconds, std::back_inserter(all_.emplace_back()),
                               [](const Picture& a, const Picture& b) { return Pair{a, b}; });
      });
    }
    if (settings.pairing != Pairing::stacked) return;
    if (size.rows % 2 != 0)
      throw InputError(fmt::format("stacked images cannot have {} rows, which is odd", size.rows));
    size.rows /= 2;
  }

  /// A file that is missing would pair images of different moments.
  void require_in_step(std::size_t camera) const {
    const std::vector<Pair>& own = all_[camera];
    if (own.size() != all_.front().size())
      throw InputError(
          fmt::format("these make {} pairs, and the first camera's make {}", own.size(), all_.front().size()));
    // Counters that are far apart have nothing to do with each other.
    const std::optional<double> start = first_count(own);
    const std::optional<double> usual_start = first_count(all_.front());
    if (start && usual_start && start != usual_start &&
        std::abs(*start - *usual_start) <= 2 * static_cast<double>(own.size()))
      throw InputError(fmt::format("these begin with {}, and the first camera's with {}; number the same moments alike",
                                   own[0][0].name(), all_[0][0][0].name()));
    const auto differ = [](std::optional<double> a, std::optional<double> b) { return a && b && a != b; };
    for (std::size_t i = 1; i < own.size(); ++i) {
      const bool one_gap = differ(count_between(own[i][0], own[i][1]), count_between(own[0][0], own[0][1]));
      const bool other_moment =
          differ(count_between(own[i - 1][0], own[i][0]), count_between(all_[0][i - 1][0], all_[0][i][0]));
      if (one_gap || other_moment)
        throw InputError(fmt::format("a file seems to be missing: pair {} would be {} and {}", i + 1, own[i][0].name(),
                                     own[i][1].name()));
    }
  }

  static Image cut(Image image, const Picture& picture, ImageSize size) {
    if (image.columns != size.columns || image.rows != size.rows * (picture.part == Portion::whole ? 1 : 2))
      throw InputError(picture.name() + " has another size than the camera's first image");
    if (picture.part == Portion::lower) std::copy_n(&image.values[size.area()], size.area(), image.values.begin());
    image.rows = size.rows;
    image.values.resize(size.area());
    return image;
  }

  std::vector<std::vector<Pair>> all_;  ///< by camera
  mutable std::mutex mutex_;
  mutable std::set<std::size_t> read_pairs_;
};

}  // namespace

std::unique_ptr<Recording> open_image_series(const std::vector<CameraSettings>& cameras,
                                             const RecordingSettings& settings) {
  if (cameras.size() < fewest_cameras || cameras.size() > most_cameras)
    throw InputError(
        fmt::format("there are {} cameras, and there must be {} to {}", cameras.size(), fewest_cameras, most_cameras),
        "cameras");
  return std::make_unique<ImageSeries>(cameras, settings);
}

std::vector<int> share_of_pages(const std::vector<CameraSettings>& cameras, std::size_t camera,
                                Files CameraSettings::* files, int pages) {
  const auto shares = [&](const CameraSettings& other) { return other.*files == cameras[camera].*files; };
  const auto sharers = static_cast<int>(std::ranges::count_if(cameras, shares));
  if (pages % sharers != 0)
    throw InputError(
        fmt::format("{} cameras name the same files, whose {} pages they cannot share evenly", sharers, pages));
  std::vector<int> own(pages / sharers);
  std::ranges::iota(own, std::ranges::count_if(std::span(cameras).first(camera), shares) * std::ssize(own));
  return own;
}

std::string camera_key(std::size_t camera, std::string_view member) {
  return fmt::format("cameras[{}].{}", camera, member);
}

}  // namespace fieldscope::piv

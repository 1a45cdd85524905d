#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/io/raster_file.h"

namespace fieldscope::unwrap {

/// The two acquisitions of an interferogram, each as YYYYMMDD.
struct Dates {
  std::string first;
  std::string second;

  auto operator<=>(const Dates&) const = default;
  std::string name() const { return first + "_" + second; }
};

/// From the metadata, or else from the name of the file or of its folder.
std::optional<Dates> dates_of(const std::filesystem::path& file, const Metadata& metadata = {});

/// From the names of two images.
std::optional<Dates> dates_of_images(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace fieldscope::unwrap

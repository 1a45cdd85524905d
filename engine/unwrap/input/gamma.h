#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/io/raster_file.h"

namespace fieldscope::unwrap {

/// One of GAMMA's parameter files, which has a `key: value` on each line.
class GammaParameters {
 public:
  explicit GammaParameters(std::filesystem::path file);

  const std::filesystem::path& file() const { return file_; }
  /// The first word of a value, or empty.
  std::string word(std::string_view key) const;
  /// Throws an InputError if the value is not a number.
  std::optional<double> number(std::string_view key) const;

  /// The size of the rasters that it describes, if it does.
  std::optional<Grid> size() const;
  /// Where they lie, if it is a map's parameter file. An unknown projection gives no coordinate system.
  std::optional<Grid> map() const;

 private:
  std::filesystem::path file_;
  Metadata words_;
};

/// The parameter files in a data file's folder, and then in the one above. Those named after the file come first.
std::vector<GammaParameters> parameters_near(const std::filesystem::path& data_file);

}  // namespace fieldscope::unwrap

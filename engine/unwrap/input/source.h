#pragma once

#include <optional>

#include "engine/base/host_array.h"
#include "engine/compute/complex.h"
#include "engine/io/raster_file.h"
#include "engine/unwrap/settings.h"

namespace fieldscope::unwrap {

/// Where one quantity is stored: a band of a file, or two that hold its real and imaginary parts.
struct Source {
  RasterFile raster;
  int band = 0;
  std::optional<RasterFile> imaginary;
  int imaginary_band = 0;

  const Band& description() const { return raster.bands.at(band); }
  bool is_complex() const { return imaginary || description().is_complex(); }
  std::string name() const { return raster.file.string(); }

  /// NaN where there is no data. Complex values give their magnitude.
  HostArray<float> read_real(const PixelWindow& window) const;
  HostArray<Complex> read_complex(const PixelWindow& window) const;
};

/// An interferogram or an SLC image, in any of the formats of docs/unwrap.md.
Source open_signal(const std::filesystem::path& file, const InputSettings& settings);
Source open_coherence(const std::filesystem::path& file, const Source& signal, const InputSettings& settings);
Source open_mask(const std::filesystem::path& file, const Source& signal, const InputSettings& settings);

/// Whether a SNAP product, named by its .dim file, has one image of coherence.
bool product_has_coherence(const std::filesystem::path& product);
/// ISCE's water bodies are 0 on land and -1 on water, the other way round from other masks.
bool marks_water(const Source& mask);

}  // namespace fieldscope::unwrap

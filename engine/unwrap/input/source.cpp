#include "engine/unwrap/input/source.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/raster.h"
#include "engine/unwrap/input/headerless.h"

namespace fieldscope::unwrap {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// The images in the data folder of a SNAP product whose names begin with `prefix`.
std::vector<fs::path> images_of_product(const fs::path& product, const std::string& prefix) {
  std::vector<fs::path> found;
  std::error_code unlistable;
  for (const auto& entry : fs::directory_iterator(fs::path(product).replace_extension(".data"), unlistable)) {
    if (entry.path().extension() == ".img" && lower_case(entry.path().filename().string()).starts_with(prefix))
      found.push_back(entry.path());
  }
  return found;
}

/// By the first of `prefixes` that only one image has.
fs::path image_of_product(const fs::path& product, const Names& prefixes) {
  for (const std::string& prefix : prefixes) {
    if (const std::vector<fs::path> found = images_of_product(product, prefix); found.size() == 1) return found.front();
  }
  throw InputError(fmt::format("the data folder of {} does not have exactly one {}*.img; name the image itself",
                               product.string(), prefixes.front()));
}

/// The data behind a header that was named in its place.
fs::path data_file_of(const fs::path& file, const Names& snap_prefixes) {
  require_readable(file);
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".dim") return image_of_product(file, snap_prefixes);
  if (extension != ".xml" && extension != ".rsc" && extension != ".hdr") return file;
  for (const char* own : {"", ".img"}) {
    if (fs::path data = fs::path(file).replace_extension(own); is_regular_file(data)) return data;
  }
  return file;
}

/// SNAP and GMTSAR keep real and imaginary parts in two files. Returns those, if `file` is one of them.
std::optional<std::array<fs::path, 2>> both_parts(const fs::path& file) {
  const std::string name = file.filename().string();
  for (const auto& [real, imaginary] : {std::pair<std::string, std::string>{"i_", "q_"}, {"real", "imag"}}) {
    if (!name.starts_with(real) && !name.starts_with(imaginary)) continue;
    const std::string rest = name.substr(real.size());
    std::array parts{file.parent_path() / (real + rest), file.parent_path() / (imaginary + rest)};
    if (exists(parts[0]) && exists(parts[1])) return parts;
    if (rest.starts_with("ifg") || rest.ends_with(".grd"))
      throw InputError(fmt::format("{} is half of a complex image, and {} is missing", file.string(),
                                   parts.at(file == parts[0] ? 1 : 0).filename().string()));
  }
  return {};
}

std::optional<int> band_named(const RasterFile& raster, const Names& prefixes) {
  for (const std::string& prefix : prefixes) {
    const auto matches = [&](const Band& band) { return (lower_case(band.name) + "_").starts_with(prefix); };
    if (std::ranges::count_if(raster.bands, matches) == 1)
      return std::ranges::find_if(raster.bands, matches) - raster.bands.begin();
  }
  return {};
}

/// ROI_PAC and ISCE put the amplitude first.
bool has_amplitude_first(const RasterFile& raster) {
  const std::string name = lower_case(raster.file.filename().string());
  const auto has = [&](const char* extension) { return name.contains(extension); };
  return raster.bands.size() == 2 && (has(".unw") || has(".cor") || has(".cc") || has(".msk"));
}

int choose_band(const RasterFile& raster, std::optional<int> stated, const Names& names, const std::string& key) {
  const auto count = static_cast<int>(raster.bands.size());
  if (stated && *stated > count) throw InputError(fmt::format("{} has no band {}", raster.file.string(), *stated), key);
  if (stated || count == 1) return stated.value_or(1) - 1;
  if (const std::optional<int> named = band_named(raster, names)) return *named;
  if (has_amplitude_first(raster)) return 1;
  throw InputError(fmt::format("{} has {} bands; say which to read", raster.file.string(), count), key);
}

Names variables(const std::string& stated, Names usual) { return stated.empty() ? std::move(usual) : Names{stated}; }

RasterFile open_beside(const fs::path& file, const Source& signal, const RawSettings& raw, const Names& wanted) {
  return is_raster(file) ? RasterFile(file, wanted) : open_headerless_beside(file, signal.raster, raw);
}

std::size_t area_of(const PixelWindow& window) { return static_cast<std::size_t>(window.columns) * window.rows; }

}  // namespace

HostArray<float> Source::read_real(const PixelWindow& window) const {
  HostArray<float> values(area_of(window));
  if (is_complex()) {
    const HostArray<Complex> parts = read_complex(window);
    parallel_for(values.size(), [&](std::size_t i) { values[i] = parts[i].magnitude(); });
  } else {
    raster.read(band, window, values);
  }
  return values;
}

HostArray<Complex> Source::read_complex(const PixelWindow& window) const {
  HostArray<Complex> values(area_of(window));
  if (!imaginary) {
    raster.read(band, window, as_standard(std::span(values)));
    return values;
  }
  // Zero as a nodata value is meant for both parts at once, and a complex zero is masked anyway.
  HostArray<float> part(values.size());
  const auto read_part = [&](const RasterFile& file, int from, float Complex::* into) {
    file.read(from, window, part);
    const bool zero_is_nodata = file.bands.at(from).nodata == 0;
    parallel_for(part.size(),
                 [&](std::size_t i) { values[i].*into = zero_is_nodata && std::isnan(part[i]) ? 0 : part[i]; });
  };
  read_part(raster, band, &Complex::re);
  read_part(*imaginary, imaginary_band, &Complex::im);
  return values;
}

Source open_signal(const fs::path& file, const InputSettings& settings) {
  const fs::path data = data_file_of(file, {"i_ifg", "phase_ifg", "i_"});
  const auto with_nodata = [&](RasterFile raster) {
    for (Band& band : raster.bands) band.nodata = settings.nodata ? settings.nodata : band.nodata;
    return raster;
  };
  if (const auto parts = both_parts(data)) {
    const RasterFile real = with_nodata(RasterFile((*parts)[0]));
    const RasterFile imaginary = with_nodata(RasterFile((*parts)[1]));
    if (real.grid != imaginary.grid)
      throw InputError(fmt::format("{} and {} differ in size", (*parts)[0].string(), (*parts)[1].string()));
    return {real, 0, imaginary};
  }
  const Names usual{"wrappedInterferogram", "interferogram", "wrapPhase", "wrapped_phase", "phase", "unwrappedPhase"};
  Source source{with_nodata(is_raster(data) ? RasterFile(data, variables(settings.variable, usual))
                                            : open_headerless(data, settings.raw))};
  const std::optional<int> real = band_named(source.raster, {"i_", "real"});
  const std::optional<int> imaginary = band_named(source.raster, {"q_", "imag"});
  if (!settings.band && real && imaginary) return {source.raster, *real, source.raster, *imaginary};
  source.band = choose_band(source.raster, settings.band, {"phase", "wrapped", "ifg", "interferogram"}, "input.band");
  return source;
}

Source open_coherence(const fs::path& file, const Source& signal, const InputSettings& settings) {
  const Names usual{"wrappedInterferogram/HH/coherenceMagnitude",
                    "wrappedInterferogram/VV/coherenceMagnitude",
                    "coherenceMagnitude",
                    "coherence",
                    "correlation",
                    "corr"};
  Source source{
      open_beside(data_file_of(file, {"coh"}), signal, settings.raw, variables(settings.coherence_variable, usual))};
  source.band = choose_band(source.raster, settings.coherence_band, {"coh", "cor"}, "input.coherence_band");
  return source;
}

bool product_has_coherence(const fs::path& product) { return images_of_product(product, "coh").size() == 1; }

Source open_mask(const fs::path& file, const Source& signal, const InputSettings& settings) {
  Source source{open_beside(data_file_of(file, {"mask"}), signal, settings.raw, {"mask", "waterMask"})};
  source.band = has_amplitude_first(source.raster) ? 1 : 0;
  return source;
}

bool marks_water(const Source& mask) {
  const std::string name = lower_case(mask.raster.file.filename().string());
  return name.contains(".wbd") || name.starts_with("waterbody.");
}

}  // namespace fieldscope::unwrap

#include "engine/unwrap/input/headerless.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <numbers>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/unwrap/input/gamma.h"

namespace fieldscope::unwrap {
namespace {

namespace fs = std::filesystem;

/// Pairs of integers that are read as floats have exponents of any size.
bool are_floats(const std::vector<float>& values) {
  const auto count_within = [&](float least, float most) {
    return std::ranges::count_if(values,
                                 [&](float value) { return std::abs(value) > least && std::abs(value) < most; });
  };
  return 10 * count_within(1e-12F, 1e15F) > 9 * count_within(0, 1e30F);
}

/// The mean of |a - b| / (|a| + |b|) over values that are `lag` apart: 0.7 for noise around zero. Fill is left out.
double contrast(const std::vector<float>& values, std::size_t lag) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = lag; i < values.size(); ++i) {
    const double term = std::abs(values[i] - values[i - lag]) / (std::abs(values[i]) + std::abs(values[i - lag]));
    sum += term > 0 ? term : 0;
    count += term > 0 ? 1 : 0;
  }
  return sum / count;
}

/// Wrapped phase reaches pi, or 2 pi if it is never negative, and stops there.
bool ends_like_phase(const std::vector<float>& values) {
  float lowest = 0;
  float largest = 0;
  for (const float value : values) {
    lowest = std::min(lowest, value);
    largest = std::max(largest, std::abs(value));
  }
  return std::abs(largest / (lowest == 0 ? 2 : 1) / std::numbers::pi - 0.995) < 0.0051;
}

/// Words from all over a file, from which its byte order and its kind of values show.
class Probe {
 public:
  explicit Probe(const fs::path& file) {
    constexpr std::uintmax_t places = 256;
    constexpr std::uintmax_t run = 64;
    const std::uintmax_t total = file_size(file) / sizeof(std::uint32_t);
    std::ifstream stream(file, std::ios::binary);
    for (std::uintmax_t first = 0; first < total; first += std::max(run, total / places)) {
      const std::size_t known = words_.size();
      words_.resize(known + std::min(run, total - first));
      stream.seekg(static_cast<std::streamoff>(first * sizeof(std::uint32_t)));
      stream.read(reinterpret_cast<char*>(&words_[known]),
                  static_cast<std::streamsize>((words_.size() - known) * sizeof(std::uint32_t)));
    }
  }

  /// In the wrong order, the exponent of a float and the high byte of an integer are random.
  bool is_big_endian(ByteOrder stated, SampleType type) const {
    if (stated != ByteOrder::automatic) return stated == ByteOrder::big;
    const auto wildness = [&](bool big) {
      double sum = 0;
      for (const std::uint32_t word : words_) {
        const std::uint32_t bits = big ? __builtin_bswap32(word) : word;
        const bool is_integer = type == SampleType::complex_integer || type == SampleType::integer;
        sum += is_integer ? std::abs(static_cast<std::int16_t>(bits))
                          : std::abs(static_cast<int>(bits >> 23 & 0xff) - 127);
      }
      return sum;
    };
    return wildness(true) < wildness(false);
  }

  /// Phase or complex floats, if the values show the one and not the other.
  std::optional<SampleType> evident_type(bool big_endian) const {
    std::vector<float> values(words_.size());
    std::ranges::transform(words_, values.begin(), [&](std::uint32_t word) {
      return std::bit_cast<float>(big_endian ? __builtin_bswap32(word) : word);
    });
    if (!are_floats(values)) return {};
    // A real part is more like the next real part than like the imaginary part between them. Phase is most like its
    // nearest neighbour.
    const double next = contrast(values, 1);
    const double chance = 0.03 + 1 / std::sqrt(static_cast<double>(values.size()));
    const bool alternates = contrast(values, 2) < next - chance;
    const bool is_phase = ends_like_phase(values) || (next < 0.4 && !alternates);
    if (is_phase == alternates) return {};
    return is_phase ? SampleType::real : SampleType::complex;
  }

 private:
  std::vector<std::uint32_t> words_;
};

std::optional<SampleType> stated_type(RawType type) {
  if (type == RawType::automatic) return {};
  if (type == RawType::phase) return SampleType::real;
  return type == RawType::complex ? SampleType::complex : SampleType::complex_integer;
}

RawLayout layout_for_width(const fs::path& file, int width, const RawSettings& settings) {
  const Probe probe(file);
  std::optional<SampleType> type = stated_type(settings.type);
  const bool big_endian = probe.is_big_endian(settings.byte_order, type.value_or(SampleType::real));
  if (!type) type = probe.evident_type(big_endian);
  if (!type) {
    throw InputError(
        fmt::format(
            "the values of {} do not show whether they are phase, complex floats or complex integers; say which",
            file.string()),
        "input.raw.type");
  }

  const std::uintmax_t line = bytes_of(*type) * width;
  const std::uintmax_t rows = file_size(file) / line;
  if (rows == 0 || file_size(file) % line != 0 || rows > std::numeric_limits<int>::max()) {
    throw InputError(fmt::format("{} has {} bytes, which are not whole lines of {} {} values", file.string(),
                                 file_size(file), width, type == SampleType::real ? "phase" : "complex"),
                     "input.raw.width");
  }
  return {width, static_cast<int>(rows), *type, big_endian};
}

/// Nothing if the file does not have the size that the parameters give.
std::optional<RawLayout> layout_from(const GammaParameters& par, const fs::path& file, const RawSettings& settings) {
  const std::optional<Grid> size = par.size();
  if (!size || size->columns != settings.width.value_or(size->columns)) return {};
  const SampleType of_four_bytes = par.word("image_format") == "SCOMPLEX" && file.extension().string().ends_with("slc")
                                       ? SampleType::complex_integer
                                       : SampleType::real;
  const SampleType type =
      stated_type(settings.type).value_or(file_size(file) == 4 * size->size() ? of_four_bytes : SampleType::complex);
  if (file_size(file) != bytes_of(type) * size->size()) return {};
  return RawLayout{size->columns, size->rows, type, Probe(file).is_big_endian(settings.byte_order, type)};
}

/// The file's own parameters, or else those that fit its size, if they agree.
std::optional<GammaParameters> find_parameters(const fs::path& file, const std::vector<GammaParameters>& nearby,
                                               const RawSettings& settings) {
  std::optional<GammaParameters> best;
  for (const GammaParameters& par : nearby) {
    if (!layout_from(par, file, settings)) continue;
    if (par.file().stem() == file.filename() || par.file().stem() == file.stem()) return par;
    if (best && (best->size() != par.size() || (best->map() && par.map() && best->map() != par.map()))) {
      throw InputError(
          fmt::format("both {} and {} fit {}, and they differ; say which it is", best->file().filename().string(),
                      par.file().filename().string(), file.filename().string()),
          "input.raw.par");
    }
    if (!best || (!best->map() && par.map())) best = par;
  }
  return best;
}

/// The radar's frequency stands in the parameter files of the images. It counts only if they all agree.
void note_wavelength(RasterFile& raster, const std::vector<GammaParameters>& parameters) {
  constexpr double speed_of_light = 299'792'458;
  std::set<double> frequencies;
  for (const GammaParameters& par : parameters) {
    if (const double frequency = par.number("radar_frequency").value_or(0); frequency > 0)
      frequencies.insert(frequency);
  }
  if (!frequencies.empty() && *frequencies.rbegin() < 1.0001 * *frequencies.begin())
    raster.metadata["WAVELENGTH"] = fmt::format("{:.10g}", speed_of_light / *frequencies.begin());
}

void place(RasterFile& raster, const std::optional<GammaParameters>& par, const RawSettings& settings) {
  if (const std::optional<Grid> map = par ? par->map() : std::nullopt) {
    raster.grid = *map;
    if (settings.par_gives_centre) raster.grid.corner = map->corner - (map->column_step + map->row_step) * 0.5;
    raster.placed = true;
  }
  if (!raster.placed && settings.corner.has_value() != settings.pixel_size.has_value())
    throw InputError("give both the corner and the pixel size",
                     settings.corner ? "input.raw.pixel_size" : "input.raw.corner");
  if (settings.corner) raster.grid.corner = *settings.corner;
  if (settings.pixel_size) {
    raster.grid.column_step = {settings.pixel_size->x, 0};
    raster.grid.row_step = {0, settings.pixel_size->y};
    raster.placed = true;
  }
  if (cross(raster.grid.column_step, raster.grid.row_step) == 0)
    throw InputError("a pixel cannot have a size of zero", "input.raw.pixel_size");
}

}  // namespace

RasterFile open_headerless(const fs::path& file, const RawSettings& settings) {
  std::vector<GammaParameters> nearby = parameters_near(file);
  const std::optional<GammaParameters> par =
      settings.par.empty() ? find_parameters(file, nearby, settings)
                           : blaming("input.raw.par", [&] { return GammaParameters(settings.par); });
  std::optional<RawLayout> layout = par ? layout_from(*par, file, settings) : std::nullopt;
  if (par && !layout) {
    const std::optional<Grid> size = par->size();
    throw InputError(
        size ? fmt::format("{} gives {} by {} pixels, which do not fit the {} bytes of {}", par->file().string(),
                           size->columns, size->rows, file_size(file), file.filename().string())
             : par->file().string() + " does not give a width and a number of lines as GAMMA's files do",
        "input.raw.par");
  }
  if (!layout && !settings.width) {
    throw InputError(
        file.string() + " has no header that can be read, and no GAMMA parameter file nearby fits it; give its width",
        "input.raw.width");
  }
  RasterFile raster(file, layout ? *layout : layout_for_width(file, *settings.width, settings));
  place(raster, par, settings);
  if (par) {
    nearby.push_back(*par);
    note_wavelength(raster, nearby);
  }
  return raster;
}

RasterFile open_headerless_beside(const fs::path& file, const RasterFile& partner, const RawSettings& settings) {
  const std::uintmax_t bytes = file_size(file) / partner.grid.size();
  if (file_size(file) % partner.grid.size() != 0 || !std::has_single_bit(bytes) || bytes > 8) {
    throw InputError(fmt::format(
        "{} has no header that can be read, and its {} bytes do not fit the {} by {} pixels of {}", file.string(),
        file_size(file), partner.grid.columns, partner.grid.rows, partner.file.filename().string()));
  }
  // Eight bytes a pixel are lines of amplitude and of coherence in turn.
  const SampleType type =
      std::array{SampleType::byte, SampleType::integer, SampleType::real, SampleType::real}.at(std::countr_zero(bytes));
  RasterFile raster(file, RawLayout{partner.grid.columns, partner.grid.rows, type,
                                    Probe(file).is_big_endian(settings.byte_order, type), bytes == 8 ? 2 : 1});
  raster.grid = partner.grid;
  raster.placed = partner.placed;
  return raster;
}

}  // namespace fieldscope::unwrap

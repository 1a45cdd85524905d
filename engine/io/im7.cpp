#include "engine/io/im7.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include <fmt/format.h>
#include <zlib.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

enum class Packing : std::int16_t { none, differences, zlib, twelve_bits };  // NOLINT(performance-enum-size)
enum class Format : std::int16_t {
  bytes = -2,
  floats = -3,
  words = -4,
  doubles = -5
};  // NOLINT(performance-enum-size)

constexpr std::size_t header_bytes = 256;

struct Im7Header {
  std::int16_t version;
  Packing packing;
  Format format;
  std::int16_t sparse;
  std::int32_t columns;
  std::int32_t rows;
  std::int32_t planes;
  std::int32_t frames;

  std::size_t pixels() const { return static_cast<std::size_t>(columns) * rows * frames; }
};

class Bytes {
 public:
  Bytes(const path& file, std::string_view bytes) : file_(file), rest_(bytes) {}

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) fail("is cut short");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  template <class T>
  T take() {
    std::array<char, sizeof(T)> stored{};
    take(stored.size()).copy(stored.data(), stored.size());
    return std::bit_cast<T>(stored);
  }
  [[noreturn]] void fail(std::string_view why) const { throw InputError(fmt::format("{} {}", file_.string(), why)); }

 private:
  const path& file_;
  std::string_view rest_;
};

Im7Header take_header(Bytes& bytes) {
  const auto header = bytes.take<Im7Header>();
  bytes.take(header_bytes - sizeof header);
  const bool sized = std::min({header.columns, header.rows, header.frames}) > 0 &&
                     1.0 * header.columns * header.rows * header.frames < 2e9;
  if (!sized || header.planes != 1 || header.sparse != 0 || header.format > Format::bytes ||
      header.format < Format::doubles)
    bytes.fail("does not hold grey images in the format of DaVis 7 and later");
  if (header.packing < Packing::none || header.packing > Packing::twelve_bits)
    bytes.fail(fmt::format("has compression {}, which is not read; export it from DaVis with zlib, or as TIFF",
                           static_cast<int>(header.packing)));
  return header;
}

/// After a preview, each byte is the change from the last pixel, or announces whole words or changes of four bits.
std::vector<std::uint16_t> undo_differences(Bytes& bytes, std::size_t count) {
  constexpr int one_word = -128;
  constexpr int nibbles = -127;
  constexpr int some_words = 127;
  constexpr int end_of_nibbles = 8;
  const std::size_t preview_columns = bytes.take<std::uint8_t>();
  bytes.take(preview_columns * bytes.take<std::uint8_t>());
  std::vector<std::uint16_t> words;
  const auto change_by = [&](int change) { words.push_back((words.empty() ? 0 : words.back()) + change); };
  const auto change_by_nibble = [&](int nibble) { change_by((nibble ^ 8) - 8); };
  while (words.size() < count) {
    const int code = (bytes.take<std::uint8_t>() ^ 128) - 128;
    if (code == one_word || code == some_words) {
      for (int left = code == one_word ? 1 : bytes.take<std::uint8_t>(); left > 0; --left)
        words.push_back(bytes.take<std::uint16_t>());
    } else if (code != nibbles) {
      change_by(code);
    }
    while (code == nibbles && words.size() < count) {
      const int both = bytes.take<std::uint8_t>();
      change_by_nibble(both >> 4);
      if (both % 16 == end_of_nibbles) break;
      change_by_nibble(both % 16);
    }
  }
  return words;
}

/// Four pixels fill six bytes. Those left over in a row are whole words.
std::vector<std::uint16_t> undo_twelve_bits(Bytes& bytes, const Im7Header& header) {
  std::vector<std::uint16_t> words;
  while (words.size() < header.pixels()) {
    for (int group = 0; group < header.columns / 4; ++group) {
      std::uint64_t bits = 0;
      bytes.take(6).copy(reinterpret_cast<char*>(&bits), 6);
      for (int pixel = 0; pixel < 4; ++pixel) words.push_back(bits >> (12 * pixel) & 0xfff);
    }
    for (int pixel = 0; pixel < header.columns % 4; ++pixel) words.push_back(bytes.take<std::uint16_t>());
  }
  return words;
}

template <class Sample>
std::vector<Sample> take_samples(Bytes& bytes, const Im7Header& header) {
  constexpr std::size_t best_compression = 1100;
  const std::size_t size = header.pixels() * sizeof(Sample);
  const std::string_view stored = bytes.take(header.packing == Packing::zlib ? bytes.take<std::uint32_t>() : size);
  if (size > stored.size() * best_compression) bytes.fail("is damaged");
  std::vector<Sample> samples(header.pixels());
  if (header.packing == Packing::zlib) {
    uLongf filled = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(samples.data()), &filled,
                                  reinterpret_cast<const Bytef*>(stored.data()), stored.size());
    // More may follow the pixels.
    if (filled != size || (status != Z_OK && status != Z_BUF_ERROR)) bytes.fail("is damaged");
  } else {
    stored.copy(reinterpret_cast<char*>(samples.data()), size);
  }
  return samples;
}

}  // namespace

ImageFileInfo describe_im7(const path& file) {
  const std::string start = read_file(file, header_bytes);
  Bytes bytes(file, start);
  const Im7Header header = take_header(bytes);
  return {{header.columns, header.rows}, header.frames};
}

std::vector<Image> read_im7(const path& file, std::span<const int> pages) {
  const std::string contents = read_file(file);
  Bytes bytes(file, contents);
  const Im7Header header = take_header(bytes);
  const auto cut_pages = [&](const auto& samples) {
    std::vector<Image> images;
    for (const int page : pages) {
      if (page >= header.frames) bytes.fail(fmt::format("has no frame {}", page + 1));
      Image& image = images.emplace_back(ImageSize{header.columns, header.rows});
      std::copy_n(samples.begin() + page * image.area(), image.area(), image.values.begin());
    }
    return images;
  };
  if (header.packing == Packing::differences) return cut_pages(undo_differences(bytes, header.pixels()));
  if (header.packing == Packing::twelve_bits) return cut_pages(undo_twelve_bits(bytes, header));
  if (header.format == Format::floats) return cut_pages(take_samples<float>(bytes, header));
  if (header.format == Format::doubles) return cut_pages(take_samples<double>(bytes, header));
  if (header.format == Format::bytes && header.packing == Packing::none)
    return cut_pages(take_samples<std::uint8_t>(bytes, header));
  return cut_pages(take_samples<std::uint16_t>(bytes, header));
}

}  // namespace fieldscope

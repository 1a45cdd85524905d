#include "engine/compute/launch.h"
#include "engine/piv/method/first_guess.h"

namespace fieldscope::piv {
namespace {

using Line = std::uint32_t;

struct Sights {
  std::array<Sight, most_cameras> all;
  int count;
};

/// Strikes out, camera by camera, the voxels whose nearest pixel is dark, and reserves room for the rest.
struct MarkVoxels {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  struct Scratch {
    std::array<Line, brick_lines> lines;
    std::array<std::uint8_t, Footprint::longest_side * Footprint::longest_side> bright;
    int count;
  };

  Bricks bricks;
  Index first_brick;
  Sights sights;
  float faintest;
  Line* lines;
  Segment* segments;
  std::uint32_t* total;

  /// The image's outermost pixels count as dark, so that a lit voxel has all four pixels around it.
  FS_HOST_DEVICE void strike_out(const ImageView& image, const Footprint& foot, Scratch& s) const {
    Team::for_each(foot.rows, foot.columns, [&](int row, int column) {
      const int x = larger(smaller(foot.left + column, image.columns - 2), 1);
      const int y = larger(smaller(foot.top + row, image.rows - 2), 1);
      s.bright[row * foot.columns + column] =
          (x == foot.left + column) & (y == foot.top + row) & (image(x, y) > faintest);
    });
    Team::sync();
    Team::for_each_in_turn(brick_lines, [&](int line) {
      const Float3 start = LitVoxel{static_cast<std::uint32_t>(line * brick_side)}.place().as<float>();
      const auto along = [&](const Quadratic& q) {
        return Float3{q(start) + 0.5F, q.x + q.xy * start.y + q.xz * start.z, q.xx};
      };
      const Float3 u = along(foot.u);
      const Float3 v = along(foot.v);
      Line lit = 0;
      for_each_bit(s.lines[line], [&](int bit) {
        const auto x = static_cast<float>(bit);
        const int pixel =
            static_cast<int>(v.x + x * (v.y + x * v.z)) * foot.columns + static_cast<int>(u.x + x * (u.y + x * u.z));
        lit |= static_cast<Line>(s.bright[pixel]) << bit;
      });
      s.lines[line] = lit;
    });
    Team::sync();
  }

  FS_HOST_DEVICE void operator()(Index tile, Scratch& s) const {
    const Index3 room = bricks.voxels - bricks.corner(first_brick + tile);
    const Line whole = ~Line{0} >> larger(brick_side - room.x, 0);
    Team::for_each(brick_side, brick_side,
                   [&](int z, int y) { s.lines[z * brick_side + y] = y < room.y && z < room.z ? whole : 0; });
    Team::once([&] { s.count = 0; });
    for (int camera = 0; camera < sights.count; ++camera) {
      const Footprint foot = sights.all[camera].footprints[first_brick + tile];
      strike_out(sights.all[camera].image, foot, s);
    }
    Team::for_each_in_turn(brick_lines, [&](int line) {
      lines[tile * brick_lines + line] = s.lines[line];
      if (s.lines[line] != 0) Team::add(s.count, count_bits(s.lines[line]));
    });
    Team::sync();
    Team::once([&] { segments[tile] = {atomic_add(*total, s.count), s.count}; });
  }
};

struct GuessVoxels {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  /// A ray holds many lit voxels. Starting dim keeps their sum in range.
  static constexpr float dimming_octaves = 3;
  struct Scratch {
    int count;
  };

  BandView band;
  Sights sights;
  const Line* lines;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& s) const {
    const Segment segment = band.segments[tile];
    LitVoxel* const voxels = band.voxels + segment.first;
    Team::once([&] { s.count = 0; });
    Team::sync();
    Team::for_each_in_turn(brick_lines, [&](int line) {
      const Line lit = lines[tile * brick_lines + line];
      if (lit == 0) return;
      int next = Team::add(s.count, count_bits(lit));
      for_each_bit(lit, [&](int x) { voxels[next++] = {static_cast<std::uint32_t>(line * brick_side + x)}; });
    });
    Team::sync();
    Team::for_each_in_turn(segment.count, [&](int i) {
      const Float3 place = voxels[i].place().as<float>();
      float product = 1;
      for (int camera = 0; camera < sights.count; ++camera) {
        const Footprint& foot = sights.all[camera].footprints[band.first_brick + tile];
        product *= sights.all[camera].image.between(foot.left, foot.top, foot.u(place), foot.v(place));
      }
      voxels[i] =
          voxels[i].at_octave(smaller<float>(std::log2(product + tiny<float>) / static_cast<float>(sights.count),
                                             LitVoxel::brightest_octave) -
                              dimming_octaves);
    });
  }
};

}  // namespace

SparseVolume first_guess(const Executor& exec, const Bricks& bricks, std::span<const Sight> sights, float faintest,
                         const MemoryPlan& memory) {
  Sights all{.count = static_cast<int>(sights.size())};
  std::ranges::copy(sights, all.all.begin());
  SparseVolume volume(exec, bricks);
  const Index most_tiles = memory.band_rows * bricks.per_row();
  for (Index first = 0; first < bricks.count(); first += most_tiles) {
    const Index tiles = std::min(most_tiles, bricks.count() - first);
    auto lines = Buffer<Line>::unset(exec, tiles * brick_lines);
    auto segments = Buffer<Segment>::unset(exec, tiles);
    Buffer<std::uint32_t> total(exec, 1);
    exec.for_each_tile("piv.mark", tiles,
                       MarkVoxels{bricks, first, all, faintest, lines.data(), segments.data(), total.data()});
    volume.add_band(std::move(segments), total.download().front(), memory.list_bytes, [&](const BandView& band) {
      exec.for_each_tile("piv.guess", tiles, GuessVoxels{band, all, lines.data()});
    });
  }
  return volume;
}

}  // namespace fieldscope::piv

#pragma once

#include <array>

#include "engine/unwrap/method/growth.h"
#include "engine/unwrap/method/tile_loop.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {

/// What a pixel must meet to join a region.
struct GrowthStage {
  float least_quality;
  float most_deviation;  ///< in radians, from any neighbour's prediction
  int seed_spacing;
  bool extends;  ///< whether the regions of earlier stages grow on; if not, doubtful pixels cannot spoil them
};

inline constexpr int growth_stages = 4;
inline constexpr int closest_seeds = 8;
inline constexpr int most_seeds = tile_area / (closest_seeds * closest_seeds);
inline constexpr int most_regions = growth_stages * most_seeds;

struct TileTotals {
  int regions;
  int grown_pixels;
  bool cut_short;
};

/// Grows all regions of a tile at once, ring by ring. A set of pixels is a word for each row.
struct GrowTile {
  static constexpr int threads = tile_side;
  static constexpr int teams_per_multiprocessor = 16;
  using Bits = std::uint32_t;

  /// With an empty row above and below.
  struct PixelSet {
    std::array<Bits, tile_side + 2> rows;

    FS_HOST_DEVICE Bits& operator[](int row) { return rows[row + 1]; }
    FS_HOST_DEVICE Bits beside(int row) {
      return rows[row] | (rows[row + 1] << 1) | (rows[row + 1] >> 1) | rows[row + 2];
    }
    /// The 3 by 3 pixels around one, as nine bits row by row.
    FS_HOST_DEVICE Bits around(int row, int column) {
      const auto three = [&](int i) { return static_cast<Bits>(static_cast<Word>(rows[i]) << 1 >> column) & 7; };
      return three(row) | three(row + 1) << 3 | three(row + 2) << 6;
    }
  };

  /// Rows are padded, so that threads that each work on one use different banks of shared memory.
  static constexpr int stride = tile_side + 1;
  struct Scratch {
    std::array<Guide, tile_side * stride> guide;
    std::array<Grown, tile_side * stride> grown;
    PixelSet open;     ///< good enough for this stage, and not taken
    PixelSet sources;  ///< taken, and allowed to predict
    PixelSet newest;
    PixelSet ring;
    std::array<PixelSet, 2> banks;  ///< the pixels on either side of a fault
    std::array<int, most_seeds> seeds;
    std::array<Region, most_regions + 1> regions;
    int region_count;
  };

  Extent extent;
  const Guide* guide;
  const float* phase;
  const FaultSide* faults;
  std::array<GrowthStage, growth_stages> stages;
  int most_rings;
  Grown* grown;
  Region* regions;  ///< `most_regions` for each tile
  TileTotals* totals;

  /// The pixels of a row for which `test(column)` holds.
  template <class Test>
  FS_HOST_DEVICE static Bits where(const Test& test) {
    Bits bits = 0;
    for (int column = 0; column < tile_side; ++column) bits |= static_cast<Bits>(test(column)) << column;
    return bits;
  }

  FS_HOST_DEVICE void load(Pixel corner, Scratch& s) const {
    Team::for_each(tile_side * stride, [&](int i) {
      s.guide[i] = {};
      s.grown[i] = {};
    });
    Team::for_each(tile_side + 2,
                   [&](int i) { s.sources.rows[i] = s.newest.rows[i] = s.banks[0].rows[i] = s.banks[1].rows[i] = 0; });
    Team::once([&] { s.regions[0].size = s.region_count = 0; });
    Team::sync();
    for_each_in(extent.overlap(corner, tile_side), [&](int row, int column) {
      s.guide[row * stride + column] = guide[extent.index(corner.moved(row, column))];
    });
    if (faults != nullptr) {
      Team::for_each(2, tile_side, [&](int bank, int line) {
        s.banks[bank][line] = where([&](int column) {
          const Pixel pixel = corner.moved(line, column);
          return extent.contains(pixel) && faults[extent.index(pixel)] == (bank == 0 ? on_fault : -on_fault);
        });
      });
    }
    Team::sync();
  }

  FS_HOST_DEVICE static void begin_stage(const GrowthStage& stage, Scratch& s) {
    const Quality least = Quality::of(stage.least_quality);
    Team::for_each(tile_side, [&](int row) {
      s.open[row] = where([&](int column) {
        return (s.grown[row * stride + column].region == 0) &
               (s.guide[row * stride + column].quality.bits > least.bits);
      });
      if (!stage.extends) s.sources[row] = 0;
      s.newest[row] = s.sources[row];
    });
    Team::sync();
  }

  /// Starts a region at the best open pixel of each square.
  FS_HOST_DEVICE void sow(int spacing, Pixel corner, Scratch& s) const {
    const int across = tile_side / spacing;
    Team::for_each(across, across, [&](int down, int right) {
      int best = 0;  // the quality, above the place
      for (int row = down * spacing; row < (down + 1) * spacing; ++row) {
        for_each_bit(s.open[row] & (((Bits{1} << spacing) - 1) << (right * spacing)), [&](int column) {
          best = larger(best, (s.guide[row * stride + column].quality.bits * tile_side + row) * tile_side + column);
        });
      }
      s.seeds[down * across + right] = best;
    });
    Team::sync();
    Team::once([&] {
      for (int square = 0; square < across * across; ++square) {
        if (s.seeds[square] == 0) continue;
        const int row = s.seeds[square] / tile_side % tile_side;
        const int column = s.seeds[square] % tile_side;
        s.grown[row * stride + column].region = static_cast<std::uint8_t>(++s.region_count);
        s.regions[s.region_count] = {static_cast<std::uint32_t>(extent.index(corner.moved(row, column))), 0};
        const Bits seed = Bits{1} << column;
        s.open[row] &= ~seed;
        s.sources[row] |= seed;
        s.newest[row] |= seed;
      }
    });
    Team::sync();
  }

  /// A pixel joins the region of its best neighbour, if it agrees with what each neighbour in that region predicts.
  FS_HOST_DEVICE static bool try_to_join(int row, int column, int most_deviation, Scratch& s) {
    Bits neighbours = s.sources.around(row, column);
    for (int bank = 0; bank < 2; ++bank) {
      if ((s.banks[bank][row] >> column & 1) != 0) neighbours &= ~s.banks[1 - bank].around(row, column);
    }
    const int here = row * stride + column;
    const auto for_each_neighbour = [&](Bits among, const auto& visit) {
      for_each_bit(among, [&](int bit) {
        const int down = bit / 3 - 1;
        const int right = bit % 3 - 1;
        visit(here + down * stride + right, down, right);
      });
    };
    constexpr Bits sharing_a_side = 0b010'101'010;
    int best = 0;  // the quality, above the region
    for_each_neighbour(neighbours & sharing_a_side, [&](int there, int /*down*/, int /*right*/) {
      best = larger(best, s.guide[there].quality.bits << 8 | s.grown[there].region);
    });
    const auto region = static_cast<std::uint8_t>(best);
    if (region == 0) return false;

    const Guide own = s.guide[here];
    int lowest = std::numeric_limits<int>::max();
    int highest = std::numeric_limits<int>::min();
    for_each_neighbour(neighbours, [&](int there, int down, int right) {
      const Guide other = s.guide[there];
      const int gap =
          other.phase + s.grown[there].cycles * steps_per_cycle - expected_rise(own, other, down, right) - own.phase;
      lowest = s.grown[there].region == region ? smaller(lowest, gap) : lowest;
      highest = s.grown[there].region == region ? larger(highest, gap) : highest;
    });
    const int cycles = nearest_cycle((lowest + highest) / 2);
    const int shift = cycles * steps_per_cycle;
    if (larger(highest - shift, shift - lowest) > most_deviation || static_cast<std::int8_t>(cycles) != cycles)
      return false;
    s.grown[here] = {region, static_cast<std::int8_t>(cycles)};
    return true;
  }

  /// Tells whether any pixel joined.
  FS_HOST_DEVICE static bool grow_ring(int most_deviation, Scratch& s) {
    const bool grew = Team::any(tile_side, [&](int row) {
      Bits joined = 0;
      for_each_bit(s.newest.beside(row) & s.open[row], [&](int column) {
        joined |= static_cast<Bits>(try_to_join(row, column, most_deviation, s)) << column;
      });
      s.ring[row] = joined;
      return joined != 0;
    });
    Team::for_each(tile_side, [&](int row) {
      s.newest[row] = s.ring[row];
      s.sources[row] |= s.ring[row];
      s.open[row] &= ~s.ring[row];
    });
    Team::sync();
    return grew;
  }

  FS_HOST_DEVICE void store(Index tile, Pixel corner, bool cut_short, Scratch& s) const {
    const Overlap part = extent.overlap(corner, tile_side);
    for_each_in(part, [&](int row, int column) {
      grown[extent.index(corner.moved(row, column))] = s.grown[row * stride + column];
    });
    Team::for_each_in_turn(part.rows * tile_side, [&](int i) {
      const int row = i / tile_side;
      const int column = i % tile_side;
      if (column < part.columns && !std::isnan(phase[extent.index(corner.moved(row, column))]))
        Team::add(s.regions[s.grown[row * stride + column].region].size, 1);
    });
    Team::sync();
    Team::once([&] {
      totals[tile] = {s.region_count, 0, cut_short};
      for (int region = 1; region <= s.region_count; ++region) {
        regions[tile * most_regions + region - 1] = s.regions[region];
        totals[tile].grown_pixels += s.regions[region].size;
      }
    });
  }

  FS_HOST_DEVICE void operator()(Index tile, Scratch& s) const {
    const Pixel corner = extent.corner_of_tile(tile);
    load(corner, s);
    int rings = 0;
    for (int number = 0; number < growth_stages && rings < most_rings; ++number) {
      const GrowthStage stage = stages[number];
      begin_stage(stage, s);
      sow(stage.seed_spacing, corner, s);
      while (rings < most_rings && grow_ring(to_steps(stage.most_deviation), s)) ++rings;
    }
    store(tile, corner, rings == most_rings, s);
  }
};

}  // namespace fieldscope::unwrap

#include <array>

#include "engine/compute/launch.h"
#include "engine/unwrap/method/goldstein.h"
#include "engine/unwrap/method/tile_loop.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

/// A batch of tiles, each cut into windows that are stored one after another.
template <int Side>
struct Tiling {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  static constexpr int across = tile_side / Side;
  using Taper = std::array<float, tile_side>;

  Extent extent;
  Pixel offset;  ///< of the first tile, up and to the left of the raster
  Index first_tile;
  Complex* windows;

  FS_HOST_DEVICE Extent covered() const { return {extent.rows + offset.row, extent.columns + offset.column}; }

  /// Calls `visit(index in the raster, its place in a window, taper)` for the tile's pixels that lie in the raster.
  /// The taper is half a sine wave. It is applied twice, and then overlapping windows add up to one.
  template <class Visit>
  FS_HOST_DEVICE void visit_pixels(Index tile, Taper& taper, const Visit& visit) const {
    Team::for_each(tile_side,
                   [&](int i) { taper[i] = Complex::unit(pi / Side * (static_cast<float>(i % Side) + 0.5F)).im; });
    Team::sync();
    const Pixel corner = covered().corner_of_tile(first_tile + tile).moved(-offset.row, -offset.column);
    const auto visit_if = [&](const auto& inside) {
      Team::for_each(tile_area / Side, Side, [&](int line, int x) {
        const int window = line / Side;
        const Pixel pixel = corner.moved(window / across * Side + line % Side, window % across * Side + x);
        if (inside(pixel))
          visit(extent.index(pixel), windows[tile * tile_area + line * Side + x], taper[line % Side] * taper[x]);
      });
    };
    if (is_whole(tile)) {
      visit_if([](Pixel /*pixel*/) { return true; });
    } else {
      visit_if([&](Pixel pixel) { return extent.contains(pixel); });
    }
  }

  FS_HOST_DEVICE bool is_whole(Index tile) const {
    const Pixel corner = covered().corner_of_tile(first_tile + tile).moved(-offset.row, -offset.column);
    return extent.contains(corner) && extent.contains(corner.moved(tile_side - 1, tile_side - 1));
  }
};

template <int Side>
struct CutWindows : Tiling<Side> {
  using Scratch = Tiling<Side>::Taper;
  const Complex* samples;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& taper) const {
    if (!this->is_whole(tile)) Team::for_each(tile_area, [&](int i) { this->windows[tile * tile_area + i] = {}; });
    this->visit_pixels(tile, taper, [&](Index i, Complex& place, float weight) {
      place.re = samples[i].re * weight;
      place.im = samples[i].im * weight;
    });
  }
};

template <int Side>
struct AddWindows : Tiling<Side> {
  using Scratch = Tiling<Side>::Taper;
  Complex* filtered;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& taper) const {
    this->visit_pixels(tile, taper, [&](Index i, const Complex& place, float weight) {
      filtered[i].re += place.re * weight;
      filtered[i].im += place.im * weight;
    });
  }
};

/// S -> S (x / (1 + x / saturation))^(alpha / 2), where x is the excess of |S|² over a floor, in units of the noise.
/// The noise is the geometric mean of |S|² in the window, which a few peaks hardly raise. The result is scaled as if
/// the samples had a mean power of one.
template <int Side>
struct WeighSpectra {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  static constexpr int area = Side * Side;
  static constexpr int count = tile_area / area;
  struct Scratch {
    std::array<float, tile_area> power;
    std::array<float, count * Side> column_sums;
    std::array<int, count * Side> column_logarithms;
    std::array<float, count> inverse_noise;
    std::array<float, count> scale;
  };

  Complex* windows;
  float strength;
  float share;

  FS_HOST_DEVICE static void measure_noise(Scratch& scratch, float share) {
    Team::for_each(count, Side, [&](int window, int x) {
      float sum = 0;
      int logarithms = 0;
      unrolled<Side>([&](int y) {
        sum += scratch.power[window * area + y * Side + x];
        logarithms += rough_logarithm(scratch.power[window * area + y * Side + x]);
      });
      scratch.column_sums[window * Side + x] = sum;
      scratch.column_logarithms[window * Side + x] = logarithms;
    });
    Team::sync();
    Team::for_each(count, [&](int window) {
      float sum = tiny<float>;
      int logarithms = 0;
      unrolled<Side>([&](int x) {
        sum += scratch.column_sums[window * Side + x];
        logarithms += scratch.column_logarithms[window * Side + x];
      });
      const float geometric = larger(rough_exponential(logarithms / area), 1e-6F * sum / area);
      scratch.inverse_noise[window] = 1 / (root(geometric) * root(sum / area));
      scratch.scale[window] = share / root(sum);
    });
    Team::sync();
  }

  FS_HOST_DEVICE void operator()(Index tile, Scratch& scratch) const {
    Complex* const spectra = windows + tile * tile_area;
    Team::for_each(tile_area, [&](int i) { scratch.power[i] = spectra[i].power(); });
    Team::sync();
    measure_noise(scratch, share);
    const auto weigh = [&](const auto& response) {
      Team::for_each(count, area, [&](int window, int frequency) {
        const int i = window * area + frequency;
        const float excess = larger(scratch.power[i] * scratch.inverse_noise[window] - tuning::noise_floor, 0.0F);
        const float gain =
            response(excess * reciprocal(1 + excess * (1 / (tuning::saturation * Side / 8)))) * scratch.scale[window];
        spectra[i].re *= gain;
        spectra[i].im *= gain;
      });
    };
    if (strength == 1) {
      weigh([](float x) { return root(x); });
    } else {
      // The response to a clean fringe is the same at every strength, for qualities depend on it.
      const float most = tuning::saturation * Side / 8;
      weigh([&](float x) { return root(most) * std::pow(x / most, strength / 2); });
    }
  }
};

/// The samples themselves, weighted by how few residues lie around them. Where there are none, there is little noise to
/// remove, and the filter would only blur small features.
struct WeighSamples {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  static constexpr int radius = 4;
  static constexpr int side = tile_side + 2 * radius;
  struct Scratch {
    std::array<int, side * side> marks;
    std::array<int, side * tile_side> line_counts;
  };

  Extent extent;
  const Complex* samples;
  const float* residues;
  float least_weight;
  Complex* weighted;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& scratch) const {
    const Pixel corner = extent.corner_of_tile(tile);
    const Pixel first = corner.moved(-radius, -radius);
    Team::for_each(side * side, [&](int i) { scratch.marks[i] = 0; });
    Team::sync();
    for_each_in(extent.overlap(first, side), [&](int row, int column) {
      scratch.marks[row * side + column] = !std::isnan(residues[extent.index(first.moved(row, column))]);
    });
    Team::sync();
    const bool has_residues = Team::any(side * side, [&](int i) { return scratch.marks[i] != 0; });
    const float most_weight = has_residues ? tuning::raw_share : tuning::clean_share;
    Team::for_each(side, tile_side, [&](int row, int column) {
      int count = 0;
      unrolled<2 * radius>([&](int x) { count += scratch.marks[row * side + column + x]; });
      scratch.line_counts[row * tile_side + column] = count;
    });
    Team::sync();
    for_each_in(extent.overlap(corner, tile_side), [&](int row, int column) {
      int count = 0;
      unrolled<2 * radius>([&](int y) { count += scratch.line_counts[(row + y) * tile_side + column]; });
      const float doubt = 1 + tuning::raw_doubt * static_cast<float>(count);
      const float weight = least_weight + most_weight / (doubt * doubt);
      const Index i = extent.index(corner.moved(row, column));
      weighted[i].re = samples[i].re * weight;
      weighted[i].im = samples[i].im * weight;
    });
  }
};

/// Even batches that stay in the device's cache.
Index tiles_at_once(Device device, Extent extent) {
  const Index tiles = Extent{extent.rows + tile_side / 2, extent.columns + tile_side / 2}.tiles();
  const Index most = device.is_cuda() ? 2560 : 64 * cpu_threads();
  const Index batches = (tiles + most - 1) / most;
  return (tiles + batches - 1) / batches;
}

}  // namespace

GoldsteinFilter::GoldsteinFilter(const Executor& exec, Extent extent, const MethodOptions& options)
    : exec_(exec),
      extent_(extent),
      strength_(static_cast<float>(options.filter_strength)),
      tiles_at_once_(tiles_at_once(exec.device(), extent)),
      windows_(exec, tiles_at_once_ * tile_area) {
  const auto offer = [&](Windows alone, int side, float share) {
    if (options.windows != alone && options.windows != Windows::blended) return;
    const auto batch = static_cast<int>(windows_.size()) / (side * side);
    scales_.push_back({side, options.windows == alone ? 1 : share, BatchFft(exec, 2, side, batch)});
  };
  offer(Windows::of_8, 8, tuning::share_of_8);
  offer(Windows::of_16, 16, tuning::share_of_16);
  offer(Windows::of_32, 32, tuning::share_of_32);
}

Buffer<Complex> GoldsteinFilter::first_estimate(const Buffer<Complex>& samples, const Buffer<float>& residues) const {
  // Without a filter, samples get the magnitude that it would give to clean fringes.
  const float least_weight = scales_.empty() ? 8 : tuning::raw_trace;
  auto estimate = Buffer<Complex>::unset(exec_, samples.size());
  exec_.for_each_tile("unwrap.filter.begin", extent_.tiles(),
                      WeighSamples{extent_, samples.data(), residues.data(), least_weight, estimate.data()});
  return estimate;
}

void GoldsteinFilter::add_pass(int pass, const Buffer<Complex>& samples, Buffer<Complex>& filtered) {
  const Scale& scale = scales_.at(pass / 4);
  const Pixel offset{pass / 2 % 2 * scale.side / 2, pass % 2 * scale.side / 2};
  if (scale.side == 8) add_windows<8>(scale, offset, samples.data(), filtered.data());
  if (scale.side == 16) add_windows<16>(scale, offset, samples.data(), filtered.data());
  if (scale.side == 32) add_windows<32>(scale, offset, samples.data(), filtered.data());
}

template <int Side>
void GoldsteinFilter::add_windows(const Scale& scale, Pixel offset, const Complex* samples, Complex* filtered) {
  Tiling<Side> tiling{extent_, offset, 0, windows_.data()};
  for (const Index tiles = tiling.covered().tiles(); tiling.first_tile < tiles; tiling.first_tile += tiles_at_once_) {
    const Index count = std::min(tiles_at_once_, tiles - tiling.first_tile);
    exec_.for_each_tile("unwrap.filter.cut", count, CutWindows<Side>{tiling, samples});
    scale.fft.forward(windows_.data());
    exec_.for_each_tile("unwrap.filter.weigh", count, WeighSpectra<Side>{windows_.data(), strength_, scale.share});
    scale.fft.inverse(windows_.data());
    exec_.for_each_tile("unwrap.filter.add", count, AddWindows<Side>{tiling, filtered});
  }
}

}  // namespace fieldscope::unwrap

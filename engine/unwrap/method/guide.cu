#include <array>

#include "engine/compute/launch.h"
#include "engine/unwrap/method/guide.h"
#include "engine/unwrap/method/tile_loop.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

/// A tile of complex values with a margin, which is zero outside the raster.
template <int Margin>
struct Patch {
  static constexpr int side = tile_side + 2 * Margin;
  using Plane = std::array<float, side * side>;
  Plane re;
  Plane im;

  /// The place of a pixel of the tile.
  FS_HOST_DEVICE static int at(int row, int column) { return (row + Margin) * side + column + Margin; }
  FS_HOST_DEVICE Complex operator[](int i) const { return {re[i], im[i]}; }

  /// `values` is indexed like the raster.
  template <class Values>
  FS_HOST_DEVICE void load(const Values& values, Extent extent, Pixel corner) {
    const Pixel first = corner.moved(-Margin, -Margin);
    const Overlap inside = extent.overlap(first, side);
    if (inside.rows * inside.columns < side * side) {
      Team::for_each(side * side, [&](int i) { re[i] = im[i] = 0; });
      Team::sync();
    }
    for_each_in(inside, [&](int row, int column) {
      const Complex& value = values[extent.index(first.moved(row, column))];
      re[row * side + column] = value.re;
      im[row * side + column] = value.im;
    });
    Team::sync();
  }
};

/// The slope is the angle of the smoothed products f(x + 1) f*(x) of neighbours. Their length falls short of the power
/// |f|² by a share, the scatter, which is small only where the fringes are regular.
struct MeasureSlopes {
  static constexpr int threads = 512;
  static constexpr int teams_per_multiprocessor = 2;
  static constexpr int radius = 4;
  using Values = Patch<radius + 1>;
  static constexpr int side = Values::side;
  enum : std::uint8_t { right_re, right_im, down_re, down_im, pair_power, planes };
  struct Scratch {
    Values f;
    std::array<Values::Plane, planes> products;
    Values::Plane halfway;
  };

  Extent extent;
  const Complex* filtered;
  Guide* guide;

  /// Binomial weights, close to a Gaussian with a sigma of 1.4.
  template <int Stride>
  FS_HOST_DEVICE static float smoothed(const float* centre) {
    const auto pair = [&](int distance) { return centre[-distance * Stride] + centre[distance * Stride]; };
    return 70 * centre[0] + 56 * pair(1) + 28 * pair(2) + 8 * pair(3) + pair(4);
  }

  FS_HOST_DEVICE static void multiply_neighbours(Scratch& s) {
    Team::for_each(side * (side - 2), [&](int place) {
      const int i = place + side;
      const Complex here = s.f[i];
      const Complex right = s.f[i + 1] * here.conjugate() + here * s.f[i - 1].conjugate();
      const Complex down = s.f[i + side] * here.conjugate() + here * s.f[i - side].conjugate();
      // The raster's edge has no neighbour, and that is no scatter.
      const float own = here.power();
      const auto shared_power = [&](int j) { return smaller(own, s.f[j].power()) > 0 ? own + s.f[j].power() : 0; };
      s.products[right_re][i] = right.re;
      s.products[right_im][i] = right.im;
      s.products[down_re][i] = down.re;
      s.products[down_im][i] = down.im;
      s.products[pair_power][i] =
          (shared_power(i + 1) + shared_power(i - 1) + shared_power(i + side) + shared_power(i - side)) / 2;
    });
    Team::sync();
  }

  FS_HOST_DEVICE void operator()(Index tile, Scratch& s) const {
    const Pixel corner = extent.corner_of_tile(tile);
    s.f.load(filtered, extent, corner);
    multiply_neighbours(s);
    for (Values::Plane& plane : s.products) {
      Team::for_each(tile_side + 2 * radius, tile_side, [&](int row, int column) {
        s.halfway[Values::at(row - radius, column)] = smoothed<1>(&plane[Values::at(row - radius, column)]);
      });
      Team::sync();
      Team::for_each(tile_side, tile_side, [&](int row, int column) {
        plane[Values::at(row, column)] = smoothed<side>(&s.halfway[Values::at(row, column)]);
      });
      Team::sync();
    }
    for_each_in(extent.overlap(corner, tile_side), [&](int row, int column) {
      const int i = Values::at(row, column);
      const Complex right{s.products[right_re][i], s.products[right_im][i]};
      const Complex down{s.products[down_re][i], s.products[down_im][i]};
      const float consistency = (right.magnitude() + down.magnitude()) / (s.products[pair_power][i] + tiny<float>);
      const float scatter = larger(1 - consistency, tuning::least_scatter);
      // At half a cycle a pixel, a rise cannot be told from a fall.
      const float gentleness = larger((1 - std::abs(right.angle()) / pi) * (1 - std::abs(down.angle()) / pi), 0.0F);
      Guide& result = guide[extent.index(corner.moved(row, column))];
      result.phase = static_cast<std::int16_t>(to_steps(s.f[i].angle()));
      result.slope_right = static_cast<std::int16_t>(to_steps(right.angle()));
      result.slope_down = static_cast<std::int16_t>(to_steps(down.angle()));
      result.quality.bits =
          Quality::of(s.f[i].power() * root(gentleness * root(gentleness) * consistency / scatter)).bits;
    });
  }
};

struct EstimateCoherence {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  static constexpr int radius = 2;
  using Values = Patch<radius>;
  struct Scratch {
    Values z;
    Values::Plane magnitudes;
  };

  Extent extent;
  const Complex* samples;
  const Guide* guide;
  float* coherence;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& s) const {
    const Pixel corner = extent.corner_of_tile(tile);
    s.z.load(samples, extent, corner);
    Team::for_each(Values::side * Values::side, [&](int i) { s.magnitudes[i] = s.z[i].magnitude(); });
    Team::sync();
    for_each_in(extent.overlap(corner, tile_side), [&](int row, int column) {
      const Index pixel = extent.index(corner.moved(row, column));
      // Horner's rule turns each term by the slope as often as it lies behind the last.
      const Complex step_right = Complex::unit(guide[pixel].slope_right * radians_per_step);
      const Complex step_down = Complex::unit(guide[pixel].slope_down * radians_per_step);
      Complex sum{};
      float magnitudes = 0;
      unrolled<2 * radius + 1>([&](int y) {
        Complex line{};
        unrolled<2 * radius + 1>([&](int x) {
          const int i = Values::at(row + y - radius, column + x - radius);
          line = line * step_right + s.z[i];
          magnitudes += s.magnitudes[i];
        });
        sum = sum * step_down + line;
      });
      coherence[pixel] =
          s.magnitudes[Values::at(row, column)] > 0 ? smaller(sum.magnitude() / magnitudes, 1.0F) : no_value;
    });
  }
};

/// Noise that a processor has filtered looks like regular fringes, and only the coherence tells it from signal. So the
/// mean coherence around a pixel limits its quality. Masked pixels keep a little, so that regions can grow through
/// scattered holes.
struct WeighByCoherence {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  static constexpr int radius = 3;
  using Sums = Patch<radius>;
  struct Scratch {
    Sums pixels;
    Sums lines;
  };

  /// A pixel's coherence, limited so that a shore does not lift the water beside it, and 1 to count it. Zeros if
  /// masked.
  struct Terms {
    const float* phase;
    const float* coherence;

    FS_HOST_DEVICE Complex operator[](Index i) const {
      const float value = smaller(coherence[i], tuning::ample_coherence);
      const bool masked = std::isnan(phase[i]);
      return {masked ? 0 : value, masked ? 0.0F : 1.0F};
    }
  };

  Extent extent;
  Terms terms;
  Guide* guide;

  template <int Stride>
  FS_HOST_DEVICE static Complex sum_around(const Sums& sums, int centre) {
    Complex sum{};
    unrolled<2 * radius + 1>([&](int k) { sum = sum + sums[centre + (k - radius) * Stride]; });
    return sum;
  }

  FS_HOST_DEVICE void operator()(Index tile, Scratch& s) const {
    const Pixel corner = extent.corner_of_tile(tile);
    s.pixels.load(terms, extent, corner);
    Team::for_each(Sums::side, tile_side, [&](int row, int column) {
      const int i = Sums::at(row - radius, column);
      const Complex sum = sum_around<1>(s.pixels, i);
      s.lines.re[i] = sum.re;
      s.lines.im[i] = sum.im;
    });
    Team::sync();
    for_each_in(extent.overlap(corner, tile_side), [&](int row, int column) {
      const Index i = extent.index(corner.moved(row, column));
      const Complex sum = sum_around<Sums::side>(s.lines, Sums::at(row, column));
      // The limit rises with the 32nd power, and soon is none.
      float excess = larger(sum.re / (larger(sum.im, 1.0F) * tuning::noise_coherence), 1.0F);
      unrolled<5>([&](int /*unused*/) { excess *= excess; });
      const float own = terms.coherence[i];
      const float weight = larger(std::isnan(terms.phase[i]) ? 0 : own, tuning::least_coherence);
      guide[i].quality.bits =
          Quality::of(smaller(guide[i].quality.value() * root(weight), tuning::noise_quality * excess)).bits;
    });
  }
};

struct HideBeyondFault {
  const Complex* samples;
  const FaultSide* faults;
  int side;
  Complex* seen;

  FS_HOST_DEVICE void operator()(Index i) const { seen[i] = faults[i] * side < 0 ? Complex{} : samples[i]; }
};

struct JoinSides {
  const FaultSide* faults;
  const Guide* beyond;
  Guide* guide;

  FS_HOST_DEVICE void operator()(Index i) const {
    if (faults[i] < 0) guide[i] = beyond[i];
  }
};

}  // namespace

Buffer<Guide> guide_of(const Buffer<Complex>& filtered, Extent extent) {
  auto guide = Buffer<Guide>::unset(filtered.executor(), extent.size());
  guide.executor().for_each_tile("unwrap.slopes", extent.tiles(), MeasureSlopes{extent, filtered.data(), guide.data()});
  return guide;
}

Buffer<Complex> seen_from(const Signal& signal, int side) {
  auto seen = Buffer<Complex>::unset(signal.samples.executor(), signal.extent.size());
  seen.executor().for_each("unwrap.hide", signal.extent.size(),
                           HideBeyondFault{signal.samples.data(), signal.faults.data(), side, seen.data()});
  return seen;
}

void join_sides(const Signal& signal, Buffer<Guide>& guide, const Buffer<Guide>& beyond) {
  guide.executor().for_each("unwrap.join", signal.extent.size(),
                            JoinSides{signal.faults.data(), beyond.data(), guide.data()});
}

SharedRaster estimate_coherence(const Signal& signal, const Buffer<Guide>& guide) {
  SharedRaster coherence = new_raster(guide.executor(), signal.extent);
  guide.executor().for_each_tile(
      "unwrap.coherence", signal.extent.tiles(),
      EstimateCoherence{signal.extent, signal.samples.data(), guide.data(), coherence->data()});
  return coherence;
}

void weigh_by_coherence(const Signal& signal, Buffer<Guide>& guide) {
  guide.executor().for_each_tile(
      "unwrap.weigh", signal.extent.tiles(),
      WeighByCoherence{signal.extent, {signal.phase->data(), signal.coherence->data()}, guide.data()});
}

}  // namespace fieldscope::unwrap

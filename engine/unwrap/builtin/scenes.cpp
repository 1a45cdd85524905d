#include "engine/unwrap/builtin/scenes.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>
#include <map>

#include "engine/base/noise.h"
#include "engine/base/parallel.h"

namespace fieldscope::unwrap {
namespace {

/// From 0 to 1, without 0: the `draw`th number of an item.
double uniform(Index item, int draw) { return (1 - lattice_noise(item * 1009 + draw, item / 7 + draw)) / 2; }

/// A field with a variance near 1, which differs for each seed and use.
double field(Pixel pixel, int seed, int use, double size, double roughness) {
  return relief({pixel.column + 7919.0 * seed, pixel.row + 6007.0 * use}, size, roughness) *
         std::sqrt(1 - roughness * roughness) / 0.43;
}

double land_cover(Pixel pixel, int seed, double mean) {
  return std::clamp(mean + 0.2 * field(pixel, seed, 1, 70, 0.7), 0.05, 0.95);
}

/// `place` returns the phase and the coherence.
Truth truth_of(Extent extent, const std::function<Point(Pixel)>& place) {
  Truth truth{extent, HostArray<float>(extent.size()), HostArray<float>(extent.size())};
  parallel_for(extent.size(), [&](Index i) {
    const Point values = place(extent.pixel(i));
    truth.phase[i] = static_cast<float>(values.x);
    truth.coherence[i] = static_cast<float>(values.y);
  });
  return truth;
}

void add_bowls(Truth& truth, int seed) {
  struct Bowl {
    Point centre;
    Point size;
    double depth;
  };
  const Extent extent = truth.extent;
  std::vector<Bowl> bowls;
  for (Index i = 0; i < std::max<Index>(extent.size() / 75'000, 1); ++i) {
    const auto between = [&](int draw, double low, double high) {
      return std::lerp(low, high, uniform(i + Index{seed} * 100'003, draw));
    };
    const Point size = Point{between(0, 0.7, 1.3), between(1, 0.7, 1.3)} * between(2, 15, 55);
    bowls.push_back({{between(3, 0, extent.columns), between(4, 0, extent.rows)},
                     size,
                     between(5, 1.2, 3.3) * std::min(size.x, size.y) * std::sqrt(std::numbers::e)});
  }
  const auto add_to_row = [&](int row) {
    for (const Bowl& bowl : bowls) {
      const double y = (row - bowl.centre.y) / bowl.size.y;
      const int last =
          std::abs(y) > 5 ? 0 : std::min(extent.columns, static_cast<int>(bowl.centre.x + 5 * bowl.size.x));
      for (int column = std::max(0, static_cast<int>(bowl.centre.x - 5 * bowl.size.x)); column < last; ++column) {
        const double x = (column - bowl.centre.x) / bowl.size.x;
        truth.phase[extent.index({row, column})] -= static_cast<float>(bowl.depth * std::exp(-(x * x + y * y) / 2));
      }
    }
  };
  parallel_for(extent.rows, add_to_row, 8);
}

/// The nearest pixel of the raster.
Index clamped(Extent extent, Pixel pixel) {
  return extent.index({std::clamp(pixel.row, 0, extent.rows - 1), std::clamp(pixel.column, 0, extent.columns - 1)});
}

}  // namespace

double atmosphere(Pixel pixel, int seed) { return 2 * field(pixel, seed, 0, 150, 0.56); }

Truth subsidence(Extent extent, int seed) {
  Truth truth = truth_of(extent, [&](Pixel pixel) {
    const double lot = uniform(Index{pixel.row / 20} * 100'003 + pixel.column / 28, seed);
    const double crop = lot < 0.8 ? 0.8 : 0.25;
    return Point{0, land_cover(pixel, seed, 0.7) * (lot < 0.5 ? 1 : crop)};
  });
  add_bowls(truth, seed);
  return truth;
}

Truth earthquake(Extent extent, int seed) {
  const double size = std::min(extent.rows, extent.columns);
  const Point strike{std::cos(0.35), std::sin(0.35)};
  return truth_of(extent, [&](Pixel pixel) {
    const Point offset = Point{pixel.column - extent.columns / 2.0, pixel.row - extent.rows / 2.0} * (1 / size);
    const double along = dot(strike, offset);
    const double across = cross(strike, offset) + 0.02 * std::sin(12 * along);
    const double slip = std::pow(std::max(1 - std::pow((along + 0.25) / 0.6, 2), 0.0), 1.5);
    const double damage = std::sqrt(slip) * std::exp(-std::pow(across * size / 5, 2));
    return Point{0.12 * size * slip * (std::copysign(0.5, across) - std::atan(across / 0.07) / pi),
                 land_cover(pixel, seed, 0.65) * (1 - 0.9 * damage)};
  });
}

Truth islands(Extent extent, int seed) {
  return truth_of(extent, [&](Pixel pixel) {
    const bool water = field(pixel, seed, 2, 90, 0.5) < -0.6 || std::abs(field(pixel, seed, 3, 150, 0.35)) < 0.1;
    return Point{0.1 * pixel.column + 0.07 * pixel.row + 6 * field(pixel, seed, 4, 220, 0.35),
                 water ? 0 : land_cover(pixel, seed, 0.6)};
  });
}

Truth volcano(Extent extent, double swelling) {
  return truth_of(extent, [&](Pixel pixel) {
    const Point place{1.0 * pixel.column / extent.columns, 1.0 * pixel.row / extent.rows};
    const auto nearness = [&](Point centre, double radius) { return 1 - length(place - centre) / radius; };
    const double height =
        std::max({nearness({0.38, 0.52}, 0.3), nearness({0.86, 0.2}, 0.09), nearness({0.88, 0.8}, 0.08)}) +
        0.1 * field(pixel, 0, 2, 45, 0.5);
    // Mogi's point source.
    const double depths = length(place - Point{0.38, 0.52}) / 0.13;
    return Point{-swelling / std::pow(1 + depths * depths, 1.5), height < 0 ? 0 : land_cover(pixel, 0, 0.75)};
  });
}

Interferogram observe(Truth& truth, int looks, int seed, bool with_atmosphere) {
  const Extent extent = truth.extent;
  if (with_atmosphere)
    parallel_for(extent.size(),
                 [&](Index i) { truth.phase[i] += static_cast<float>(atmosphere(extent.pixel(i), seed)); });
  Interferogram observed{extent, HostArray<Complex>(extent.size()), {}, HostArray<float>(extent.size())};
  HostArray<Complex> powers(extent.size());  // of the two images
  parallel_for(extent.size(), [&](Index i) {
    const auto rise = [&](int down, int right) {
      return truth.phase[clamped(extent, extent.pixel(i).moved(down, right))] -
             truth.phase[clamped(extent, extent.pixel(i).moved(-down, -right))];
    };
    const double half_slope = std::clamp(std::hypot(rise(0, 1), rise(1, 0)) / 4.0, 1e-9, 0.9 * pi);
    const double gamma = truth.coherence[i] *= static_cast<float>(std::sin(half_slope) / half_slope);

    // A complex Wishart matrix by Bartlett's decomposition.
    int draw = 0;
    const auto next = [&] { return uniform(i + (Index{seed} << 32), draw++); };
    const auto gamma_variate = [&](int order) {
      double product = 1;
      for (int k = 0; k < order; ++k) product *= next();
      return -std::log(product);
    };
    const double first = gamma_variate(looks) + 1e-12;
    const double spread = std::sqrt((1 - gamma * gamma) * first * gamma_variate(1));
    const std::complex<double> cross = gamma * first + std::polar(spread, cycle * next());
    powers[i] = {static_cast<float>(first),
                 static_cast<float>(std::norm(cross) / first + (1 - gamma * gamma) * gamma_variate(looks - 1))};
    observed.samples[i] =
        Complex{static_cast<float>(cross.real()), static_cast<float>(cross.imag())} * sample_of(truth.phase[i]);
  });
  parallel_for(extent.size(), [&](Index i) {
    Complex cross{};
    Complex power{};
    for (int k = 0; k < 9; ++k) {
      const Index j = clamped(extent, extent.pixel(i).moved(k / 3 - 1, k % 3 - 1));
      cross = cross + observed.samples[j];
      power = power + powers[j];
    }
    observed.coherence[i] = std::min(std::sqrt(cross.power() / (power.re * power.im)), 1.0F);
  });
  return observed;
}

double share_right(const Truth& truth, std::span<const float> unwrapped) {
  std::map<float, double> counts;
  double scored = 0;
  for (std::size_t i = 0; i < unwrapped.size(); ++i) {
    if (truth.coherence[i] <= 0.3) continue;
    ++scored;
    if (!std::isnan(unwrapped[i])) ++counts[std::rint((unwrapped[i] - truth.phase[i]) / cycle)];
  }
  double most = 0;
  for (const auto& [cycles, count] : counts) most = std::max(most, count);
  return most / scored;
}

void write_interferogram(const std::filesystem::path& file, const std::filesystem::path& coherence_file,
                         Interferogram& interferogram) {
  const Extent extent = interferogram.extent;
  const GeoTiffHeader header{{extent.columns, extent.rows, {0, 30.0 * extent.rows}, {30, 0}, {0, -30}}};
  write_geotiff(file, header, as_standard(interferogram.samples));
  write_geotiff(coherence_file, header, interferogram.coherence);
}

}  // namespace fieldscope::unwrap

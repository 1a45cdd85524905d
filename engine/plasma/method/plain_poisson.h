#pragma once

// The kernels that solve Poisson's equation on the bare grid: a Fourier transform along y, which leaves one tridiagonal
// system along x for each mode.

#include "engine/compute/line_fft.h"
#include "engine/compute/team.h"
#include "engine/compute/warp.h"
#include "engine/plasma/method/model.h"

namespace fieldscope::plasma {

/// Each column of the grid is a line that its images in the edges make periodic: even ones for Neumann's condition,
/// and odd ones for Dirichlet's.
struct Lines {
  Lines(const Domain& grid, const PlainProblem& problem)
      : domain(grid),
        below(problem.edges[2] == EdgeKind::dirichlet ? -1 : 1),
        above(problem.edges[3] == EdgeKind::dirichlet ? -1 : 1),
        length(grid.cells.y * (below == above ? 2 : 4)) {
    if (grid.periodic_y()) length = grid.cells.y;
    modes = LineFft::modes(length);
  }

  struct Image {
    int row;
    int factor;
  };

  FS_HOST_DEVICE Image image_at(int place) const {
    if (domain.periodic_y()) return {place, 1};
    const int rows = domain.cells.y;
    const int sign = place >= 2 * rows ? below * above : 1;
    const int row = place >= 2 * rows ? place - 2 * rows : place;
    if (row == 0) return {0, sign * (1 + below)};
    if (row == rows) return {rows, sign * (1 + above)};
    return row < rows ? Image{row, sign} : Image{2 * rows - row, sign * above};
  }

  FS_HOST_DEVICE Index index(Index2 node) const { return Index{node.x} * 2 * modes + node.y; }
  Index size() const { return index({domain.nodes.x, 0}); }

  Domain domain;
  int below;
  int above;
  int length;
  int modes = 0;
};

/// Writes `source(node, is no image)` into the lines.
template <class Source>
struct FillLines {
  Lines lines;
  Source source;
  double* values;

  FS_HOST_DEVICE void operator()(Index i) const {
    const Index2 place{static_cast<int>(i) % lines.domain.nodes.x, static_cast<int>(i) / lines.domain.nodes.x};
    const auto [row, factor] = lines.image_at(place.y);
    values[lines.index(place)] = factor * source(lines.domain.index({place.x, row}), row == place.y);
  }
};

/// A mode's values along x, which a warp works on together.
struct ModeLine {
  Planar* values;
  Index stride;
  int count;

  FS_HOST_DEVICE Point operator[](int i) const { return widened(values[i * stride]); }
  FS_HOST_DEVICE void set(int i, Point value) const { values[i * stride] = {value.x, value.y}; }

  template <class Body>
  FS_HOST_DEVICE void for_each(const Body& body) const {
    Warp::sync();
    for (int i = Warp::lane(); i < count; i += Warp::lanes) body(i);
    Warp::sync();
  }

  /// Thomas's algorithm for -φ[i-1] + b[i] φ[i] - φ[i+1] = r[i], with the pivots c[i] = 1 / (b[i] - c[i-1]).
  FS_HOST_DEVICE void solve(const double* pivots) const {
    sweep<true>(pivots);
    Warp::sync();
    sweep<false>(pivots);
    Warp::sync();
  }

 private:
  static constexpr int run = 8;

  /// Both sweeps are recurrences y[i] = a[i] + c[i] y[i-1]. Each lane takes a run of them, and a scan of the runs'
  /// affine maps tells it where to start.
  template <bool Forward>
  FS_HOST_DEVICE void sweep(const double* pivots) const {
    Point carried;
    for (int round = 0; round < count; round += Warp::lanes * run) {
      const int first = round + Warp::lane() * run;
      const auto index = [&](int k) { return Forward ? first + k : count - 1 - first - k; };
      std::array<Point, run> terms{};
      std::array<double, run> factors{};
      unrolled<run>([&](int k) {
        if (first + k >= count) return;
        factors[k] = pivots[index(k)];
        terms[k] = (*this)[index(k)];
      });
      if constexpr (Forward) unrolled<run>([&](int k) { terms[k] = terms[k] * factors[k]; });
      Point last = Warp::lanes == 1 ? carried : start_of_run(terms, factors, carried);
      unrolled<run>([&](int k) {
        last = terms[k] + last * factors[k];
        if (first + k < count) set(index(k), last);
      });
      carried = of_lane(last, Warp::lanes - 1);
    }
  }

  FS_HOST_DEVICE static Point start_of_run(const std::array<Point, run>& terms, const std::array<double, run>& factors,
                                           Point carried) {
    Point offset = Warp::lane() == 0 ? carried : Point{};
    double gain = 1;
    unrolled<run>([&](int k) {
      offset = terms[k] + offset * factors[k];
      gain *= factors[k];
    });
    for (int distance = 1; distance < Warp::lanes; distance *= 2) {
      const Point earlier_offset = of_lane(offset, Warp::lane() - distance);
      const double earlier_gain = Warp::of_lane(gain, Warp::lane() - distance);
      if (Warp::lane() < distance) continue;
      offset = offset + earlier_offset * gain;
      gain *= earlier_gain;
    }
    const Point before = of_lane(offset, Warp::lane() - 1);
    return Warp::lane() == 0 ? carried : before;
  }

  FS_HOST_DEVICE static Point of_lane(Point value, int lane) {
    return {Warp::of_lane(value.x, lane), Warp::of_lane(value.y, lane)};
  }
};

/// For each mode.
struct SolveModes {
  static constexpr int threads = 32;
  static constexpr int teams_per_multiprocessor = 8;
  struct Scratch {};

  Lines lines;
  bool floats;
  const double* pivots;
  const double* closures;  ///< Sherman and Morrison's correction, which closes a periodic x
  Planar* spectrum;

  FS_HOST_DEVICE void operator()(Index mode, Scratch& /*scratch*/) const {
    const int count = lines.domain.nodes.x;
    const ModeLine line{spectrum + mode, lines.modes, count};
    const auto width = [&](int i) { return lines.domain.share({i, 0}).x; };
    const auto mean = [&](const auto& term) {
      double sum = 0;
      line.for_each([&](int i) { sum += term(i); });
      return Warp::sum(sum) / lines.domain.cells.x;
    };
    const bool is_mean = floats && mode == 0;
    if (is_mean) {
      const double charge = mean([&](int i) { return line[i].x; });
      line.for_each([&](int i) { line.set(i, {line[i].x - width(i) * charge, 0}); });
    }
    line.solve(pivots + mode * count);
    if (lines.domain.periodic_x()) {
      const Point gap = line[0] - line[count - 1];
      line.for_each([&](int i) { line.set(i, line[i] - gap * closures[mode * count + i]); });
    }
    if (is_mean) {
      const double level = mean([&](int i) { return width(i) * line[i].x; });
      line.for_each([&](int i) { line.set(i, {line[i].x - level, 0}); });
    }
  }
};

}  // namespace fieldscope::plasma

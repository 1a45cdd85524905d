#include "engine/compute/launch.h"
#include "engine/piv/method/fft_correlator.h"

namespace fieldscope::piv {
namespace {

/// Some couples of windows that are neighbours along x. The two exposures of a window are transformed as one complex
/// cube, and so are the two correlations of a couple.
struct Batch {
  Windows windows;
  Index first_couple;

  FS_HOST_DEVICE static Extent3 couples_of(const Windows& grid) {
    return {{(grid.nodes.x + 1) / 2, grid.nodes.z, grid.nodes.y}};
  }
  FS_HOST_DEVICE Extent3 cube() const { return {{windows.side, windows.side, windows.side}}; }
  /// The last of an odd row lies outside.
  FS_HOST_DEVICE Index3 node_of(Index window) const {
    const Index3 couple = couples_of(windows).place(first_couple + window / 2);
    return {2 * couple.x + static_cast<int>(window % 2), couple.z, couple.y};
  }
};

struct CutWindows : Batch {
  SlabView first;
  SlabView second;
  Complex* spectra;

  FS_HOST_DEVICE void operator()(Index i) const {
    const auto cells = static_cast<std::uint32_t>(cube().size());
    const std::uint32_t window = static_cast<std::uint32_t>(i) / cells;
    const Index3 cell = windows.start + node_of(window) * windows.step + cube().place(i - Index{window} * cells);
    spectra[i] = {first[cell], second[cell]};
  }
};

/// With Z = F(a + ib), the spectrum of the correlation is conj(A) B, where 2A = Z(k) + conj Z(-k) and
/// 2iB = Z(k) - conj Z(-k). Leaving out k = 0 removes the means.
struct MultiplySpectra {
  Extent3 cube;
  const Complex* spectra;
  Complex* products;

  FS_HOST_DEVICE void operator()(Index i) const {
    const auto cells = static_cast<std::uint32_t>(cube.size());
    const std::uint32_t couple = static_cast<std::uint32_t>(i) / cells;
    const std::uint32_t own = static_cast<std::uint32_t>(i) - couple * cells;
    Index3 opposite = cube.place(own);
    unrolled<3>([&](int axis) { opposite[axis] = opposite[axis] == 0 ? 0 : cube.x - opposite[axis]; });
    const auto product_of = [&](Index window) {
      const Complex z = spectra[window * cells + own];
      const Complex mirrored = spectra[window * cells + cube.index(opposite)];
      return Complex{2 * (z.re * mirrored.im + z.im * mirrored.re), mirrored.power() - z.power()};
    };
    products[i] =
        own == 0 ? Complex{} : product_of(Index{2} * couple) + product_of(Index{2} * couple + 1) * Complex{0, 1};
  }
};

struct FindPeaks : Batch {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  static constexpr float highest_ratio = 100;
  static constexpr int peak_radius = 2;

  struct Peak {
    float height;
    Index3 shift;
  };
  using Scratch = std::array<Peak, threads>;

  int reach;
  const Complex* spectra;
  const Complex* products;
  Node* nodes;

  FS_HOST_DEVICE float correlation(Index window, Index3 shift) const {
    unrolled<3>([&](int axis) { shift[axis] += shift[axis] < 0 ? windows.side : 0; });
    const Complex& both = products[window / 2 * cube().size() + cube().index(shift)];
    return window % 2 == 0 ? both.re : both.im;
  }

  /// The highest correlation of the shifts that `count`. Each lane takes whole lines along z.
  template <class Counts>
  FS_HOST_DEVICE Peak highest(Index window, Scratch& lanes, const Counts& count) const {
    const int side = 2 * reach + 1;
    Team::for_each_in_turn(threads, [&](int lane) {
      Peak best{};
      for (int line = lane; line < side * side; line += threads) {
        for (Index3 shift{line % side - reach, line / side - reach, -reach}; shift.z <= reach; ++shift.z) {
          const float height = correlation(window, shift);
          if (height > best.height && count(shift)) best = {height, shift};
        }
      }
      lanes[lane] = best;
    });
    for (int half = threads / 2; half > 0; half /= 2) {
      Team::sync();
      Team::for_each_in_turn(half, [&](int lane) {
        if (lanes[lane + half].height > lanes[lane].height) lanes[lane] = lanes[lane + half];
      });
    }
    Team::sync();
    const Peak best = lanes[0];
    Team::sync();
    return best;
  }

  /// Fewer particles are in both windows at a larger shift, which is divided out.
  FS_HOST_DEVICE float refined(Index window, Index3 peak, int axis) const {
    const auto height = [&](int offset) {
      Index3 shift = peak;
      shift[axis] += offset;
      return correlation(window, shift) / static_cast<float>(windows.side - std::abs(shift[axis]));
    };
    return static_cast<float>(peak[axis]) + gaussian_peak(height(-1), height(0), height(1));
  }

  FS_HOST_DEVICE void operator()(Index window, Scratch& lanes) const {
    const Index3 node = node_of(window);
    if (!windows.nodes.contains(node)) return;
    Node& result = nodes[windows.nodes.index(node)];
    const Complex sums = spectra[window * cube().size()];
    const Peak first =
        smaller(sums.re, sums.im) > 1e-3F ? highest(window, lanes, [](Index3 /*shift*/) { return true; }) : Peak{};
    if (first.height == 0) {
      Team::once([&] { result = {.flag = Flag::no_signal}; });
      return;
    }
    const Peak second = highest(window, lanes, [&](Index3 shift) {
      return dot(shift - first.shift, shift - first.shift) > 2 * peak_radius * peak_radius;
    });
    Team::once([&] {
      result = {.peak_ratio = first.height / larger(second.height, first.height / highest_ratio),
                .correlation = std::numeric_limits<float>::quiet_NaN()};
      unrolled<3>(
          [&](int axis) { result.shift[axis] = refined(window, first.shift, axis) * static_cast<float>(windows.bin); });
    });
  }
};

int lanes_for(Device device) { return device.is_cuda() ? 2 : 1; }

/// As many as stay in the cache.
int couples_at_once(Device device, const Windows& windows) {
  const Index cells = device.is_cuda() ? Index{2} << 20 : Index{1 << 16} * cpu_threads();
  return static_cast<int>(std::clamp(cells / (Index{windows.side} * windows.side * windows.side), Index{1},
                                     Batch::couples_of(windows).size()));
}

}  // namespace

FftCorrelator::FftCorrelator(const Executor& exec, const Windows& windows, int reach)
    : exec_(exec), windows_(windows), reach_(reach), couples_at_once_(couples_at_once(exec.device(), windows)) {
  const Index cells = couples_at_once_ * Batch{windows}.cube().size();
  for (int lane = 0; lane < lanes_for(exec.device()); ++lane) {
    const Executor queue = lane == 0 ? exec : Executor(exec.device());
    lanes_.push_back({queue, BatchFft(queue, 3, windows.side, 2 * couples_at_once_),
                      BatchFft(queue, 3, windows.side, couples_at_once_), Buffer<Complex>(exec, 2 * cells),
                      Buffer<Complex>(exec, cells)});
  }
}

std::size_t FftCorrelator::bytes_for(Device device, const Windows& windows) {
  // cuFFT may want as much again.
  return 2 * 3 * sizeof(Complex) * lanes_for(device) * couples_at_once(device, windows) * Batch{windows}.cube().size();
}

VectorField FftCorrelator::correlate(DenseSlab& first, DenseSlab& second, int slab_rows) {
  VectorField field(exec_, windows_);
  const Index couples_per_row = Batch::couples_of(windows_).size() / windows_.nodes.y;
  const int rows_at_once = std::max(slab_rows / (windows_.step * windows_.bin), 1);
  for (int row = 0; row < windows_.nodes.y; row += rows_at_once) {
    const int end_row = std::min(row + rows_at_once, windows_.nodes.y);
    const Rows rows{(windows_.start.y + row * windows_.step) * windows_.bin,
                    (windows_.start.y + (end_row - 1) * windows_.step + windows_.side) * windows_.bin};
    const SlabView a = first.cover(rows);
    const SlabView b = second.cover(rows);
    const Event spread = exec_.record();
    for (const Lane& lane : lanes_) lane.queue.wait_for(spread);
    std::size_t turn = 0;
    for (Batch batch{windows_, row * couples_per_row}; batch.first_couple < end_row * couples_per_row;
         batch.first_couple += couples_at_once_) {
      Lane& lane = lanes_[turn++ % lanes_.size()];
      const Index couples = std::min<Index>(couples_at_once_, end_row * couples_per_row - batch.first_couple);
      const Index cells = couples * batch.cube().size();
      if (couples < couples_at_once_) {
        for (Buffer<Complex>* stale : {&lane.spectra, &lane.products}) lane.queue.clear(stale->data(), stale->bytes());
      }
      lane.queue.for_each("piv.cut", 2 * cells, CutWindows{batch, a, b, lane.spectra.data()});
      lane.forward.forward(lane.spectra.data());
      lane.queue.for_each("piv.multiply", cells,
                          MultiplySpectra{batch.cube(), lane.spectra.data(), lane.products.data()});
      lane.inverse.inverse(lane.products.data());
      lane.queue.for_each_tile("piv.peaks", 2 * couples,
                               FindPeaks{batch, reach_, lane.spectra.data(), lane.products.data(), field.nodes.data()});
    }
    for (const Lane& lane : lanes_) exec_.wait_for(lane.queue.record());
  }
  return field;
}

}  // namespace fieldscope::piv

#include "engine/unwrap/input/multilook.h"

#include <complex>

#include "engine/base/parallel.h"

namespace fieldscope::unwrap {
namespace {

/// In double precision, for the products of some processors' images leave the range of a float.
struct BlockSums {
  std::complex<double> product;
  double reference_power = 0;
  double secondary_power = 0;
  double coherence = 0;
  int count = 0;

  void add(Complex reference, Complex secondary, float given_coherence) {
    const std::complex<double> a(reference.re, reference.im);
    const std::complex<double> b(secondary.re, -secondary.im);
    if (!std::isnormal(std::norm(a) * std::norm(b)) || std::isnan(given_coherence)) return;
    product += a * b;
    reference_power += std::norm(a);
    secondary_power += std::norm(b);
    coherence += given_coherence;
    ++count;
  }
};

}  // namespace

void multilook(const Interferogram& fine, const HostArray<Complex>& secondary, Extent looks, int first_row,
               Interferogram& result) {
  const Extent part{fine.extent.rows / looks.rows, result.extent.columns};
  parallel_for(part.size(), [&](Index block) {
    const Pixel place = part.pixel(block);
    BlockSums sums;
    for (int row = place.row * looks.rows; row < (place.row + 1) * looks.rows; ++row) {
      for (int column = place.column * looks.columns; column < (place.column + 1) * looks.columns; ++column) {
        const Index i = fine.extent.index({row, column});
        sums.add(fine.samples[i], secondary.empty() ? Complex{1, 0} : secondary[i],
                 fine.coherence.empty() ? 0 : fine.coherence[i]);
      }
    }
    const Index i = result.extent.index(place.moved(first_row, 0));
    const std::complex<double> mean = sums.product / static_cast<double>(sums.count);
    result.samples[i] = {static_cast<float>(mean.real()), static_cast<float>(mean.imag())};
    if (result.coherence.empty()) return;
    result.coherence[i] = static_cast<float>(
        fine.coherence.empty() ? std::sqrt(std::norm(sums.product) / (sums.reference_power * sums.secondary_power))
                               : sums.coherence / sums.count);
  });
}

}  // namespace fieldscope::unwrap

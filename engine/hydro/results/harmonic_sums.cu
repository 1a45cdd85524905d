#include <cmath>

#include "engine/compute/launch.h"
#include "engine/hydro/results/harmonic_sums.h"

namespace fieldscope::hydro {
namespace {

enum Quantity : int { level, velocity_x, velocity_y, quantities };

template <class Number>
struct Sums {
  Number* values;
  Index terms;
  Index cells;

  FS_HOST_DEVICE Number& at(Quantity quantity, Index term, Index cell) const {
    return values[(quantity * terms + term) * cells + cell];
  }

  FS_HOST_DEVICE double times(const double* row, Quantity quantity, Index cell) const {
    double sum = 0;
    for (Index term = 0; term < terms; ++term) sum += row[term] * at(quantity, term, cell);
    return sum;
  }
};

template <class Number>
Sums<Number> sums_at(Number* values, std::size_t terms, std::size_t cells) {
  return {values, static_cast<Index>(terms), static_cast<Index>(cells)};
}

struct AddSample {
  Sums<double> sums;
  const double* basis;
  FieldArrays sample;
  double dry_depth;

  FS_HOST_DEVICE void operator()(Index cell) const {
    const float wet_level = sample.depth[cell] > dry_depth ? sample.level[cell] : NAN;
    for (Index term = 0; term < sums.terms; ++term) {
      sums.at(level, term, cell) += basis[term] * wet_level;
      sums.at(velocity_x, term, cell) += basis[term] * sample.velocity_x[cell];
      sums.at(velocity_y, term, cell) += basis[term] * sample.velocity_y[cell];
    }
  }
};

struct FitMeans {
  Sums<const double> sums;
  const double* row;
  float* mean_level;
  float* speed;
  float* mean_x;
  float* mean_y;

  FS_HOST_DEVICE void operator()(Index cell) const {
    const double x = sums.times(row, velocity_x, cell);
    const double y = sums.times(row, velocity_y, cell);
    mean_level[cell] = static_cast<float>(sums.times(row, level, cell));
    speed[cell] = static_cast<float>(std::hypot(x, y));
    mean_x[cell] = static_cast<float>(x);
    mean_y[cell] = static_cast<float>(y);
  }
};

/// A cos(θ - g) = A cos g cos θ + A sin g sin θ
struct FitWave {
  Sums<const double> sums;
  const double* rows;
  float* amplitude;
  float* phase;

  FS_HOST_DEVICE void operator()(Index cell) const {
    const double cosine = sums.times(rows, level, cell);
    const double sine = sums.times(rows + sums.terms, level, cell);
    amplitude[cell] = static_cast<float>(std::hypot(cosine, sine));
    phase[cell] = static_cast<float>(std::atan2(sine, cosine));
  }
};

}  // namespace

HarmonicSums::HarmonicSums(const Executor& exec, std::size_t cells, std::size_t terms)
    : exec_(exec), cells_(cells), basis_(exec, terms), sums_(exec, quantities * terms * cells) {}

void HarmonicSums::add(const FieldArrays& sample, std::span<const double> basis, double dry_depth) {
  basis_.upload(basis);
  const auto sums = sums_at(sums_.data(), basis_.size(), cells_);
  exec_.for_each("hydro.harmonics.add", sums.cells, AddSample{sums, basis_.data(), sample, dry_depth});
}

HarmonicSums::Map HarmonicSums::new_map() const {
  return std::make_shared<Buffer<float>>(Buffer<float>::unset(exec_, cells_));
}

HarmonicSums::Means HarmonicSums::means(std::span<const double> row) const {
  const Buffer<double> weights(exec_, row);
  const auto sums = sums_at(sums_.data(), basis_.size(), cells_);
  Means maps{new_map(), new_map(), new_map(), new_map()};
  exec_.for_each("hydro.harmonics.means", sums.cells,
                 FitMeans{sums, weights.data(), maps.level->data(), maps.speed->data(), maps.velocity_x->data(),
                          maps.velocity_y->data()});
  return maps;
}

HarmonicSums::Wave HarmonicSums::wave(std::span<const double> rows) const {
  const Buffer<double> weights(exec_, rows);
  const auto sums = sums_at(sums_.data(), basis_.size(), cells_);
  Wave maps{new_map(), new_map()};
  exec_.for_each("hydro.harmonics.wave", sums.cells,
                 FitWave{sums, weights.data(), maps.amplitude->data(), maps.phase->data()});
  return maps;
}

void HarmonicSums::save(Archive& checkpoint) const { checkpoint.put("harmonics/sums", sums_.download()); }

void HarmonicSums::restore(const Archive& checkpoint) {
  sums_.upload(checkpoint.get<double>("harmonics/sums", sums_.size()));
}

}  // namespace fieldscope::hydro

#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "engine/compute/buffer.h"
#include "engine/hydro/method/shallow_water.h"

namespace fieldscope::hydro {

/// The right-hand sides of the normal equations of each cell, on the device: the sums over the samples of its level
/// and velocity times each function of a basis. Those of the level are NaN once the cell has been dry.
class HarmonicSums {
 public:
  using Map = std::shared_ptr<Buffer<float>>;

  struct Wave {
    Map amplitude;
    Map phase;
  };

  struct Means {
    Map level;
    Map speed;
    Map velocity_x;
    Map velocity_y;
  };

  HarmonicSums(const Executor& exec, std::size_t cells, std::size_t terms);

  void add(const FieldArrays& sample, std::span<const double> basis, double dry_depth);

  /// An unknown is the sums times a row of the inverse of the normal matrix.
  Means means(std::span<const double> row) const;
  /// From the row of the cosine, followed by that of the sine.
  Wave wave(std::span<const double> rows) const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  Map new_map() const;

  const Executor& exec_;
  std::size_t cells_;
  Buffer<double> basis_;
  Buffer<double> sums_;  ///< by quantity, then term, then cell
};

}  // namespace fieldscope::hydro

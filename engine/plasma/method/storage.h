#pragma once

#include <vector>

#include "engine/compute/buffer.h"
#include "engine/plasma/method/tiling.h"

namespace fieldscope::plasma {

/// The slots of all species, and their chunks. No result depends on the order of the slots, so they may be sorted
/// whenever that pays.
class Storage {
 public:
  Storage(const Executor& exec, const Domain& domain, int species);

  const Tiling& tiling() const { return tiling_; }
  const Buffer<Chunk>& chunks() const { return chunks_; }

  /// Gives a species room for `slots` and some more. Its particles keep their slots.
  void reserve(int number, Species& species, std::int64_t slots);
  /// Orders a species by tile, and closes its gaps.
  void sort(int number, Species& species);
  /// After either of those. Returns whether the chunks have moved in memory.
  bool list_chunks(std::span<const Species> species);

  /// In no order.
  std::vector<Particle> download(const Species& species) const;
  void upload(int number, Species& species, std::span<const Particle> particles);

  /// Evenly spread slots, at most `most`. Empty ones are among them.
  Buffer<Particle> glimpse(const Species& species, int most) const;
  /// A random `share` of the particles, which is the same and in the same order however they are stored.
  std::vector<Particle> sample(const Species& species, double share) const;

 private:
  struct Shelf {
    Buffer<double> values;
    std::vector<std::uint32_t> tile_ends;  ///< at the last sort
  };

  Executor exec_;
  Tiling tiling_;
  std::vector<Shelf> shelves_;
  Buffer<Chunk> chunks_;
};

}  // namespace fieldscope::plasma

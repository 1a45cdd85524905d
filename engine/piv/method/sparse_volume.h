#pragma once

#include <functional>
#include <vector>

#include "engine/compute/buffer.h"
#include "engine/piv/method/bricks.h"

namespace fieldscope::piv {

/// The lit voxels of a volume, in bands of brick rows. A band that does not fit on the device waits in main memory.
class SparseVolume {
 public:
  using Visit = std::function<void(const BandView&)>;

  SparseVolume(Executor exec, Bricks bricks) : exec_(std::move(exec)), bricks_(bricks) {}

  const Executor& executor() const { return exec_; }
  const Bricks& bricks() const { return bricks_; }
  Rows all_rows() const { return {0, bricks_.voxels.y}; }
  /// The rows of each band.
  std::vector<Rows> bands() const;
  Index lit_voxels() const;

  /// Adds the next band, which `fill` writes first. It stays on the device if the volume is then within `room` bytes.
  void add_band(Buffer<Segment> segments, std::size_t voxels, std::size_t room, const Visit& fill);

  void change(const Visit& visit);
  /// Visits the bricks that reach into these rows.
  void read(Rows rows, const Visit& visit) const;

 private:
  struct Band {
    Index first_brick;
    Buffer<Segment> segments;
    Buffer<LitVoxel> voxels;
    bool parked;
  };

  BandView view_of(const Band& band, const Buffer<LitVoxel>& voxels) const;
  Buffer<LitVoxel> fetch(const Band& band) const;

  Executor exec_;
  Bricks bricks_;
  std::vector<Band> bands_;
  std::size_t resident_bytes_ = 0;
};

}  // namespace fieldscope::piv

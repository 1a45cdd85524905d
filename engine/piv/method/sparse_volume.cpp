#include "engine/piv/method/sparse_volume.h"

#include <algorithm>

namespace fieldscope::piv {

std::vector<Rows> SparseVolume::bands() const {
  std::vector<Rows> rows;
  for (const Band& band : bands_) {
    const Index last = band.first_brick + std::ssize(band.segments) - 1;
    rows.push_back(
        {bricks_.corner(band.first_brick).y, std::min(bricks_.corner(last).y + brick_side, bricks_.voxels.y)});
  }
  return rows;
}

Index SparseVolume::lit_voxels() const {
  Index count = 0;
  for (const Band& band : bands_) {
    for (const Segment& segment : band.segments.download()) count += segment.count;
  }
  return count;
}

void SparseVolume::add_band(Buffer<Segment> segments, std::size_t voxels, std::size_t room, const Visit& fill) {
  const Index first_brick = bands_.empty() ? 0 : bands_.back().first_brick + std::ssize(bands_.back().segments);
  Band& band = bands_.emplace_back(first_brick, std::move(segments), Buffer<LitVoxel>::unset(exec_, voxels));
  fill(view_of(band, band.voxels));
  band.parked = resident_bytes_ + band.voxels.bytes() > room;
  if (band.parked) {
    auto in_main_memory = Buffer<LitVoxel>::unset(Executor(Device::cpu()), voxels);
    copy_to_host(exec_, in_main_memory.data(), band.voxels.data(), band.voxels.bytes());
    band.voxels = std::move(in_main_memory);
  } else {
    resident_bytes_ += band.voxels.bytes();
  }
}

void SparseVolume::change(const Visit& visit) {
  for (Band& band : bands_) {
    const Buffer<LitVoxel> fetched = fetch(band);
    visit(view_of(band, band.parked ? fetched : band.voxels));
    if (band.parked) copy_to_host(exec_, band.voxels.data(), fetched.data(), fetched.bytes());
  }
}

void SparseVolume::read(Rows rows, const Visit& visit) const {
  for (const Band& band : bands_) {
    const Index first = std::max(rows.first / brick_side * bricks_.per_row(), band.first_brick);
    const Index end = std::min((rows.end + brick_side - 1) / brick_side * bricks_.per_row(),
                               band.first_brick + std::ssize(band.segments));
    if (first >= end) continue;
    const Buffer<LitVoxel> fetched = fetch(band);
    const BandView whole = view_of(band, band.parked ? fetched : band.voxels);
    visit({bricks_, first, end - first, whole.segments + (first - band.first_brick), whole.voxels});
  }
}

BandView SparseVolume::view_of(const Band& band, const Buffer<LitVoxel>& voxels) const {
  return {bricks_, band.first_brick, std::ssize(band.segments), const_cast<Segment*>(band.segments.data()),
          const_cast<LitVoxel*>(voxels.data())};
}

Buffer<LitVoxel> SparseVolume::fetch(const Band& band) const {
  return {exec_, std::span(band.voxels.data(), band.parked ? band.voxels.size() : 0)};
}

}  // namespace fieldscope::piv

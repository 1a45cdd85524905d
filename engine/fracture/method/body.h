#pragma once

#include <optional>

#include "engine/compute/buffer.h"
#include "engine/compute/math.h"
#include "engine/fracture/method/lattice.h"
#include "engine/fracture/method/vectors.h"

namespace fieldscope {
class Archive;
}

namespace fieldscope::fracture {

/// The particles and their bonds, as a kernel sees them.
struct BodyView {
  int count;
  int dimension;
  int stride;
  bool shares_rows;
  const Place* places;
  const std::uint16_t* kind_of;
  const Kind* kinds;
  const Row* rows;
  const Link* links;
  const float* own;   ///< the part of a link's stiffness that stands for this particle's volume
  const float* rest;  ///< the stretch at which a bond is slack; null without prestress
  const std::int32_t* order;
  std::uint32_t* intact;
  float* integrity;  ///< the share of its stiffness that a bond has kept; null unless a material softens
  double* released;  ///< the energy that each particle's bonds have given up

  FS_HOST_DEVICE const Kind& kind(Index i) const { return kinds[kind_of[i]]; }
  FS_HOST_DEVICE double volume(int i) const { return places[i].volume(dimension); }
  FS_HOST_DEVICE std::uint32_t& word(Index i, int slot) const { return intact[Index{slot / 32} * count + i]; }

  /// Where a bond's own state is, in arrays of `Body::states` values.
  FS_HOST_DEVICE Index state(int i, int slot, Index link) const { return shares_rows ? Index{slot} * count + i : link; }

  FS_HOST_DEVICE int broken_bonds(Index i) const {
    const Row row = rows[i];
    int broken = row.bonds;
    for (int slot = 0; slot < row.length; slot += 32) broken -= count_bits(word(i, slot));
    return broken;
  }

  /// A particle beside a crack has lost about 40% of its bonds, and one at the tip half of that.
  FS_HOST_DEVICE bool is_on_crack(Index i) const { return 5 * broken_bonds(i) >= larger(rows[i].bonds, 1); }

  FS_HOST_DEVICE bool are_bonded(int i, int other) const {
    const Row row = rows[i];
    const auto step_in = [&](int slot) { return links[row.first + Index{slot} * stride].step; };
    int slot = 0;
    for (int end = row.length; slot < end;) {
      const int middle = (slot + end) / 2;
      if (step_in(middle) < other - i) {
        slot = middle + 1;
      } else {
        end = middle;
      }
    }
    for (; slot < row.length && step_in(slot) == other - i; ++slot) {
      if ((word(i, slot) >> slot % 32 & 1) != 0) return true;
    }
    return false;
  }
};

/// What a bond's force depends on besides its stretch. Kernels are compiled for each, since what they lack is costly.
enum class Terms { none, pressure, any };

/// A model's particles and bonds on a device. The model must outlive it, but its bonds may then be dropped.
class Body {
 public:
  Body(const Executor& exec, const Model& model);

  const Executor& executor() const { return places_.executor(); }
  const Model& model() const { return model_; }
  const BodyView& view() const { return view_; }
  int count() const { return view_.count; }
  Index states() const { return states_; }
  bool is_state_based() const;
  Terms terms() const;
  /// See `Lines`. Null where they do not serve.
  const Lines::Line* lines() const { return lines_.data(); }
  const std::int32_t* line_row_of() const { return line_row_of_.data(); }
  /// None on a GPU.
  const Bundles& bundles() const { return bundles_; }

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  const Model& model_;
  Index states_;
  Buffer<Place> places_;
  Buffer<std::uint16_t> kind_of_;
  Buffer<Kind> kinds_;
  Buffer<Row> rows_;
  Buffer<Link> links_;
  Buffer<float> own_;
  Buffer<float> rest_;
  Buffer<std::int32_t> order_;
  Buffer<std::uint32_t> intact_;
  Buffer<float> integrity_;
  Buffer<double> released_;
  BodyView view_;
  Buffer<Lines::Line> lines_{executor(), 0};
  Buffer<std::int32_t> line_row_of_{executor(), 0};
  Bundles bundles_;
};

/// `copies` arrays of vectors on a body's device, which start at zero.
template <class Real>
class VectorBuffer : public Buffer<Real> {
 public:
  explicit VectorBuffer(const Body& body, Index copies = 1)
      : Buffer<Real>(body.executor(), copies * Vectors<Real>::size(body.count())),
        vectors_(Vectors<Real>::at(this->data(), body.count())) {}

  Vectors<Real> view() const { return vectors_; }

 private:
  Vectors<Real> vectors_;
};

void copy(const Executor& exec, Vectors<double> to, Vectors<double> from);

}  // namespace fieldscope::fracture

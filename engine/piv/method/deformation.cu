#include "engine/compute/launch.h"
#include "engine/piv/method/deformation.h"

namespace fieldscope::piv {
namespace {

/// Sums of the first volume a and the second b: ab as deformed, ab one cell back and ahead on each axis, and what
/// normalises them.
enum Term : std::uint8_t {
  unshifted = 0,
  back = 1,
  ahead = 4,
  sum_of_a = 7,
  squares_of_a = 8,
  sum_of_b = 9,
  squares_of_b = 10,
  terms = 11
};
constexpr float counts_per_product = 1 << 14;

/// Cubes of one step. Each voxel counts once in its block, and each block in all windows that hold it.
struct Blocks {
  Extent3 extent;
  Index3 start;
  int side;
  int per_window;

  explicit Blocks(const Windows& windows) : side(windows.step), per_window((windows.side + side - 1) / side) {
    const int overhang = (per_window * side - windows.side) / 2;
    extent = {windows.nodes + Index3{1, 1, 1} * (per_window - 1)};
    start = windows.start - Index3{1, 1, 1} * overhang;
  }

  FS_HOST_DEVICE int along(int axis, int voxel) const {
    return static_cast<int>(
        std::floor((static_cast<float>(voxel - start[axis]) + 0.5F) * (1 / static_cast<float>(side))));
  }
  FS_HOST_DEVICE Index3 at(Index3 voxel) const { return {along(0, voxel.x), along(1, voxel.y), along(2, voxel.z)}; }
};

struct alignas(16) Shift {
  Float3 value;
};

/// Vectors belong halfway between the exposures, so the shift that starts at a node is that of half a shift on.
struct Predict {
  /// The share of the six neighbours. Without it, passes would amplify what is finer than a window.
  static constexpr float smoothing = 0.5;

  Windows from;
  const Node* earlier;
  Windows windows;
  Node* nodes;
  Shift* onward;

  FS_HOST_DEVICE Float3 shift_at(Float3 voxel) const {
    const auto plain = [&](Float3 place) { return from.interpolate(place, [&](Index i) { return earlier[i].shift; }); };
    const auto apart = static_cast<float>(windows.step);
    Float3 around{};
    for (int side = 0; side < 6; ++side) {
      Float3 place = voxel;
      place[side / 2] += side % 2 == 0 ? apart : -apart;
      around = around + plain(place);
    }
    return plain(voxel) * (1 - smoothing) + around * (smoothing / 6);
  }

  FS_HOST_DEVICE void operator()(Index i) const {
    const Float3 centre = windows.centre(windows.nodes.place(i));
    nodes[i] = from.resample(earlier, centre);
    nodes[i].shift = shift_at(centre);
    onward[i].value = shift_at(centre + nodes[i].shift * 0.5F);
  }
};

struct Products {
  SlabView second;
  Windows windows;
  Blocks blocks;
  const Shift* onward;

  /// The second volume one cell back, here, and one cell ahead along an axis, each trilinear.
  FS_HOST_DEVICE Float3 along(int axis, const int* cell, Float3 share) const {
    const Vector3<Index> strides{1, second.extent.x, Index{second.extent.x} * second.extent.y};
    const int p = (axis + 1) % 3;
    const int q = (axis + 2) % 3;
    const auto mix = [](float from, float to, float part) { return from + (to - from) * part; };
    const auto plane = [&](int offset) {
      const int* const at = cell + offset * strides[axis];
      const auto line = [&](Index first) {
        return mix(static_cast<float>(at[first]), static_cast<float>(at[first + strides[p]]), share[p]);
      };
      return mix(line(0), line(strides[q]), share[q]);
    };
    return Float3{mix(plane(-1), plane(0), share[axis]), mix(plane(0), plane(1), share[axis]),
                  mix(plane(1), plane(2), share[axis])} *
           second.brightness_per_count();
  }

  template <class Add>
  FS_HOST_DEVICE void operator()(Index3 voxel, float a, const Add& add) const {
    const Float3 moved =
        voxel.as<float>() + windows.interpolate(voxel.as<float>(), [&](Index i) { return onward[i].value; });
    const float middle = static_cast<float>(second.bin - 1) / 2;
    const Float3 place = (moved - Float3{middle, middle, middle}) * (1 / static_cast<float>(second.bin));
    const Float3 low{std::floor(place.x), std::floor(place.y), std::floor(place.z)};
    const Index3 cell = second.inward(low.as<int>());
    if (!second.extent.contains(cell - Index3{1, 1, 1}) || !second.extent.contains(cell + Index3{2, 2, 2})) return;
    const Index3 block = blocks.at(voxel);
    unrolled<3>([&](int axis) {
      const Float3 b = along(axis, second.sums + second.extent.index(cell), place - low);
      // A link between two places counts for the lower, so that a particle that a border cuts pulls to neither side.
      Index3 behind = block;
      behind[axis] = blocks.along(axis, voxel[axis] - second.bin);
      add(behind, back + axis, a * b.x);
      add(block, ahead + axis, a * b.z);
      if (axis == 0) add(block, unshifted, a * b.y);
    });
    add(block, sum_of_a, a);
    add(block, squares_of_a, a * a);
  }
};

struct MomentsOfSecond {
  Blocks blocks;

  template <class Add>
  FS_HOST_DEVICE void operator()(Index3 voxel, float b, const Add& add) const {
    add(blocks.at(voxel), sum_of_b, b);
    add(blocks.at(voxel), squares_of_b, b * b);
  }
};

/// Adds up what `Terms` makes of each lit voxel, in its own block or one up to two voxels back.
template <class Terms>
struct SumByBlock {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 3;
  static constexpr int most_blocks = (brick_side + 1) / shortest_step + 2;
  static constexpr float faintest_octave = -5;  // half of all voxels are fainter, and add nothing
  using Scratch = std::array<int, most_blocks * most_blocks * most_blocks * terms>;

  BandView band;
  Blocks blocks;
  Terms terms_of;
  Word* sums;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& local) const {
    const Segment segment = band.segments[tile];
    const Index3 corner = band.corner(tile);
    const Index3 first = blocks.at(corner - Index3{2, 2, 2});
    const Extent3 held{blocks.at(corner + Index3{1, 1, 1} * (brick_side - 1)) - first + Index3{1, 1, 1}};
    const auto count = static_cast<int>(held.size()) * terms;
    Team::for_each(count, [&](int i) { local[i] = 0; });
    Team::sync();
    Team::for_each_in_turn(segment.count, [&](int i) {
      const LitVoxel voxel = band.voxels[segment.first + i];
      if (voxel.octave() < faintest_octave) return;
      terms_of(corner + voxel.place(), smaller<float>(voxel.brightness(), +correlation_cap),
               [&](Index3 block, int term, float product) {
                 const auto counts = static_cast<int>(std::rint(product * counts_per_product));
                 if (counts > 0) Team::add(local[held.index(block - first) * terms + term], counts);
               });
    });
    Team::sync();
    Team::for_each_in_turn(count, [&](int i) {
      const Index3 block = first + held.place(i / terms);
      if (local[i] != 0 && blocks.extent.contains(block))
        atomic_add(sums[blocks.extent.index(block) * terms + i % terms], local[i]);
    });
  }
};

struct Correct {
  static constexpr float taper = 1.5;  // in octaves, from a window's centre to its edge

  Windows windows;
  Blocks blocks;
  const Word* sums;
  int bin;
  float least_correlation;
  Node* nodes;

  /// A block that the window's edge cuts counts by its share.
  FS_HOST_DEVICE float weight(int block) const {
    const float from_centre = std::abs(static_cast<float>(block) - static_cast<float>(blocks.per_window - 1) / 2) *
                              static_cast<float>(blocks.side);
    const float half = static_cast<float>(windows.side) / 2;
    return smaller((half - from_centre) / static_cast<float>(blocks.side) + 0.5F, 1.0F) *
           power_of_two(-taper * from_centre * from_centre / (half * half));
  }

  FS_HOST_DEVICE void operator()(Index i) const {
    Node& node = nodes[i];
    const Index3 first = windows.nodes.place(i);
    const Index3 moved = blocks.at(blocks.start + node.shift.as<int>() + Index3{1, 1, 1} * (blocks.side / 2));
    const Extent3 within{Index3{1, 1, 1} * blocks.per_window};
    std::array<float, terms> sum{};
    float voxels = 0;
    for (int k = 0; k < within.size(); ++k) {
      const Index3 offset = within.place(k);
      const float share = weight(offset.x) * weight(offset.y) * weight(offset.z);
      voxels += share * static_cast<float>(blocks.side * blocks.side * blocks.side);
      // The second volume's own sums are taken where the window has gone.
      const Index3 there = blocks.extent.contains(first + offset + moved) ? first + offset + moved : first + offset;
      unrolled<terms>([&](int term) {
        const Word counts = sums[blocks.extent.index(term < sum_of_b ? first + offset : there) * terms + term];
        sum[term] += share / counts_per_product * static_cast<float>(static_cast<std::int64_t>(counts));
      });
    }
    const auto about_means = [&](int product, int a, int b) { return sum[product] - sum[a] * sum[b] / voxels; };
    const auto covariance = [&](int product) { return about_means(product, sum_of_a, sum_of_b); };
    const float variances =
        about_means(squares_of_a, sum_of_a, sum_of_a) * about_means(squares_of_b, sum_of_b, sum_of_b);
    node.correlation = variances > 0 ? larger(smaller(covariance(unshifted) / root(variances), 1.0F), 0.0F) : 0;
    node.flag = node.correlation > least_correlation ? Flag::valid : Flag::no_signal;
    if (node.flag != Flag::valid) return;
    unrolled<3>([&](int axis) {
      node.shift[axis] += static_cast<float>(bin) *
                          gaussian_peak(covariance(back + axis), covariance(unshifted), covariance(ahead + axis));
    });
  }
};

}  // namespace

VectorField deformed_pass(const SparseVolume& first, DenseSlab& second, const VectorField& predictor,
                          const Windows& windows, int reach, float least_correlation) {
  const Executor& exec = first.executor();
  const Index count = windows.nodes.size();
  VectorField field(exec, windows);
  auto onward = Buffer<Shift>::unset(exec, count);
  exec.for_each("piv.predict", count,
                Predict{predictor.windows, predictor.nodes.data(), windows, field.nodes.data(), onward.data()});

  const Blocks blocks(windows);
  Buffer<Word> sums(exec, blocks.extent.size() * terms);
  const int margin = reach + 3 * second.bin();
  for (const Rows rows : first.bands()) {
    const SlabView slab = second.cover({rows.first - margin, rows.end + margin});
    first.read(rows, [&](const BandView& band) {
      exec.for_each_tile("piv.products", band.tiles,
                         SumByBlock<Products>{band, blocks, {slab, windows, blocks, onward.data()}, sums.data()});
    });
  }
  second.volume().read(first.all_rows(), [&](const BandView& band) {
    exec.for_each_tile("piv.moments", band.tiles, SumByBlock<MomentsOfSecond>{band, blocks, {blocks}, sums.data()});
  });
  exec.for_each("piv.correct", count,
                Correct{windows, blocks, sums.data(), second.bin(), least_correlation, field.nodes.data()});
  return field;
}

}  // namespace fieldscope::piv

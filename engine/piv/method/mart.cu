#include "engine/compute/launch.h"
#include "engine/piv/method/mart.h"

namespace fieldscope::piv {
namespace {

constexpr float counts_per_brightness = 1 << 17;

/// Applies the last camera's correction, and in the same sweep projects the result into the next camera.
struct CorrectAndProject {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  static constexpr int chunk_size = 1024;
  struct Scratch {
    std::array<int, Footprint::longest_side * Footprint::longest_side> pixels;
    std::array<LitVoxel, chunk_size> chunk;
    int kept;
  };

  BandView band;
  Sight correction;  ///< in octaves; without footprints at the start
  Sight next;        ///< without footprints at the end
  float darkest_octave;
  int* projected;

  FS_HOST_DEVICE static void splat(LitVoxel voxel, const Footprint& foot, Scratch& s) {
    const Float3 place = voxel.place().as<float>();
    const float u = foot.u(place);
    const float v = foot.v(place);
    const int column = static_cast<int>(u);
    const int row = static_cast<int>(v);
    const float across = u - static_cast<float>(column);
    const float whole = voxel.brightness() * counts_per_brightness;
    const float lower = whole * (v - static_cast<float>(row));
    int* const pixel = &s.pixels[row * foot.columns + column];
    Team::add(pixel[0], static_cast<int>((whole - lower) * (1 - across)));
    Team::add(pixel[1], static_cast<int>((whole - lower) * across));
    Team::add(pixel[foot.columns], static_cast<int>(lower * (1 - across)));
    Team::add(pixel[foot.columns + 1], static_cast<int>(lower * across));
  }

  FS_HOST_DEVICE void load(const LitVoxel* voxels, int count, Index brick, Scratch& s) const {
    if (correction.footprints == nullptr) {
      Team::for_each(count, [&](int i) { s.chunk[i].bits = voxels[i].bits; });
    } else {
      const Footprint foot = correction.footprints[brick];
      Team::for_each(count, [&](int i) {
        const LitVoxel voxel{voxels[i].bits};
        const Float3 place = voxel.place().as<float>();
        s.chunk[i].bits =
            voxel
                .at_octave(voxel.octave() + correction.image.between(foot.left, foot.top, foot.u(place), foot.v(place)))
                .bits;
      });
    }
    Team::sync();
  }

  FS_HOST_DEVICE void operator()(Index tile, Scratch& s) const {
    const Segment segment = band.segments[tile];
    if (segment.count == 0) return;
    LitVoxel* const voxels = band.voxels + segment.first;
    const bool projects = next.footprints != nullptr;
    const Footprint foot = projects ? next.footprints[band.first_brick + tile] : Footprint{};
    Team::for_each(foot.rows * foot.columns, [&](int i) { s.pixels[i] = 0; });
    Team::once([&] { s.kept = 0; });
    for (int first = 0; first < segment.count; first += chunk_size) {
      const int count = smaller<int>(chunk_size, segment.count - first);
      load(voxels + first, count, band.first_brick + tile, s);
      Team::for_each_in_turn(count, [&](int i) {
        if (s.chunk[i].octave() < darkest_octave) return;
        voxels[Team::add(s.kept, 1)] = s.chunk[i];
        if (projects) splat(s.chunk[i], foot, s);
      });
      Team::sync();
    }
    Team::once([&] { band.segments[tile].count = s.kept; });
    Team::for_each_in_turn(foot.rows * foot.columns, [&](int i) {
      if (s.pixels[i] != 0)
        atomic_add(projected[next.image.index(foot.left + i % foot.columns, foot.top + i / foot.columns)], s.pixels[i]);
    });
  }
};

/// Leaves the projection empty for the next camera.
struct CompareImages {
  /// Keeps one dark pixel from putting out all voxels that touch it.
  static constexpr float softening = 0.003F;

  const float* recorded;
  float relaxation;
  int* projected;
  float* octaves;

  FS_HOST_DEVICE void operator()(Index i) const {
    const float have = static_cast<float>(projected[i]) / counts_per_brightness;
    const auto want = smaller<float>(recorded[i], 1 << LitVoxel::brightest_octave);
    octaves[i] = have > 0 ? relaxation * std::log2((want + softening) / (have + softening)) : 0;
    projected[i] = 0;
  }
};

}  // namespace

void iterate_mart(SparseVolume& volume, std::span<const Sight> sights, const ReconstructionOptions& options) {
  const Executor& exec = volume.executor();
  Index largest = 0;
  for (const Sight& sight : sights) largest = std::max(largest, sight.image.area());
  Buffer<int> projected(exec, largest);
  auto octaves = Buffer<float>::unset(exec, largest);
  // At first a particle shares its light with many ghosts along each ray, so the limit is far under that of the guess.
  const auto darkest_octave = static_cast<float>(std::log2(options.faintest / 50));
  Sight correction{};
  const auto sweep = [&](const Sight& next) {
    volume.change([&](const BandView& band) {
      exec.for_each_tile("piv.mart", band.tiles,
                         CorrectAndProject{band, correction, next, darkest_octave, projected.data()});
    });
  };
  for (const Sight& sight : sights) {
    sweep(sight);
    exec.for_each(
        "piv.compare", sight.image.area(),
        CompareImages{sight.image.values, static_cast<float>(options.relaxation), projected.data(), octaves.data()});
    correction = {{sight.image.size(), octaves.data()}, sight.footprints};
  }
  sweep({});
}

}  // namespace fieldscope::piv

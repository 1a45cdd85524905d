#include "tests/support/experiments.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace piv;

/// No two of its axes or signs can be exchanged.
Point3 lopsided(Point3 p) { return {0.15 + 0.012 * p.y, -0.06 + 0.02 * p.z, 0.03 - 0.006 * p.x}; }

double largest_of(Point3 p) { return std::max({p.x, p.y, p.z}); }

/// Reconstruction and correlation against synthetic flows.
class PivTruthTest : public QObject {
  Q_OBJECT

  static SyntheticRecording small(SyntheticSettings settings, SyntheticRecording::Flow flow = lopsided) {
    settings.voxels = {170, 150, 100};
    return SyntheticRecording(settings, std::move(flow));
  }

 private slots:
  void the_vortex_ring_is_within_its_limits() {
    const Accuracy found = analyse(test_device(), SyntheticRecording({})).accuracy;
    qInfo("%s", found.in_words().c_str());
    QCOMPARE_GE(found.quality, 0.9);
    for (int axis = 0; axis < 3; ++axis) {
      QCOMPARE_LE(found.error[axis], axis < 2 ? 0.085 : 0.115);
      QCOMPARE_LE(found.error_in_motion[axis], axis < 2 ? 0.13 : 0.18);
    }
  }

  void any_rig_finds_a_lopsided_flow() {
    for (const SyntheticSettings& rig : {SyntheticSettings{.cameras = 3},
                                         {.cameras = 6},
                                         {.layout = Layout::line},
                                         {.angle = 50},
                                         {.brightness_spread = 0.8, .noise = 0.05}}) {
      const Accuracy found = analyse(test_device(), small(rig)).accuracy;
      QCOMPARE_LT(largest_of(found.error), 0.2);
      QCOMPARE(found.share_off, 0);
    }
  }

  void windows_of_any_size_and_overlap_find_it() {
    for (const CorrelationOptions& options :
         {CorrelationOptions{41, 0.75, 0}, {41, 0.75}, {32, 0}, {50, 0.4, 1}, {128, 0.75}}) {
      const auto uniform = [](Point3 /*place*/) { return Point3{0.165, -0.11, 0.07}; };
      const Accuracy found = analyse(test_device(), small({}, uniform), {.correlation = options}).accuracy;
      QCOMPARE_LT(largest_of(found.error), 0.12);
    }
  }

  void a_long_shift_is_found_when_it_is_announced() {
    const auto fast = [](Point3 /*place*/) { return Point3{1.1, 0, 0}; };
    const Analysed result = analyse(test_device(), small({}, fast), {.correlation = {.largest_shift = 26}});
    FS_COMPARE_NEAR(result.nodes[result.lattice.extent.index({6, 6, 3})].shift.x, 22, 0.1);
  }

  void voxels_may_be_coarser_or_finer_than_pixels() {
    for (const double voxel : {0.04, 0.09}) {
      const Settings settings{.volume = {.voxel = voxel}, .correlation = {.window = static_cast<int>(2.4 / voxel)}};
      QCOMPARE_LT(
          largest_of(analyse(test_device(), small({.seeding = 0.015, .particle_sigma = 1.2}), settings).accuracy.error),
          0.25);
    }
  }

  void mart_sharpens_the_first_guess() {
    double before = 0;
    for (const int iterations : {0, 1, 5}) {
      const double quality = analyse(test_device(), small({}), {.reconstruction = {iterations}}).accuracy.quality;
      QCOMPARE_GT(quality, before + 0.03);
      before = quality;
    }
  }

  void unrelated_exposures_give_hardly_a_valid_vector() {
    const auto scrambled = [](Point3 p) {
      return Point3{std::sin(900 * p.y), std::sin(900 * p.z), std::sin(900 * p.x)} * 1.5;
    };
    const std::vector<Node> nodes = analyse(test_device(), small({}, scrambled)).nodes;
    QCOMPARE_LT(std::ranges::count(nodes, Flag::valid, &Node::flag), std::ssize(nodes) / 20);
  }

  void masked_lines_of_sight_get_no_vectors() {
    const DrawnMask left_half{.camera = 2, .region = {{{-1, -1}, {100, -1}, {100, 999}, {-1, 999}}}};
    const Analysed result = analyse(test_device(), small({}), {.masks = {left_half}});
    QCOMPARE(result.nodes[result.lattice.extent.index({0, 5, 3})].flag, Flag::missing);
    QCOMPARE(result.nodes[result.lattice.extent.index({12, 5, 3})].flag, Flag::valid);
  }

  void a_memory_cap_changes_no_vector() {
    const bool on_gpu = test_device().is_cuda();
    const SyntheticRecording experiment({.voxels = {550, on_gpu ? 1100.0 : 300.0, on_gpu ? 550.0 : 400.0}});
    Settings settings{.correlation = {32, 0.5}};
    const Analysed whole = analyse(test_device(), experiment, settings);
    settings.volume.memory_gigabytes = on_gpu ? 0.6 : 0.25;
    const Analysed batched = analyse(test_device(), experiment, settings);
    qInfo("%zu MB, and %zu MB in batches", whole.peak_bytes / 1'000'000, batched.peak_bytes / 1'000'000);
    QCOMPARE_GT(whole.peak_bytes, 1e9 * *settings.volume.memory_gigabytes);
    QCOMPARE_LE(batched.peak_bytes, 1e9 * *settings.volume.memory_gigabytes);
    QVERIFY(std::ranges::equal(whole.nodes, batched.nodes,
                               [](const Node& a, const Node& b) { return a.shift == b.shift && a.flag == b.flag; }));
    QCOMPARE_LT(whole.accuracy.share_off, 0.01);
  }
};

FS_SUITE(PivTruthTest);

}  // namespace
}  // namespace fieldscope::test

#include "piv_truth_test.moc"

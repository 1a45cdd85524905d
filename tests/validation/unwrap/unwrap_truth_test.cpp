#include <algorithm>
#include <cstring>

#include "engine/unwrap/input/drawings.h"
#include "engine/unwrap/method/guide.h"
#include "tests/support/interferograms.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace unwrap;

double bowl(int row, int column) { return 60 * std::exp(-(std::pow(row - 70, 2) + std::pow(column - 90, 2)) / 800); }

/// Where the phase rises by over half a cycle to the next pixel, no neighbour can predict it.
bool is_aliased(const Truth& truth, Index i) {
  const Pixel pixel = truth.extent.pixel(i);
  return std::ranges::any_of(std::array{pixel.moved(0, 1), pixel.moved(1, 0)}, [&](Pixel next) {
    return truth.extent.contains(next) && std::abs(truth.phase[truth.extent.index(next)] - truth.phase[i]) > pi;
  });
}

bool same_bits(const HostArray<float>& a, const HostArray<float>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(float)) == 0;
}

/// Unwrapping against scenes whose true phase is known.
class UnwrapTruthTest : public QObject {
  Q_OBJECT

  static double share_right_of(const Truth& truth, const Interferogram& input, const MethodOptions& options = {}) {
    return share_right(truth, unwrap_on(test_device(), input, options).phase);
  }

 private slots:
  void clean_phase_of_any_size_comes_back_exactly() {
    for (const Extent extent : {Extent{1, 1}, {1, 90}, {70, 1}, {2, 2}, {5, 7}, {31, 33}, {64, 64}, {150, 203}}) {
      const Truth truth =
          truth_of(extent, [](int row, int column) { return 0.9 * column - 0.6 * row + bowl(row, column); });
      QCOMPARE(share_right_of(truth, without_noise(truth)), 1);
    }
  }

  void every_filter_unwraps_a_moderately_noisy_bowl() {
    Truth truth = truth_of({150, 203}, bowl);
    std::ranges::fill(truth.coherence, 0.8F);
    const Interferogram input = observe(truth, 8, 1);
    for (const Windows windows : {Windows::blended, Windows::of_8, Windows::of_16, Windows::of_32, Windows::none})
      QCOMPARE_GT(share_right_of(truth, input, {windows, 0.6}), 0.999);
  }

  void a_narrow_peak_is_not_filtered_away() {
    const Truth truth = truth_of(
        {64, 64}, [](int row, int column) { return std::max(0.0, 10 - 2 * std::hypot(row - 30, column - 33)); });
    QCOMPARE(share_right_of(truth, without_noise(truth)), 1);
  }

  void noisy_scenes_are_right_and_their_labels_honest() {
    for (const auto& [kind, needed] : {std::pair{&subsidence, 0.985}, {&earthquake, 0.985}, {&islands, 0.97}}) {
      Truth truth = kind({600, 720}, 3);
      const Interferogram input = observe(truth, 5, 3);
      const Unwrapped result = unwrap_on(test_device(), input);
      QCOMPARE_GE(share_right(truth, result.phase), needed);
      QCOMPARE_GE(share_on_cycle_of_group(truth.phase, result.phase, result.components), 0.995);
      double coherent = 0;
      double labelled = 0;
      for (Index i = 0; i < input.extent.size(); ++i) {
        FS_COMPARE_NEAR(std::remainder(result.phase[i] - std::atan2(input.samples[i].im, input.samples[i].re), cycle),
                        0, 1e-4);
        coherent += truth.coherence[i] > 0.3;
        labelled += truth.coherence[i] > 0.3 && result.components[i] >= 1;
      }
      QCOMPARE_GE(labelled / coherent, 0.9);
    }
  }

  void growth_alone_unwraps_nearly_every_pixel_within_its_region() {
    Truth truth = subsidence({512, 512}, 4);
    Unwrapper unwrapper(Executor(test_device()), observe(truth, 5, 4), {});
    while (unwrapper.stage() != Stage::merging) unwrapper.step();
    Buffer<float> regions(unwrapper.merger()->executor(), truth.phase.size());
    Buffer<float> phase(regions.executor(), truth.phase.size());
    draw_groups(unwrapper.signal(), *unwrapper.merger(), regions.data(), phase.data());
    QCOMPARE_GE(figures_of(unwrapper).share(unwrapper.grown_pixels()), 0.95);
    QCOMPARE_GE(unwrapper.grown_pixels() / unwrapper.merger()->regions(), 50);
    HostArray<float> coherent_regions = download(regions);
    for (Index i = 0; i < truth.extent.size(); ++i) {
      if (truth.coherence[i] <= 0.3 || is_aliased(truth, i)) coherent_regions[i] = no_value;
    }
    QCOMPARE_GE(share_on_cycle_of_group(truth.phase, phase.download(), coherent_regions), 0.995);
  }

  void the_same_input_gives_the_same_bits_watched_or_not() {
    Truth truth = islands({300, 340}, 5);
    const Interferogram input = observe(truth, 2, 5);
    const Unwrapped first = unwrap_on(test_device(), input);
    const Unwrapped second = unwrap_on(test_device(), input, {}, true);
    QVERIFY(same_bits(first.phase, second.phase) && same_bits(first.components, second.components));
  }

  void the_scale_of_the_samples_and_bright_points_do_not_matter() {
    Truth truth = subsidence({256, 300}, 6);
    const Interferogram plain = observe(truth, 5, 6);
    for (const float scale : {1e-25F, 1e25F}) {
      Interferogram input = plain;
      for (Index i = 0; i < input.extent.size(); ++i)
        input.samples[i] = input.samples[i] * (i % 97 == 0 ? 1e4F * scale : scale);
      QCOMPARE_GT(share_right_of(truth, input), 0.99);
    }
  }

  void missing_pixels_stay_missing_and_the_rest_is_right() {
    Truth truth = truth_of({150, 203}, bowl);
    Interferogram input = observe(truth, 5, 7);
    for (Index i = 0; i < input.extent.size(); ++i) {
      const Index lot = i * 7919 % 1009 % 10;
      if (lot > 3) continue;
      truth.coherence[i] = 0;
      if (lot == 0) input.samples[i] = {};
      if (lot == 1) input.samples[i].im = no_value;
      if (lot == 2) input.samples[i].re = INFINITY;
      if (lot == 3) input.coherence[i] = no_value;
    }
    const Unwrapped result = unwrap_on(test_device(), input);
    for (Index i = 0; i < input.extent.size(); ++i) QCOMPARE(std::isnan(result.phase[i]), truth.coherence[i] == 0);
    QCOMPARE_GT(share_right(truth, result.phase), 0.999);
  }

  void a_scene_without_data_has_no_result() {
    const Unwrapped result = unwrap_on(test_device(), {{40, 50}, HostArray<Complex>(2000, Complex{})});
    QCOMPARE(result.figures.valid_pixels + result.figures.components, 0);
    QVERIFY(std::ranges::all_of(result.phase, [](float value) { return std::isnan(value); }));
  }

  void a_bridge_carries_the_ramp_across_a_river() {
    Truth truth = truth_of({160, 300}, [](int row, int column) { return 0.5 * column + 0.1 * row; });
    for (Index i = 0; i < truth.extent.size(); ++i)
      truth.coherence[i] = std::abs(truth.extent.pixel(i).column - 170) < 25 ? 0 : 0.8F;
    const Interferogram input = observe(truth, 5, 8, false);
    const Unwrapped result = unwrap_on(test_device(), input);
    QCOMPARE_GT(share_right(truth, result.phase), 0.999);
    QCOMPARE(result.components[truth.extent.index({80, 20})], 1);
    QCOMPARE(result.components[truth.extent.index({80, 280})], 2);
    QCOMPARE_LT(share_right_of(truth, input, {.bridge = false}), 0.7);
  }

  void filtered_water_of_low_coherence_is_in_no_component_and_joins_no_banks() {
    // A processor's filter leaves regular fringes on water, here with one cycle too many from bank to bank.
    const Extent extent{160, 300};
    const auto across = [](int column) { return std::clamp((column - 160) / 24.0, 0.0, 1.0); };
    Interferogram input =
        without_noise(truth_of(extent, [&](int row, int column) { return 0.1 * row + cycle * across(column); }));
    for (Index i = 0; i < extent.size(); ++i)
      input.coherence.push_back(std::abs(extent.pixel(i).column - 172) <= 12 ? 0.1F : 0.7F);
    const Unwrapped result = unwrap_on(test_device(), input);
    for (int row = 0; row < extent.rows; ++row) {
      QCOMPARE(result.components[extent.index({row, 150})], 1);
      QCOMPARE(result.components[extent.index({row, 195})], 2);
      for (int column = 166; column <= 178; ++column)
        QVERIFY(std::isnan(result.components[extent.index({row, column})]));
    }
  }

  void a_drawn_fault_keeps_an_invisible_rupture_open() {
    // The jump is exactly two cycles along most of the fault, and ends in a poorly coherent tip.
    const Extent extent{200, 300};
    const auto slip = [](int column) { return 2 * cycle * std::clamp((240.0 - column) / 40, 0.0, 1.0); };
    Truth truth = truth_of(extent, [&](int row, int column) { return row > 60 + column / 4.0 ? slip(column) : 0; });
    for (Index i = 0; i < extent.size(); ++i) truth.coherence[i] = extent.pixel(i).column > 190 ? 0.5F : 0.9F;
    Interferogram input = observe(truth, 5, 9, false);
    QCOMPARE_LT(share_right_of(truth, input), 0.8);

    apply_drawings({.faults = {{"", {{{-7.5, 58.6}, {120.5, 90.6}, {240.5, 120.6}}}}}}, {extent.columns, extent.rows},
                   input);
    QCOMPARE_GT(share_right_of(truth, input), 0.998);
  }

  void estimated_coherence_follows_the_truth_on_steep_fringes_too() {
    Truth truth = truth_of({120, 200}, [](int row, int column) { return 1.2 * column + 0.4 * row; });
    for (Index i = 0; i < truth.extent.size(); ++i) truth.coherence[i] = truth.extent.pixel(i).row < 60 ? 0 : 1;
    Interferogram input = observe(truth, 20, 10, false);
    input.coherence.clear();
    const HostArray<float> estimate = unwrap_on(test_device(), input).coherence;
    const auto mean_from = [&](int row) {
      return std::reduce(&estimate[row * 200UL], &estimate[(row + 30) * 200UL]) / 6000;
    };
    QCOMPARE_LT(mean_from(10), 0.35);
    QCOMPARE_GT(mean_from(80), 0.95);
  }

  void a_vortex_has_one_residue_of_its_sign() {
    const Truth truth = truth_of({40, 50}, [](int row, int column) { return std::atan2(row - 10.5, column - 20.5); });
    const Signal signal = upload_signal(Executor(test_device()), without_noise(truth), 0);
    QCOMPARE(signal.residue_count, 1);
    QCOMPARE(download(*signal.residues)[truth.extent.index({10, 20})], 1);
  }

  void even_pure_noise_needs_under_100_bytes_a_pixel() {
    Truth truth = truth_of({1500, 1500}, [](int /*row*/, int /*column*/) { return 0; });
    std::ranges::fill(truth.coherence, 0.1F);
    const Executor exec(test_device());
    Unwrapper unwrapper(exec, observe(truth, 1, 11), {});
    while (unwrapper.stage() != Stage::done) unwrapper.step();
    QCOMPARE_LE(exec.peak_bytes(), 64 * truth.phase.size());
  }
};

FS_SUITE(UnwrapTruthTest);

}  // namespace
}  // namespace fieldscope::test

#include "unwrap_truth_test.moc"

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/piv/method/validation.h"
#include "engine/piv/results/statistics.h"
#include "engine/run/compared_run.h"
#include "engine/run/result_folder.h"
#include "engine/run/saved_frames.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/support/experiments.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace piv;

const std::vector<float>& array_named(const LatticeData& data, const std::string& name) {
  return std::ranges::find(data.arrays, name, &NodeArray::name)->values;
}

/// From files to files.
class PivRunTest : public QObject {
  Q_OBJECT

  /// Three cameras whose 16 by 32 images are filled with their number, which is also in their name.
  static std::string numbered_images(const ScratchFolder& folder, const std::vector<int>& numbers) {
    std::string lines;
    for (int camera = 1; camera <= 3; ++camera) {
      for (const int number : numbers) {
        Image image({16, 32}, static_cast<float>(number));
        image(0, 16) = 99;
        write_image(folder / fmt::format("cam{}.{}", camera, number), image);
      }
      lines += fmt::format("[[cameras]]\nimages = 'cam{}.*'\ncalibration = 'case.toml'\n", camera);
    }
    return lines;
  }

  static std::array<float, 2> last_pair_of(const Case& the_case) {
    const auto recording = open_recording(read_settings(the_case));
    const Exposures<Image> images = recording->read(recording->pairs - 1);
    return {images[0][2](0, 0), images[1][2](0, 0)};
  }

 private slots:
  void images_pair_in_natural_order() {
    const ScratchFolder folder;
    Case the_case = piv_case(folder, numbered_images(folder, {8, 9, 10, 11}));
    QCOMPARE(last_pair_of(the_case), (std::array{10.0F, 11.0F}));
    the_case.set("recording.pairing", "time_series");
    the_case.set("recording.gap", 2);
    QCOMPARE(last_pair_of(the_case), (std::array{9.0F, 11.0F}));
    the_case.set("recording.pairing", "stacked");
    the_case.set("recording.last_pair", 1);
    QCOMPARE(last_pair_of(the_case), (std::array{8.0F, 99.0F}));
  }

  void cameras_share_the_frames_of_a_davis_file() {
    const Case the_case = case_for_data(source_folder() / "tests/engine/io/data/lvpyio-words.im7");
    QCOMPARE(last_pair_of(the_case), (std::array{4000.0F, 5000.0F}));
  }

  void a_missing_file_is_noticed() {
    const ScratchFolder folder;
    Case the_case = piv_case(folder, numbered_images(folder, {1, 2, 4, 5, 6}));
    FS_VERIFY_CONTAINS(error_of([&] { last_pair_of(the_case); }), "an even number of images");
    the_case.set("recording.pairing", "time_series");
    FS_VERIFY_CONTAINS(error_of([&] { last_pair_of(the_case); }), "pair 2 would be cam1.2 and cam1.4");
    the_case.set("cameras[0].images", "cam1.[45]");
    the_case.set("cameras[1].images", "cam2.[56]");
    FS_VERIFY_CONTAINS(error_of([&] { last_pair_of(the_case); }), "these begin with cam2.5");
  }

  void cleaning_leaves_the_particles_alone_at_one_brightness() {
    struct Glaring : Recording {
      std::string describe(std::size_t /*pair*/, std::size_t /*camera*/) const override { return {}; }
      Exposures<Image> read(std::size_t pair) const override {
        Exposures<Image> images;
        for (int i = 0; i < 4; ++i) {
          Image& image = images.at(i % 2).emplace_back(sizes[0], 100);
          image(20, 20) = 900;
          image(5 + 2 * static_cast<int>(pair) + i % 2, 8) += i < 2 ? 50 : 400;
        }
        return images;
      }
    } recording;
    recording.sizes = {{32, 32}, {32, 32}};
    recording.pairs = 3;
    const Executor exec(test_device());
    const Cleaner cleaner(exec, {.cleaning = {Background::time}}, recording, [] {});
    const Exposures<DeviceImage> both = cleaner.clean(upload(exec, recording.read(2)));
    for (const DeviceImage& cleaned : both[1]) {
      const Image image = cleaned.download();
      FS_COMPARE_NEAR(image(10, 8), 1, 1e-6);
      QCOMPARE(std::ranges::count(image.values, 0.0F), 32 * 32 - 1);
    }
  }

  void the_median_test_replaces_a_stray_vector_and_keeps_a_gradient() {
    VectorField field(Executor(test_device()), Windows::within({{70, 70, 70}}, 10, 10));
    const Extent3 extent = field.windows.nodes;
    std::vector<Node> nodes(extent.size());
    for (Index i = 0; i < extent.size(); ++i) nodes[i].shift = extent.place(i).as<float>();
    nodes[extent.index({2, 3, 4})].shift.y = -5;
    nodes[extent.index({5, 1, 1})] = {.flag = Flag::no_signal};
    field.nodes.upload(nodes);
    validate(field, 2, 0);
    nodes = field.nodes.download();
    QCOMPARE(nodes[extent.index({2, 3, 4})].flag, Flag::outlier);
    QCOMPARE(nodes[extent.index({2, 3, 4})].shift, (Float3{2, 3, 4}));
    QCOMPARE(nodes[extent.index({5, 1, 1})].shift, (Float3{5, 1, 1}));
    QCOMPARE(nodes[extent.index({3, 3, 3})].flag, Flag::valid);
  }

  /// For (u, v, w) = (x - 3y, 3x + 2z, -4z): half the squares of rotation and of strain are 10 and 9.5.
  void derivatives_are_exact_for_a_linear_flow() {
    const Lattice lattice{{{3, 4, 3}}, {1, 2, 3}, {0.5, 0.5, 0.5}};
    std::vector<Float3> velocity;
    for (Index i = 0; i < lattice.extent.size(); ++i) {
      const auto p = lattice.at(lattice.extent.place(i).as<double>()).as<float>();
      velocity.push_back({p.x - 3 * p.y, 3 * p.x + 2 * p.z, -4 * p.z});
    }
    const LatticeData data = with_derivatives(lattice, velocity);
    for (Index i = 0; i < lattice.extent.size(); ++i) {
      QVERIFY(std::ranges::equal(std::span(array_named(data, "vorticity")).subspan(3 * i, 3), std::array{-2, 0, 6}));
      QCOMPARE(array_named(data, "q")[i], 0.5F);
      QCOMPARE(array_named(data, "divergence")[i], -3.0F);
    }
  }

  void statistics_count_only_valid_vectors() {
    Statistics statistics({{{1, 1, 1}}});
    for (const Node& node : {Node{{1, 4, 0}}, {{2, 2, 0}}, {{3, 0, 0}}, {{50, 0, 0}, 0, 0, Flag::outlier}})
      statistics.add({&node, 1});
    const LatticeData data = statistics.result(10);
    QCOMPARE(array_named(data, "velocity"), (std::vector<float>{20, 20, 0}));
    for (const auto& [name, value] : {std::pair{"uu", 100.0F}, {"vv", 400.0F}, {"uv", -200.0F}, {"samples", 3.0F}})
      QCOMPARE(array_named(data, name).front(), value);
  }

  void plates_and_images_give_velocities_in_physical_units() {
    const ScratchFolder folder;
    QCOMPARE(run_to_end(shear_flow(folder, 1), folder / "results", test_device()).state, RunState::finished);
    const auto column_of = [&](const char* name) { return column(folder / "results/vectors.csv", name); };
    QVERIFY(read_file(folder / "results/vectors.csv").starts_with("x,y,z,u,v,w,"));
    FS_COMPARE_NEAR(column_of("u").back(), 10 + 2 * column_of("y").back(), 0.7);
    FS_COMPARE_NEAR(median(column_of("v")), -5, 0.1);
    FS_COMPARE_NEAR(median(column_of("w")), 15, 0.2);
    FS_COMPARE_NEAR(median(column_of("vorticity_z")), -2, 0.1);
    QCOMPARE_GT(median(column_of("peak_ratio")), 2);
    FS_VERIFY_CONTAINS(read_file(folder / "results/vectors.dat", 400), "ZONE I=15, J=14, K=5");
  }

  void hot_pixels_and_glare_change_nothing() {
    const ScratchFolder folder;
    const Case the_case = shear_flow(folder, 1);
    run_to_end(the_case, folder / "clean", test_device());
    Image image = read_image(folder / "cam1_0001a.tif");
    for (int column = 0; column < image.columns; column += 2) image(column, column % 3 + 1) = 65'535;
    write_image(folder / "cam1_0001a.tif", image);
    QCOMPARE(run_to_end(the_case, folder / "results", test_device()).state, RunState::finished);
    const auto valid_share = [&](const char* name) {
      return read_summary(folder / name)["results"]["valid_share"].number();
    };
    QCOMPARE_GT(valid_share("clean"), 0.9);
    FS_COMPARE_NEAR(valid_share("results"), valid_share("clean"), 0.005);
    QVERIFY(read_summary(folder / "results")["warnings"].list().empty());
  }

  void cameras_that_disagree_and_left_handed_axes_are_pointed_out() {
    const ScratchFolder folder;
    const Case sound = shear_flow(folder, 1);
    for (const auto& [change, warning] :
         {std::pair{"cameras[0].x_points=left", "do not seem to see the same particles"},
          {"calibration.z=2,0,-2", "left-handed"}}) {
      Case the_case = sound;
      the_case.assign(change);
      FS_VERIFY_CONTAINS(solver_for(the_case).previewer()->preview(the_case, test_device()).notes.back().text, warning);
    }
  }

  void a_name_that_may_hold_a_fraction_is_refused() {
    const ScratchFolder folder;
    const Case the_case = shear_flow(folder, 1);
    rename(folder / "plate1_z2mm.tif", folder / "plate1_z2_5mm.tif");
    FS_VERIFY_CONTAINS(run_to_end(the_case, folder / "results", test_device()).failure.message, "list the positions");
  }

  void the_profile_shows_where_the_light_is() {
    const ScratchFolder folder;
    const Case the_case = piv_case(folder,
                                   "source = 'synthetic'\nsynthetic = { voxels = [200, 200, 60], seeding = 0.02 "
                                   "}\nvolume = { min = [-5, -5, -3], max = [5, 5, 3] }");
    QCOMPARE(run_to_end(the_case, folder / "results", test_device()).state, RunState::finished);
    const std::vector<double> profile = column(folder / "results/z_profile.csv", "mean brightness");
    const auto mean_from = [&](int z) { return std::reduce(&profile[z], &profile[z + 20]) / 20; };
    QCOMPARE_GT(mean_from(50), 4 * std::max(mean_from(2), mean_from(98)));
  }

  void a_stopped_series_resumes_to_the_same_files() {
    const ScratchFolder folder;
    const Case the_case = shear_flow(folder, test_device().is_cuda() ? 60 : 8);
    QCOMPARE(run_to_end(the_case, folder / "whole", test_device()).state, RunState::finished);
    Run run(solver_for(the_case), the_case, {folder / "broken", test_device()});
    while (run.wait(0.001).progress.work < 2) QVERIFY(!run.status().ended());
    run.stop();
    QCOMPARE(run.wait().state, RunState::stopped);
    const RunStatus resumed = run_to_end(the_case, folder / "broken", test_device(), Existing::resume);
    QCOMPARE_LE(resumed.progress.work, read_summary(folder / "whole")["results"]["pairs"].number() - 2);
    QCOMPARE(differing_results(folder / "whole", folder / "broken"), "");
  }

  void a_series_keeps_evenly_spaced_frames_and_ends_on_its_mean() {
    const ScratchFolder folder;
    run_to_end(changed(shear_flow(folder, 3), {"output.frames=2", "output.series=csv"}), folder / "out", test_device());
    QCOMPARE(count_saved_frames(folder / "out"), 2);
    const Frame last_pair = SavedFrames(folder / "out", Device::cpu()).read(1);
    QCOMPARE(last_pair.caption, "Pair 3");
    FS_COMPARE_NEAR(last_pair.find("u")->download()[100], column(folder / "out/pairs/000003.csv", "u")[100], 1e-4);
    QVERIFY(last_pair.find("flag") && !last_pair.find("uu"));
    const auto mean = open_result(folder / "out", Device::cpu())->latest_frame();
    QVERIFY(mean->find("uu") && !mean->find("flag"));
    ComparedRun same(folder / "out", Device::cpu());
    QCOMPARE(same.frame_at(mean->time)->caption, "Mean of 3 pairs");
    QCOMPARE(same.frame_at(3)->caption, "Pair 3");
  }

  void faults_of_a_case_are_refused_before_anything_is_written() {
    const ScratchFolder folder;
    const Case sound = shear_flow(folder, 1);
    for (const auto& [change, message] : {std::pair{"calibration.z=0,0,0", "one plane"},
                                          {"calibration.z=1,2", "2 positions for 3 pictures"},
                                          {"calibration.z=0,-2,2", "misses the marks"},
                                          {"volume.voxel=1e-5", "voxels"},
                                          {"volume.memory_limit=0.001", "even in batches"},
                                          {"correlation.window=12", "4 is the least"},
                                          {"preprocessing.threshold=1e6", "no particles"},
                                          {"preprocessing.background=time", "three or more"}}) {
      Case the_case = sound;
      the_case.assign(change);
      const RunStatus status = run_to_end(the_case, folder / "results", test_device());
      FS_VERIFY_CONTAINS(status.failure.message, message);
      QVERIFY(status.bad_input && !exists(folder / "results"));
      FS_VERIFY_CONTAINS(solver_for(the_case).previewer()->preview(the_case, test_device()).problems.at(0).message,
                         message);
    }
  }

  void the_reference_page_is_current() {
    QVERIFY(read_file(source_folder() / "docs/piv-parameters.md") == reference_page(schema()));
  }
};

FS_SUITE(PivRunTest);

}  // namespace
}  // namespace fieldscope::test

#include "piv_run_test.moc"

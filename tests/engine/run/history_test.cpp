#include "engine/run/history.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/io/netcdf_reader.h"
#include "engine/run/compared_run.h"
#include "engine/run/dataset.h"
#include "engine/run/difference.h"
#include "engine/run/point_reader.h"
#include "engine/run/stored_result.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

Scene strip_of(int columns) {
  return {.layers = {{"Strip", RasterLayer{{columns, 1},
                                           {{"height", "Height", "m"},
                                            {"phase", "Phase", "rad", "", Palette::cyclic},
                                            {"region", "Region", "", "", Palette::labels}}}}}};
}

std::shared_ptr<const Frame> frame_of(const Executor& exec, const HostFields& fields) {
  return std::make_shared<const Frame>(upload_frame(exec, fields));
}

class HistoryTest : public QObject {
  Q_OBJECT

 private slots:
  /// The case saves a frame every 10 s, up to 40 s.
  void frames_are_found_by_their_time() {
    const Site site;
    run_to_end(site.wave_case(), site / "out", test_device());
    History history(site / "out", test_device());
    QVERIFY(history.index_at(-3) == 0UZ && history.index_at(14) == 1UZ && history.index_at(16) == 2UZ);
    QVERIFY(history.index_at(40) == 4UZ && !history.index_at(41));

    const auto last = open_result(site / "out", test_device())->latest_frame();
    const auto frame = history.frame(2, last.get());
    QCOMPARE(frame->time, 20.0);
    const auto cell = static_cast<std::size_t>(cell_of(site / "out/gauge_peaks.csv", "sea", "cell")) - 1;
    FS_COMPARE_NEAR(frame->find("level")->download()[cell], column(site / "out/gauges.csv", "sea")[40], 1e-6);
    QVERIFY(frame->find("bed") && frame->find("max_depth")->download() == last->find("max_depth")->download());
  }

  void a_time_is_read_from_the_start_of_its_frame() {
    const Site site;
    run_to_end(site.wave_case(), site / "out", test_device());
    resize_file(site / "out/frames/000002.fsa", 2000);
    History history(site / "out", test_device());
    QVERIFY(history.index_at(19) == 2UZ);
    FS_VERIFY_CONTAINS(error_of([&] { history.frame(2, nullptr); }), "saved frame 3 cannot be read");
    resize_file(site / "out/frames/000002.fsa", 30);
    FS_VERIFY_CONTAINS(error_of([&] { saved_frame_time(site / "out", 2); }), "000002.fsa is damaged");
  }

  void a_compared_run_keeps_to_the_nearest_time() {
    const Site site;
    run_to_end(site.wave_case(), site / "out", test_device());
    ComparedRun run(site / "out", test_device());
    QVERIFY(run.frame_at(16)->time == 20 && run.frame_at(21) == run.frame_at(24));
    QCOMPARE(run.difference_title("/runs/new"), "new − out");
    QVERIFY(run.difference_title("/runs/out").starts_with("runs/out − " + site.path().filename().string()));
    QVERIFY(run.frame_at(41) == run.result()->latest_frame());

    const SavedFrames saved(site / "out", test_device());
    const auto frame = std::make_shared<Frame>(saved.read(1));
    const std::array keys{difference_key("level")};
    const auto largest = [&](const ComparedRun::Difference& difference) {
      return std::ranges::fold_left(difference.frame->find(keys[0])->download(), 0.0F,
                                    [](float most, float value) { return std::fmax(most, std::abs(value)); });
    };
    const auto same = run.subtract_from(saved.scene(), frame, keys);
    QVERIFY(largest(same) == 0 && same.frame->caption == frame->caption);
    frame->time = 19;
    const auto later = run.subtract_from(saved.scene(), frame, keys);
    QVERIFY(largest(later) > 0.01 && later.scene == same.scene);
    QCOMPARE(later.frame->caption, "t = 10.00 s − t = 20.00 s");
  }

  void a_killed_run_has_the_plots_of_its_checkpoint() {
    const Site site;
    run_to_end(site.wave_case(), site / "out", test_device());
    const std::vector whole = open_result(site / "out", test_device())->plots();
    remove(site / "out/frames/last.fsa");
    const std::vector kept = open_result(site / "out", test_device())->plots();
    QVERIFY(!kept.empty() && kept.size() == whole.size() && kept[0].curves[0].y == whole[0].curves[0].y);
    resize_file(site / "out/checkpoints/latest.fsa", 100);
    QVERIFY(open_result(site / "out", test_device())->plots().empty());
  }

  void a_place_on_a_node_reads_the_cell_of_a_gauge_there() {
    const Site site;
    run_to_end(changed(site.wave_case(), {"gauges[0].position=[50, 50]"}), site / "out", test_device());
    const auto result = open_result(site / "out", test_device());
    QVERIFY(std::ranges::contains(result->scene()->mesh_of("depth")->nodes, Point{50, 50}));
    const std::vector read =
        PointReader(test_device()).read(*result->scene(), *result->latest_frame(), {"depth", {{50, 50}}});
    FS_COMPARE_NEAR(read[0], column(site / "out/gauge_flow.csv", "sea_depth").back(), 1e-5);
  }

  void angles_differ_by_the_shorter_way() {
    const Executor exec(test_device());
    const Scene scene = difference_scene(strip_of(2), strip_of(2));
    QCOMPARE(scene.layers[0].fields().size(), 5UZ);  // labels have no difference
    const auto first = frame_of(exec, {{"height", {5, NAN}}, {"phase", {3, 0.5}}, {"region", {1, 2}}});
    const auto second = frame_of(exec, {{"height", {7, 1}}, {"phase", {-3, 0.25}}, {"region", {2, 2}}});
    const auto frame =
        difference_frame(exec, scene, first, *second, std::vector<std::string>{"height", "phase", "region"});
    const std::vector heights = frame->find(difference_key("height"))->download();
    QVERIFY(heights[0] == -2 && std::isnan(heights[1]));
    const std::vector phases = frame->find(difference_key("phase"))->download();
    FS_COMPARE_NEAR(phases[0], 6 - 2 * std::numbers::pi, 1e-6);
    QCOMPARE(phases[1], 0.25F);
    FS_VERIFY_CONTAINS(error_of([] { difference_scene(strip_of(2), strip_of(3)); }),
                       "different meshes, grids or particles");
  }

  void as_many_particles_in_other_places_have_no_difference() {
    const Executor exec(test_device());
    const Field x{.key = "x", .cadence = Cadence::constant};
    const Scene scene{.layers = {{"Body", ParticleLayer{2, 1, {x, x, x}, {}, {{"damage"}}}}}};
    const auto body = frame_of(exec, {{"x", {0, 1}}});
    require_same_particles(scene, *body, *frame_of(exec, {{"x", {0, 1}}}));
    FS_VERIFY_CONTAINS(error_of([&] { require_same_particles(scene, *body, *frame_of(exec, {{"x", {1, 0}}})); }),
                       "different");
  }

  void a_stored_frame_with_layers_is_exported() {
    const Site site;
    run_to_end(changed(site.wave_case(), {"layers.count=2", "salinity.initial=[[0, 20], [4, 28]]"}), site / "out",
               test_device());
    const SavedFrames saved(site / "out", test_device());
    const Frame frame = saved.read(0);
    const Dataset dataset{*saved.scene(), frame, saved.scene()->layer_of("salinity"), "salinity", 1};
    export_dataset(site / "one.nc", dataset, test_device());
    const NetcdfReader file(site / "one.nc");
    QCOMPARE(file.reals("salinity").size(), 2 * 1600UZ);
    QVERIFY(file.reals("bed_depth") == NetcdfReader(site / "out/flow.nc").reals("bed_depth"));

    // The upper layer's middle is a quarter of the way down, in water that is 3 - x / 40 deep.
    export_dataset(site / "one.tif", dataset, test_device());
    const Raster map = read_raster(site / "one.tif");
    const Point pixel = map.grid.to_pixel({42, 50});
    FS_COMPARE_NEAR(map.values[static_cast<int>(pixel.y) * map.grid.columns + static_cast<int>(pixel.x)],
                    20 + (3 - 42 / 40.0) / 2, 0.03);
    FS_VERIFY_CONTAINS(error_of([&] { export_dataset(site / "one.vtp", dataset, test_device()); }), "as .nc or .tif");
  }

  void arrows_and_dots_are_exported_as_tables() {
    const ScratchFolder folder;
    const Executor exec(test_device());
    const Field u{"u"};
    const Field v{"v"};
    const Scene scene{.layers = {{"Flow", VectorLayer{{{{2, 1, 1}}, {10, 0, 0}}, {u, v, Field{"w"}}, {{"speed"}, u}}},
                                 {"Ions", DotLayer{2, {Field{"x"}, Field{"y"}}, {{"energy"}}}}}};
    const auto frame = frame_of(exec, {{"u", {3, 0}},
                                       {"v", {4, 1}},
                                       {"w", {0, 0}},
                                       {"speed", {5, 1}},
                                       {"x", {NAN, 2}},
                                       {"y", {NAN, 3}},
                                       {"energy", {0, 9}}});
    export_dataset(folder / "flow.csv", {scene, *frame, scene.layers[0], "speed"}, test_device());
    QVERIFY(column(folder / "flow.csv", "x") == (std::vector{10.0, 11.0}) &&
            column(folder / "flow.csv", "v") == (std::vector{4.0, 1.0}));
    QCOMPARE(column(folder / "flow.csv", "speed").front(), 5.0);
    export_dataset(folder / "ions.csv", {scene, *frame, scene.layers[1], "energy"}, test_device());
    QCOMPARE(read_file(folder / "ions.csv"), "x,y,energy\n2,3,9\n");
  }
};

FS_SUITE(HistoryTest);

}  // namespace
}  // namespace fieldscope::test

#include "history_test.moc"

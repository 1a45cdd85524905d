#include <fmt/format.h>

#include "engine/piv/builtin/laboratory.h"
#include "engine/piv/calibration/camera_file.h"
#include "engine/piv/calibration/openptv.h"
#include "engine/piv/calibration/plate.h"
#include "engine/piv/input/self_calibration.h"
#include "tests/support/experiments.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace piv;

class CalibrationTest : public QObject {
  Q_OBJECT

  SyntheticRecording rig_{{.voxels = {420, 360, 120}, .noise = 0.05}};

  std::vector<Mark> marks_of(const Camera& camera, int planes) const {
    const Extent3 grid{{7, 7, planes}};
    std::vector<Mark> marks;
    for (int i = 0; i < grid.size(); ++i) {
      const Point3 node = grid.place(i).as<double>();
      const Point3 place = rig_.volume.at({node.x / 6, node.y / 6, node.z / std::max(planes - 1, 1)});
      marks.push_back({place, camera(place)});
    }
    return marks;
  }

  void check_marks(const std::vector<Mark>& marks, const Camera& camera, std::size_t fewest) const {
    QCOMPARE_GE(marks.size(), fewest);
    for (const Mark& mark : marks) QCOMPARE_LT(length(camera(mark.place) - mark.pixel), 0.1);
  }

 private slots:
  void dots_get_their_places_on_flat_and_two_level_plates() {
    for (std::size_t c = 0; c < rig_.cameras.size(); ++c) {
      check_marks(find_marks(photograph_plate(rig_, c, 2, -3), {2, -3}), rig_.cameras[c], 99);
      check_marks(find_marks(photograph_plate(rig_, c, 3, 1, -0.6), {3, 1, -0.6}), rig_.cameras[c], 49 + 36);
    }
  }

  void dark_dots_under_uneven_light_and_in_a_mirror_are_found() {
    const Image plate = photograph_plate(rig_, 1, 2, 0);
    Image seen(plate);
    for (int row = 0; row < plate.rows; ++row) {
      for (int column = 0; column < plate.columns; ++column)
        seen(plate.columns - 1 - column, row) = (12'000 - plate(column, row)) * (1 + static_cast<float>(row) / 900);
    }
    std::vector<Mark> marks = find_marks(seen, {.spacing = 2, .x_direction = {-1, 0}});
    for (Mark& mark : marks) mark.pixel.x = plate.columns - 1 - mark.pixel.x;
    check_marks(marks, rig_.cameras[1], 99);
  }

  void a_plate_without_a_marked_dot_needs_its_origin() {
    std::vector<SyntheticRecording::Particle> dots;
    for (const Mark& mark : marks_of(rig_.cameras[0], 1)) dots.push_back({{mark.place.x * 6 / 7, mark.place.y, 0}, 10});
    const Image plate = rig_.photograph(0, rig_.cameras[0], dots, 2, 0);
    FS_VERIFY_CONTAINS(error_of([&] { find_marks(plate, {3}); }), "the origin is unknown");
    check_marks(find_marks(plate, {.spacing = 3, .origin = rig_.cameras[0]({}) + Point{4, -3}}), rig_.cameras[0], 49);
  }

  void a_pinhole_finds_the_distortion_and_ignores_a_stray_mark() {
    const ImageSize size = rig_.sizes[0];
    Camera camera = rig_.cameras[0];
    for (int i = 0; i < 8; ++i) camera.matrix.at(i) /= 300;
    camera.lens = {{(size.columns - 1) / 2.0, (size.rows - 1) / 2.0}, {300, 300}, {-0.04, 0.01}, {0.002, -0.001}};
    std::vector<Mark> marks = marks_of(camera, 2);
    marks[17].pixel.x += 9;
    QCOMPARE_LT(largest_difference(fit_camera(CameraModel::pinhole, marks, size), camera, rig_.volume), 0.01);
  }

  void a_polynomial_follows_refraction() {
    Camera camera = rig_.cameras[0];
    camera.wall = {Point3{0.5, 0, std::sqrt(0.75)} * (6 * length(rig_.volume.size())), {0, 0, 30}, 8, {1, 1.5, 1.33}};
    QCOMPARE_GT(largest_difference(camera, rig_.cameras[0], rig_.volume), 50);
    QCOMPARE_LT(largest_difference(fit_camera(CameraModel::polynomial, marks_of(camera, 3), rig_.sizes[0]), camera,
                                   rig_.volume),
                0.01);
    QCOMPARE_LT(largest_difference(fit_camera(CameraModel::polynomial, marks_of(camera, 2), rig_.sizes[0]), camera,
                                   rig_.volume),
                0.5);
  }

  void coplanar_marks_are_refused_with_the_reason() {
    std::vector<Mark> marks = marks_of(rig_.cameras[0], 1);
    for (Mark& mark : marks) mark.place.z = 0.3 * mark.place.x;
    for (const CameraModel model : {CameraModel::pinhole, CameraModel::polynomial})
      FS_VERIFY_CONTAINS(error_of([&] { fit_camera(model, marks, rig_.sizes[0]); }), "all marks lie in one plane");
  }

  void tables_give_a_matrix_or_marks() {
    const ScratchFolder folder;
    write_file(folder / "p.txt", "20 0 0 251\n0 -20 0 101\n0 0 0.01 1\n");
    QCOMPARE(std::get<Camera>(read_calibration_table(folder / "p.txt", 1, "mm"))({1, 2, 0}), (Point{270, 60}));
    write_file(folder / "marks.csv", "row;column;X (m);Y (m);Z (m)\n10,5;20,5;0,001;0,002;0,004\n");
    const Mark mark = std::get<std::vector<Mark>>(read_calibration_table(folder / "marks.csv", 0.5, "mm")).front();
    QCOMPARE(mark.place, (Point3{1, 2, 4}));
    QCOMPARE(mark.pixel, (Point{20, 10}));
    write_file(folder / "marks.csv", "x,y,X,Y,Z\n1,2,3,4,5\n");
    FS_VERIFY_CONTAINS(error_of([&] { read_calibration_table(folder / "marks.csv", 0, "mm"); }), "in that order");
  }

  /// By hand: the sensor point (1, 0) grows by k1, moves by p1 and p2 to (1.13, 0.02), and is stretched by 2.
  void openptv_distortion_applies_and_a_stored_camera_keeps_all() const {
    const ScratchFolder folder;
    write_file(folder / "ptv.par", "1\nimg/cam1\ncal/cam1.tif\n1\n0\n1\n200\n100\n0.1\n0.1\n0\n1\n1\n1\n0\n");
    write_file(folder / "cam1.ori", "0 0 100\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n0 0\n50\n0 0 1\n");
    write_file(folder / "cam1.addpar", "0.1 0 0 0.01 0.02 2 0");
    Camera camera = read_openptv(folder / "cam1.ori", folder / "ptv.par", {200, 100});
    QCOMPARE_LT(length(camera({2, 0, 0}) - Point{99.5 + 22.6, 49.5 - 0.4}), 1e-9);
    FS_VERIFY_CONTAINS(error_of([&] { read_openptv(folder / "cam1.ori", folder / "ptv.par", {200, 120}); }),
                       "200 by 100");

    camera.wall = {{0, 0, 100}, {0, 0, 20}, 3, {1, 1.5, 1.33}};
    camera.polynomials.push_back({{1, 2, 3}, {4, 5, 6}, {{{0.1, 0.2}, {0.3, 0.4}}}});
    write_camera(folder / "camera.json", camera, {{200, 100}, "mm"});
    FS_VERIFY_CONTAINS(error_of([&] { read_camera(folder / "camera.json", {{200, 90}, "mm"}); }), "200 by 100");
    QCOMPARE(largest_difference(read_camera(folder / "camera.json", {{200, 100}, "mm"}), camera, rig_.volume), 0);
  }

  void a_camera_knocked_by_two_pixels_is_recovered() {
    double worst = 0;
    for (const auto& [seeding, spread] : {std::pair{0.01, 0.0}, {0.05, 0.5}, {0.05, 0.0}}) {
      const SyntheticRecording knocked({.voxels = {420, 360, 120},
                                        .seeding = seeding,
                                        .brightness_spread = spread,
                                        .noise = 0.02,
                                        .knock = 2,
                                        .pairs = 4});
      const Executor exec(Device::cpu());
      Log log;
      std::vector<Camera> cameras = knocked.cameras;
      const Lattice voxels = voxels_for({}, knocked, calibrate_all({}, knocked, log));
      refine_cameras(cameras, exec, {}, knocked, Cleaner(exec, {}, knocked, [] {}), voxels, log, [] {});
      double largest = 0;
      for (std::size_t c = 0; c < cameras.size(); ++c)
        largest = std::max(largest, largest_difference(cameras[c], knocked.true_cameras[c], knocked.volume));
      qInfo("at %g ppp no camera is off by more than %.3f pixels", seeding, largest);
      worst = std::max(worst, largest);
    }
    QCOMPARE_LT(worst, 0.1);
  }
};

FS_SUITE(CalibrationTest);

}  // namespace
}  // namespace fieldscope::test

#include "calibration_test.moc"

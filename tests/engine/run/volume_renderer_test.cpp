#include <cmath>
#include <random>

#include "engine/run/volume/arrow_layout.h"
#include "engine/run/volume/renderer.h"
#include "tests/support/lattices.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// Far from the origin, with unequal spacings. It fills a box of 40 by 30 by 20 about `box_centre`.
constexpr Point3 box_centre{5000, -3000, 700};
constexpr Lattice box_lattice{{{40, 60, 10}}, box_centre - Point3{19.5, 14.75, 9}, {1, 0.5, 2}};
constexpr Colour red{255, 0, 0, 255};
constexpr Colour green{0, 255, 0, 255};

/// Looks at the box without perspective, with ten pixels to a unit of length. Places are relative to its centre.
struct Studio {
  template <class Formula>
  void put(const std::string& key, const Formula& formula) {
    frame.fields[key] = std::make_shared<Buffer<float>>(
        exec, on_nodes(box_lattice, [&](Point3 at) { return formula(at - box_centre); }));
  }

  LatticeDrawing& add(const std::string& key, std::optional<VolumeLook> look, Colour colour) {
    return request.layers.emplace_back(
        LatticeDrawing{.lattice = box_lattice, .field = {key}, .look = look, .colouring = {{colour}}});
  }

  void add_sphere(Point3 middle, float radius) {
    put("distance", [&](Point3 at) { return std::sqrt(dot(at - middle, at - middle)); });
    add("distance", VolumeLook::isosurface, red).level = radius;
  }

  /// At the node (5.5, 2.25, 1), and 12 long.
  void add_arrow(Point3 vector) {
    LatticeDrawing& arrows = add("u", {}, green);
    arrows.components = {{"u"}, {"v"}, {"w"}};
    arrows.arrows = {.length = 4, .density = 4};
    for (int axis = 0; axis < 3; ++axis) {
      put(arrows.components[axis].key, [&](Point3 at) { return at == Point3{5.5, 2.25, 1} ? vector[axis] : NAN; });
    }
  }

  void look_along(Point3 forward, Point3 up) {
    request.pose = {box_centre - forward * 100, forward, cross(forward, up), up, 100};
  }

  void render() {
    const Scene scene{
        .bounds = {{box_lattice.min().x, box_lattice.min().y}, {box_lattice.max().x, box_lattice.max().y}},
        .depth = {{box_lattice.min().z, box_lattice.max().z}}};
    pixels = renderer.render(scene, frame, request).pixels.download();
  }

  Colour at(double right, double up) const {
    return pixels.at(static_cast<int>(200 + 10 * up) * 500 + static_cast<int>(250 + 10 * right));
  }
  /// Of the pixels that are mostly red, or green.
  double area(Colour of) const {
    return 0.01 * static_cast<double>(std::ranges::count_if(pixels, [&](Colour pixel) { return is(of, pixel); }));
  }
  bool shows(Colour of, double right, double up) const { return is(of, at(right, up)); }
  static bool is(Colour of, Colour pixel) { return (pixel.red - pixel.green) * (of.red - of.green) > 30 * 255; }

  Device device = test_device();
  Executor exec{device};
  VolumeRenderer renderer{device};
  Frame frame;
  RenderRequest request{.pose = {box_centre + Point3{0, 0, 100}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}, 100},
                        .window = {50, 40},
                        .perspective = false,
                        .resolution = {500, 400, 2}};
  std::vector<Colour> pixels;
};

class VolumeRendererTest : public QObject {
  Q_OBJECT

 private slots:
  void a_sphere_has_its_place_and_size_from_every_side() {
    constexpr Point3 middle{6, -4, 1};
    Studio studio;
    studio.add_sphere(middle, 7);
    for (const Point3 forward : {Point3{0, 0, -1}, Point3{0, 0, 1}, Point3{-1, 0, 0}, Point3{0.6, 0, 0.8}}) {
      studio.look_along(forward, {0, 1, 0});
      studio.render();
      FS_COMPARE_NEAR(studio.area(red), M_PI * 49, 4);
      const double right = dot(middle, studio.request.pose.right);
      for (const Point rim : {Point{6.5, 0}, Point{-6.5, 0}, Point{0, 6.5}, Point{0, -6.5}}) {
        QVERIFY(studio.shows(red, right + rim.x, middle.y + rim.y));
      }
      QCOMPARE_GT(studio.at(right - 2, middle.y + 3).red, studio.at(right + 4, middle.y - 4).red + 50);
    }
  }

  void perspective_magnifies_what_is_near() {
    Studio studio;
    studio.put("one", [](Point3) { return 1; });
    studio.add("one", VolumeLook::slice, green).section.position = 1;
    studio.request.perspective = true;
    studio.render();
    FS_COMPARE_NEAR(studio.area(green), 40 * 30 * std::pow(100 / 91.0, 2), 10);
  }

  void a_slice_cuts_a_sphere_in_a_circle_and_has_gaps() {
    Studio studio;
    studio.add_sphere({0, 0, 0}, 7);
    studio.put("one", [](Point3 at) { return at.x > 10 && at.y > 5 ? NAN : 1; });
    studio.add("one", VolumeLook::slice, green).section.position = 7 / 9.0;  // z = 5
    studio.render();
    FS_COMPARE_NEAR(studio.area(red), M_PI * (49 - 25), 3);
    FS_COMPARE_NEAR(studio.area(red) + studio.area(green), 1200 - 100, 3);
    QCOMPARE(studio.at(9.9, 10), green);
    QVERIFY(!studio.shows(green, 10.1, 10));
  }

  void a_glow_is_the_strongest_value_in_front_of_what_is_opaque() {
    Studio studio;
    const auto blob = [](Point3 offset) {
      return std::abs(offset.x) < 2 && std::abs(offset.y) < 2 && std::abs(offset.z) < 2 ? 1 : 0;
    };
    studio.put("light", [&](Point3 at) {
      return 0.8 * blob(at - Point3{8, 5, -6}) + 0.4 * blob(at - Point3{8, 5, 6}) + (at.x < -10 ? NAN : 0);
    });
    studio.add("light", VolumeLook::glow, red);
    studio.render();
    QCOMPARE(studio.at(8, 5).red, 204);
    QCOMPARE(studio.at(-8, 5).red + studio.at(8, -5).red + studio.at(-15, 5).red, 0);
    studio.add("light", VolumeLook::slice, green);
    studio.render();
    QCOMPARE(studio.at(8, 5), (Colour{102, 255, 0, 255}));
  }

  void an_arrow_points_along_its_vector() {
    for (const Point3 vector : {Point3{1, 0, 0}, Point3{-0.6, 0.8, 0}, Point3{0, -0.8, 0.6}}) {
      Studio studio;
      studio.add_arrow(vector * 3);
      studio.look_along(vector.z == 0 ? Point3{0, 0, -1} : Point3{-1, 0, 0}, {0, 1, 0});
      studio.render();
      const Pose& pose = studio.request.pose;
      const auto covers = [&](double along, double aside) {
        const Point3 place = Point3{5.5, 2.25, 1} + vector * along + cross(vector, pose.forward) * aside;
        return studio.shows(green, dot(place, pose.right), dot(place, pose.up));
      };
      QVERIFY(covers(-5.8, 0) && covers(5.6, 0) && !covers(-6.2, 0) && !covers(6.2, 0));
      QVERIFY(covers(4.9, 0.27) && !covers(-4.9, 0.27));  // the head is wider than the tail
    }
  }

  void an_arrow_passes_through_a_slice() {
    Studio studio;
    studio.add_arrow({0.8, 0, 0.6});
    studio.put("one", [](Point3) { return 1; });
    studio.add("one", VolumeLook::slice, red).section.position = 5 / 9.0;  // z = 1
    studio.render();
    QVERIFY(studio.shows(green, 5.5 + 2, 2.25) && studio.shows(red, 5.5 - 2, 2.25));
  }

  void arrows_are_thinned_evenly() {
    const Lattice large{{{200, 200, 50}}};
    const volume::ArrowLayout whole = volume::lay_out_arrows(large, {}, {});
    QVERIFY(whole.count.size() > 2000 && whole.count.size() < 3400);
    QVERIFY(whole.stride.x == whole.stride.z && large.extent.contains(whole.node(whole.count.size() - 1)));
    const volume::ArrowLayout plane = volume::lay_out_arrows(large, {.confined = true}, {1, 1.0});
    QVERIFY(plane.count.y == 1 && plane.first.y == 199 && plane.count.size() > 500);
    QCOMPARE(volume::lay_out_arrows({{{1, 1, 1}}}, {}, {}).count.size(), 1);
  }

  void the_automatic_level_lies_between_noise_and_signal_despite_outliers() {
    Studio studio;
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
    std::normal_distribution noise(0.0, 0.05);
    studio.put("q",
               [&](Point3 at) { return random() % 5000 == 0 ? 1000 : std::exp(-dot(at, at) / 20) + noise(random); });
    const FieldSummary summary = studio.renderer.summarise(studio.frame, studio.add("q", VolumeLook::isosurface, red));
    QCOMPARE(summary.values.max, 1000);
    QVERIFY(summary.level > 0.25 && summary.level < 0.6);
  }

  void missing_empty_and_zero_fields_draw_nothing() {
    Studio studio;
    studio.put("nan", [](Point3) { return NAN; });
    studio.put("zero", [](Point3) { return 0; });
    for (const char* key : {"missing", "nan"}) {
      for (const VolumeLook look : {VolumeLook::glow, VolumeLook::slice, VolumeLook::isosurface})
        studio.add(key, look, red);
    }
    for (const char* key : {"missing", "nan", "zero"})
      studio.add("zero", {}, red).components = {{"zero"}, {"zero"}, {key}};
    studio.render();
    QCOMPARE(studio.area(red), 0);
  }

  void a_new_buffer_is_surveyed_again() {
    Studio studio;
    studio.add_sphere({-10, 0, 0}, 5);
    studio.render();
    studio.add_sphere({10, 0, 0}, 5);
    studio.render();
    QVERIFY(studio.shows(red, 10, 0) && !studio.shows(red, -10, 0));
  }

  void the_probe_reads_a_cell() {
    Studio studio;
    studio.put("ramp", [](Point3 at) { return dot(at, {1, 2, 3}); });
    const LatticeDrawing& layer = studio.add("ramp", VolumeLook::slice, red);
    QCOMPARE(studio.renderer.probe(studio.frame, layer, box_centre + Point3{3.9, -2.1, 4.2}), 3.5 - 2 * 2.25 + 3 * 5);
    QVERIFY(std::isnan(studio.renderer.probe(studio.frame, layer, box_centre + Point3{20.1, 0, 0})));
  }
};

FS_SUITE(VolumeRendererTest);

}  // namespace
}  // namespace fieldscope::test

#include "volume_renderer_test.moc"

#include <cmath>

#include "engine/base/stopwatch.h"
#include "engine/compute/memory_hold.h"
#include "engine/run/volume/renderer.h"
#include "tests/support/particle_bodies.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

constexpr Colour pure_red{255, 0, 0, 255};
constexpr Colour pure_green{0, 255, 0, 255};
constexpr Colour black{0, 0, 0, 255};
constexpr int rays_across = 200;

/// About x by one angle, then about y and z by others.
Point3 turned(Point3 place, Point3 angles) {
  for (int axis = 0; axis < 3; ++axis) {
    const Point3 before = place;
    const int a = (axis + 1) % 3;
    const int b = (axis + 2) % 3;
    place[a] = before[a] * std::cos(angles[axis]) - before[b] * std::sin(angles[axis]);
    place[b] = before[a] * std::sin(angles[axis]) + before[b] * std::cos(angles[axis]);
  }
  return place;
}

/// Looks along -z at a square of side 2 about the origin. Particles of value 0 are pure_red, and those of 1 green.
struct ParticleStudio {
  ParticleStudio(const std::vector<Point3>& places, double diameter) {
    const std::array positions = put_vectors(fields, "", places);
    fields["value"].resize(places.size());
    request.particles = {{.count = places.size(),
                          .diameter = diameter,
                          .positions = {positions.begin(), positions.end()},
                          .field = {"value"},
                          .colouring = {{pure_red, pure_green}}}};
  }

  ParticleDrawing& layer() { return request.particles.front(); }
  void render() {
    frame = upload_frame(exec, fields);
    exec.synchronize();
    pixels = renderer.render(scene, frame, request).pixels.download();
  }
  Colour at(double x, double y) const {
    return pixels.at(static_cast<int>((y + 1) * rays_across / 2) * rays_across +
                     static_cast<int>((x + 1) * rays_across / 2));
  }
  double area(Colour of) const {
    return 4.0 * static_cast<double>(std::ranges::count(pixels, of)) / (rays_across * rays_across);
  }
  std::optional<PickedParticle> pick(double x, double y) const {
    return renderer.pick(scene, frame, request, {(x + 1) / 2, (y + 1) / 2});
  }

  Executor exec{test_device()};
  VolumeRenderer renderer{test_device()};
  Scene scene{.bounds = {{-1, -1}, {1, 1}}, .depth = {{-1, 1}}};
  HostFields fields;
  Frame frame;
  RenderRequest request{.pose = {{0, 0, 5}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}, 5},
                        .window = {2, 2},
                        .perspective = false,
                        .resolution = {rays_across, rays_across, 1},
                        .background = black};
  std::vector<Colour> pixels;
};

class ParticleRendererTest : public QObject {
  Q_OBJECT

 private slots:
  void a_turned_lattice_is_closed_and_evenly_lit_data() {
    QTest::addColumn<int>("across");
    QTest::newRow("each particle covers many pixels") << 12;
    QTest::newRow("a few") << 70;
    QTest::newRow("less than one") << 330;
  }

  void a_turned_lattice_is_closed_and_evenly_lit() {
    QFETCH(const int, across);
    for (const Point3 angles : {Point3{}, Point3{0, 0, 0.785}, Point3{0.05, 0.1, 0.02}, Point3{0.6, 0.5, 0.7}}) {
      std::vector places = block_of({{across, across, 3}}, 3.0 / across);
      for (Point3& place : places) place = turned(place, angles);
      ParticleStudio studio(places, 3.0 / across);
      studio.request.perspective = true;
      studio.render();
      int darkest = 255;
      int lightest = 0;
      for (int i = 0; i < 60 * 60; ++i) {
        const int level = studio.pixels[(70 + i / 60) * rays_across + 70 + i % 60].red;
        darkest = std::min(darkest, level);
        lightest = std::max(lightest, level);
      }
      QCOMPARE_GT(darkest, 150);
      QCOMPARE_LE(lightest - darkest, 3);
    }
  }

  void a_flat_body_has_square_edges_and_each_particle_its_own_cell() {
    const std::vector places = block_of({{10, 6, 1}}, 0.1);
    ParticleStudio studio(places, 0.1);
    studio.scene.depth.reset();
    studio.fields["value"][24] = 1;
    studio.render();
    FS_COMPARE_NEAR(studio.area(pure_green), 0.01, 1e-9);
    FS_COMPARE_NEAR(studio.area(pure_red) + studio.area(pure_green), 1.04 * 0.64, 1e-9);
    QCOMPARE(studio.at(0.515, 0.315), pure_red);
  }

  void stray_particles_do_no_harm() {
    for (const bool perspective : {false, true}) {
      ParticleStudio studio(
          {{NAN, 0, 0}, {0, 0, NAN}, {1e30, 0, 0}, {0, -INFINITY, 0}, {3, 0, 5}, {40, 0, 9}, {0, 0, -300}}, 0.1);
      studio.request.perspective = perspective;
      studio.fields["value"].back() = 1;
      studio.render();
      QVERIFY(std::ranges::none_of(studio.pixels, &Colour::red));
      QVERIFY(std::ranges::any_of(studio.pixels, &Colour::green));
    }
  }

  void displacements_are_multiplied_and_a_pick_gives_the_place_at_rest() {
    const std::vector<Point3> places{{0.125, 0, 0}, {0.125, 0, 0.5}};
    ParticleStudio studio(places, 0.1);
    const std::array moved = put_vectors(studio.fields, "u", places, [](Point3) { return Point3{0, 1e-3, 0}; });
    studio.layer().displacements = {moved.begin(), moved.end()};
    studio.fields["value"] = {0, 1};
    studio.request.deformation = 500;
    studio.render();
    QCOMPARE(studio.at(0.125, 0), black);
    QCOMPARE(studio.at(0.125, 0.5), pure_green);
    QVERIFY(!studio.pick(0.125, 0));
    const PickedParticle picked = studio.pick(0.125, 0.5).value_or(PickedParticle{});
    QCOMPARE(picked.value, 1);
    QCOMPARE(picked.position, places[1]);
  }

  void a_filter_shows_what_lies_within_in_its_own_colours() {
    const std::vector places = block_of({{21, 21, 21}}, 0.05);
    ParticleStudio studio(places, 0.05);
    studio.fields["value"][places.size() / 2] = 1;
    studio.render();
    QCOMPARE(studio.at(0, 0), pure_red);
    studio.layer().filter = {"value"};
    studio.layer().threshold = 1;
    studio.render();
    QCOMPARE(studio.at(0, 0), pure_green);
    QVERIFY(studio.at(0.3, 0).blue > 15 && studio.at(0.3, 0).red < 60);
    QCOMPARE(studio.at(0.8, 0), black);
    QVERIFY(studio.pick(0, 0) && !studio.pick(0.3, 0));
  }

  void only_the_positions_are_needed() {
    ParticleStudio studio({{}}, 0.5);
    studio.layer().displacements = {{"ux"}, {"uy"}, {"uz"}};
    studio.fields.erase("value");
    studio.render();
    QVERIFY(studio.at(0, 0).red > 100 && studio.at(0, 0).green > 100);
    studio.fields.erase("z");
    studio.render();
    QCOMPARE(studio.area(black), 4);
  }

  void the_automatic_deformation_ignores_flying_particles_and_never_shrinks() {
    const std::vector places = block_of({{10, 10, 10}}, 0.2);
    const auto factor_for = [&](double shift) {
      ParticleStudio studio(places, 0.2);
      const std::array moved = put_vectors(studio.fields, "u", places, [&](Point3) { return Point3{shift, 0, 0}; });
      studio.fields["ux"][7] = shift > 0 ? 50 : NAN;
      studio.scene.layers = {
          {"Body", ParticleLayer{places.size(), 0.2, {}, {moved.begin(), moved.end()}, {{"value"}}}}};
      studio.render();
      return studio.renderer.automatic_deformation(studio.scene, studio.frame);
    };
    QCOMPARE(factor_for(7e-5), 1000);
    QCOMPARE(factor_for(0.5), 1);
    QCOMPARE(factor_for(0), 1);
  }

  // The time is printed, and not judged.
  void a_large_plate_gives_the_same_picture_each_time() {
    ParticleStudio studio(block_of({{500, 250, 22}}, 0.004), 0.004);
    const Point3 view{-0.35, 0.56, 0};
    studio.request.pose = {turned({0, 0, 3}, view), turned({0, 0, -1}, view), turned({1, 0, 0}, view),
                           turned({0, 1, 0}, view), 3};
    studio.request.window = {2.4, 1.5};
    studio.request.perspective = true;
    studio.request.resolution = {1280, 800, 2};
    for (std::size_t i = 0; i < studio.layer().count; i += 3) studio.fields["value"][i] = 1;
    studio.render();
    const MemoryHold hold(test_device());
    studio.renderer.render(studio.scene, studio.frame, studio.request);
    const Stopwatch stopwatch;
    const Rendering again = studio.renderer.render(studio.scene, studio.frame, studio.request);
    qInfo("2.75 million particles at 1280 by 800: %.2f ms", 1000 * stopwatch.seconds());
    QVERIFY(again.pixels.download() == studio.pixels);
  }
};

FS_SUITE(ParticleRendererTest);

}  // namespace
}  // namespace fieldscope::test

#include "particle_renderer_test.moc"

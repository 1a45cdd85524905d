#include <cmath>
#include <numbers>

#include "engine/run/sampler.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

constexpr double pi = std::numbers::pi;

/// One field on a raster, and a sampler for it.
struct Specimen {
  Specimen(const Grid& grid, Palette palette, const std::function<double(int, int)>& value)
      : scene{{{"layer", RasterLayer{grid, {{.key = "field", .palette = palette}}}}}, grid.bounds()} {
    HostFields fields;
    for (int row = 0; row < grid.rows; ++row) {
      for (int column = 0; column < grid.columns; ++column)
        fields["field"].push_back(static_cast<float>(value(column, row)));
    }
    frame = upload_frame(exec, fields);
  }

  FieldImage whole(int side) { return sampler.sample(scene, frame, {"field", {scene.bounds, side, side}}); }

  Scene scene;
  Executor exec{test_device()};
  Frame frame;
  Sampler sampler{test_device()};
};

class RasterSamplerTest : public QObject {
  Q_OBJECT

 private slots:
  void magnified_pixels_are_crisp_and_in_their_place() {
    const Point corner{500'000, 5'000'000};
    for (const Grid& grid : {Grid{7, 5, corner, {30, 0}, {0, -20}}, Grid{7, 5, corner, {30, 0}, {0, 20}},
                             Grid{7, 5, corner, {24, 18}, {12, -16}}}) {
      Specimen specimen(grid, Palette::sequential, [](int column, int row) { return column + 10 * row; });
      const auto value_at = [&](Point place) {
        const PixelGrid spot{{place - Point{1, 1}, place + Point{1, 1}}, 1, 1};
        return specimen.sampler.sample(specimen.scene, specimen.frame, {"field", spot}).texels.download()[0].value;
      };
      for (const double off_centre : {-0.45, 0.45}) {
        const Point offset = (grid.column_step + grid.row_step) * off_centre;
        QCOMPARE(value_at(grid.centre(0, 0) + offset), 0.0F);
        QCOMPARE(value_at(grid.centre(6, 3) + offset), 36.0F);
        QVERIFY(std::isnan(value_at(grid.centre(7, 3) + offset)) && std::isnan(value_at(grid.centre(2, -1) + offset)));
      }
    }
  }

  void reduced_pixels_average_what_has_values() {
    Specimen specimen({30, 30}, Palette::grey,
                      [](int column, int row) { return row % 3 == 0 ? NAN : column % 3 * 2.0; });
    const FieldImage image = specimen.whole(10);
    for (const Texel texel : image.texels.download()) QCOMPARE(texel.value, 2.0F);
    QVERIFY(image.values.min == 0 && image.values.max == 4);
  }

  void angles_are_wrapped_and_averaged_across_the_wrap() {
    Specimen specimen({8, 8}, Palette::cyclic, [](int column, int) { return column % 2 == 0 ? 2.9 + 4 * pi : -3.1; });
    const FieldImage image = specimen.whole(4);
    for (const Texel texel : image.texels.download()) FS_COMPARE_NEAR(texel.value, pi - 0.1, 2e-3);
    FS_COMPARE_NEAR(image.values.min, -pi, 1e-6);
    FS_COMPARE_NEAR(specimen.whole(8).texels.download()[0].value, 2.9, 1e-5);
  }

  void labels_are_never_mixed() {
    Specimen specimen({64, 64}, Palette::labels, [](int column, int) { return column % 3 == 0 ? 1 : 16'777'215; });
    for (const Texel texel : specimen.whole(7).texels.download())
      QVERIFY(texel.value == 1 || texel.value == 16'777'215);
  }

  void no_mark_is_lost_and_dense_ones_stand_out() {
    Specimen specimen({640, 640}, Palette::signs, [](int column, int row) {
      if (column == 333 && row == 201) return -1.0F;
      return column < 64 && row < 64 && column % 4 == 0 ? 1 : NAN;
    });
    const std::vector texels = specimen.whole(10).texels.download();
    QCOMPARE(texels[0].value, 0.25F);
    QCOMPARE(texels[35].value, -1.0F / (64 * 64));
    QCOMPARE(std::ranges::count_if(texels, [](Texel texel) { return !std::isnan(texel.value); }), 2);
  }

  void a_missing_field_shows_nothing() {
    Specimen specimen({4, 4}, Palette::cyclic, [](int, int) { return 1; });
    specimen.frame.fields.clear();
    const FieldImage image = specimen.whole(4);
    QVERIFY(image.values.min > image.values.max);
    for (const Texel texel : image.texels.download()) QVERIFY(std::isnan(texel.value));
  }

  void the_range_is_found_once_for_each_version() {
    Specimen specimen({1, 1}, Palette::sequential, [](int, int) { return 1; });
    Frame& frame = specimen.frame;
    const auto range_after_writing = [&](float value, std::size_t serial) {
      frame.fields["field"]->upload({&value, 1});
      frame.serial = serial;
      return specimen.whole(1).values.max;
    };
    QCOMPARE(range_after_writing(2, 1), 2.0F);
    QCOMPARE(range_after_writing(3, 2), 2.0F);  // a lent buffer is trusted not to change
    frame.writable(specimen.exec, "field", 1);
    QCOMPARE(range_after_writing(4, 3), 4.0F);
    QCOMPARE(range_after_writing(5, 4), 5.0F);
  }
};

FS_SUITE(RasterSamplerTest);

}  // namespace
}  // namespace fieldscope::test

#include "raster_sampler_test.moc"

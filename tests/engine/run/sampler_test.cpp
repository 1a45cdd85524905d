#include "engine/run/sampler.h"

#include <cmath>

#include "tests/support/flows.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// Over 100 by 50 m: "ground" on nodes is x + 2y, "index" on cells is the cell's, and "top" is NaN east of x = 60.
std::shared_ptr<FrameSource> source_on(Cells cells) {
  const auto mesh = std::make_shared<const Mesh>(
      rough_mesh({{0, 0}, {100, 50}}, 20, 10, cells, [](Point p) { return p.x + 2 * p.y; }));
  HostFields fields;
  fields["ground"].assign(mesh->heights.begin(), mesh->heights.end());
  for (const Cell& cell : mesh->cells) {
    fields["index"].push_back(static_cast<float>(fields["index"].size()));
    fields["top"].push_back(mesh->centroid(cell).x < 60 ? 7 : NAN);
  }
  const MeshLayer layer{mesh,
                        {{.key = "ground", .height = "ground", .location = Location::node},
                         {.key = "index", .height = "top"},
                         {.key = "top", .height = "top"}}};
  return still_source(test_device(), {{{"layer", layer}}}, fields, "");
}

Point centre_of(const PixelGrid& grid, int pixel) {
  const int row = pixel / grid.columns;
  return grid.region.min + Point{(pixel % grid.columns + 0.5) * grid.region.width() / grid.columns,
                                 (row + 0.5) * grid.region.height() / grid.rows};
}

class SamplerTest : public QObject {
  Q_OBJECT

 private slots:
  void a_linear_field_is_exact_and_has_no_holes_data() { add_cell_rows(); }
  void a_linear_field_is_exact_and_has_no_holes() {
    const auto source = source_on(fetch_cells());
    Sampler sampler(test_device());
    for (const PixelGrid& grid :
         {PixelGrid{{{-10, -5}, {120, 40}}, 131, 77}, PixelGrid{{{41, 20}, {41.5, 20.5}}, 300, 200}}) {
      const FieldImage image = sampler.sample(*source->scene(), *source->latest_frame(), {"ground", grid});
      QVERIFY(image.values.min == 0 && image.values.max == 200);
      for (int pixel = 0; const Texel texel : image.texels.download()) {
        const Point p = centre_of(grid, pixel++);
        QCOMPARE(std::isnan(texel.value), !Box({0, 0}, {100, 50}).contains(p));
        if (!std::isnan(texel.value)) FS_COMPARE_NEAR(texel.value, p.x + 2 * p.y, 1e-4);
      }
    }
  }

  void a_pixel_shows_the_cell_under_it_unless_that_is_hidden_data() { add_cell_rows(); }
  void a_pixel_shows_the_cell_under_it_unless_that_is_hidden() {
    const auto source = source_on(fetch_cells());
    const Mesh& mesh = *source->scene()->mesh_of("index");
    const PixelGrid grid{{{0, 0}, {100, 50}}, 61, 37};
    Sampler sampler(test_device());
    const std::vector exact =
        sampler.sample(*source->scene(), *source->latest_frame(), {"index", grid, false}).texels.download();
    const std::vector smooth =
        sampler.sample(*source->scene(), *source->latest_frame(), {"top", grid, true}).texels.download();
    for (int pixel = 0; pixel < std::ssize(exact); ++pixel) {
      const std::int32_t cell = nearest_cell(mesh, centre_of(grid, pixel)).cell;
      const bool shown = mesh.centroid(mesh.cells[cell]).x < 60;
      QCOMPARE(exact[pixel].value, shown ? static_cast<float>(cell) : NAN);
      QCOMPARE(smooth[pixel].height, shown ? 7 : NAN);
    }
  }
};

FS_SUITE(SamplerTest);

}  // namespace
}  // namespace fieldscope::test

#include "sampler_test.moc"

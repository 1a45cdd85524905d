#include "engine/io/ugrid.h"

#include <cmath>

#include "engine/io/files.h"
#include "engine/io/netcdf_reader.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using Names = std::vector<std::string>;

class UgridTest : public QObject {
  Q_OBJECT

 private slots:
  void the_sigma_formula_gives_the_heights_of_the_layers() {
    const ScratchFolder folder;
    Mesh mesh = grid_mesh({{0, 0}, {2, 1}}, 2, 1, false);
    std::ranges::transform(mesh.nodes, mesh.heights.begin(), [](Point node) { return 8 * node.x - 10; });
    UgridDataset dataset{.mesh = mesh, .times = {0, 60}, .layers = {{0.25, 0.75}, "level"}};
    dataset.variables = {{.name = "level", .over_time = true}, {.name = "salt", .over_time = true, .layered = true}};
    dataset.values = [](const std::string& name, std::size_t step) {
      const auto time = static_cast<float>(step);
      return name == "level" ? std::vector{2 * time, NAN} : std::vector{30 + time, NAN, 10 + time, NAN};
    };
    write_ugrid(folder / "flow.nc", dataset);

    const NetcdfReader file(folder / "flow.nc");
    QVERIFY(read_file(file.path()).starts_with("CDF\2"));
    QCOMPARE(file.dimensions("salt"), Names({"time", "layer", "face"}));
    QCOMPARE(file.block("salt", {1, 0, 0}, {1, 2, 1}), std::vector({31.0, 11.0}));
    QVERIFY(std::isnan(file.block("salt", {1, 1, 1}, {1, 1, 1}).front()));
    QCOMPARE(file.attribute("layer", "standard_name"), "ocean_sigma_coordinate");
    QCOMPARE(file.attribute("layer", "formula_terms"), "sigma: layer eta: level depth: bed_depth");
    QCOMPARE(file.dimensions("bed_depth"), Names{"face"});
    QCOMPARE(file.reals("layer_bounds"), std::vector({-1.0, -0.75, -0.75, 0.0}));
    // The first face's water reaches from -6 m to 2 m, in layers of 2 m and 6 m.
    const double eta = file.block("level", {1, 0}, {1, 1}).front();
    const auto height = [&](int layer) {
      return eta + file.reals("layer")[layer] * (file.reals("bed_depth")[0] + eta);
    };
    QCOMPARE(height(0), -5.0);
    QCOMPARE(height(1), -1.0);
  }

  void records_of_four_gibibytes_take_the_larger_format() {
    const ScratchFolder folder;
    const Mesh mesh = grid_mesh({{0, 0}, {1, 1}}, 256, 128, false);
    for (const int layers : {32'767, 32'768}) {
      const UgridDataset dataset{
          .mesh = mesh,
          .variables = {{.name = "salt", .over_time = true, .layered = true}, {.name = "level", .over_time = true}},
          .layers = {std::vector(layers, 1.0 / layers), "level"}};
      write_ugrid(folder / "flow.nc", dataset);
      QVERIFY(read_file(folder / "flow.nc").starts_with(layers == 32'768 ? "CDF\5" : "CDF\2"));
    }
  }
};

FS_SUITE(UgridTest);

}  // namespace
}  // namespace fieldscope::test

#include "ugrid_test.moc"

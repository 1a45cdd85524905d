#include <cmath>
#include <fstream>

#include <fmt/format.h>

#include "engine/io/raster_file.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

constexpr double two_to_the_31 = 0x1p31;

/// Runs a case on the GPU, and returns its key figures.
Value figures_of(const Case& the_case, const std::filesystem::path& results, Existing existing = Existing::refuse) {
  const RunStatus status = run_to_end(the_case, results, Device::cuda(), existing);
  if (status.state != RunState::finished) throw std::runtime_error(status.failure.message);
  qInfo("%.0f s, %.1f GB of the device", status.seconds_elapsed, static_cast<double>(status.device_bytes) / 1e9);
  return read_summary(results)["results"];
}

/// Each case has more than 2³¹ voxels, bonds or bytes in one array, and a known answer at the far end of it.
class LargeTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() {
    FS_NEEDS_CUDA();
    FS_SKIP_UNLESS(qEnvironmentVariableIsSet("FIELDSCOPE_LONG_TESTS"), "needs FIELDSCOPE_LONG_TESTS")
    FS_SKIP_UNLESS(Device::cuda().total_memory() > 70'000'000'000, "needs a GPU of 80 GB")
  }

  void voxels() {
    const ScratchFolder folder;
    const Value figures = figures_of(case_of("piv", R"(source = "synthetic"
synthetic = { voxels = [1700, 1700, 1600], seeding = 0.02, ring_radius = 600 }
correlation = { window = 64, overlap = 0 }
output.frames = 0)"),
                                     folder / "out");
    qInfo("Q is %.3f", figures["accuracy"]["quality"].number());
    QCOMPARE_GT(figures["accuracy"]["quality"].number(), 0.75);
    QCOMPARE_LT(figures["accuracy"]["share_off_by_a_voxel"].number(), 0.05);
  }

  /// A plane wave of stress σ sets what it has passed in motion at σ / ρc, with c² = 1.2 E / ρ for ν = 1/4.
  void bonds_data() {
    QTest::addColumn<QString>("body");
    QTest::newRow("lattice") << "body = { spacing = 0.001 }";
    QTest::newRow("list") << "body = { spacing = 0.001, jitter = 0.05 }";
  }

  void bonds() {
    QFETCH(QString, body);
    const ScratchFolder folder;
    const Value figures = figures_of(case_of("fracture", body.toStdString() + R"(
solids = [{ min = [0, 0, 0], max = [0.26, 0.26, 0.34] }]
materials = [{ young_modulus = 72e9, density = 2440, fracture_energy = 135 }]
loads = [{ name = "low", type = "pressure", where = "z_min", pressure = 1e6 }, { name = "high", type = "pressure", where = "z_max", pressure = 1e6 }]
analysis = { end = 8e-6, contact = false }
output = { frames = 1, rows = 2, vtk = false })"),
                                     folder / "out");
    QCOMPARE_GT(2 * figures["bonds"].number(), two_to_the_31);
    const double low = column(folder / "out/history.csv", "low_displacement_z").back();
    const double high = column(folder / "out/history.csv", "high_displacement_z").back();
    const double expected = 1e6 / std::sqrt(1.2 * 72e9 * 2440) * figures["time"].number();
    qInfo("%.3g bonds; the faces move by %.4g and %.4g m, and %.4g in theory", 2 * figures["bonds"].number(), low, high,
          expected);
    FS_COMPARE_NEAR(-high / low, 1, 0.01);
    FS_COMPARE_NEAR(low / expected, 1, 0.15);
    QCOMPARE_LT(figures["energy_error"].number(), 0.02);
  }

  void bytes_of_pixels() {
    constexpr int side = 24'000;
    const ScratchFolder folder;
    std::ofstream file(folder / "ramp.phase", std::ios::binary);
    std::vector<float> line(2UZ * side);
    for (int i = 0; i < std::ssize(line); ++i)
      line[i] = static_cast<float>(std::remainder(0.1 * i, 2 * std::numbers::pi));
    for (int row = 0; row < side; ++row) file.write(reinterpret_cast<const char*>(&line[row]), side * sizeof(float));
    file.close();
    figures_of(
        changed(case_of("unwrap",
                        fmt::format(R"(input.raw = {{ width = {}, type = "phase", byte_order = "little" }})", side)),
                {"input.interferogram=" + (folder / "ramp.phase").string()}),
        folder / "out");
    const RasterFile unwrapped(folder / "out/unwrapped.tif");
    std::array<float, 2> corners{};
    unwrapped.read(0, {0, 0, 1, 1}, std::span(corners).first(1));
    unwrapped.read(0, {side - 1, side - 1, 1, 1}, std::span(corners).last(1));
    FS_COMPARE_NEAR(corners[1] - corners[0], 0.2 * (side - 1), 0.01);
  }

  void bytes_of_particles() {
    const ScratchFolder folder;
    const Case the_case = case_of("plasma", R"(domain = { size = [0.05, 0.05], cells = [512, 512] }
edges = { x_min.type = "periodic", x_max.type = "periodic" }
particles.per_cell = 420
species = [{ name = "electrons", density = 1e15, temperature = 2 }]
time = { step = 2e-11, end = 4e-10 }
output = { frames = 1, openpmd = false })");
    figures_of(the_case, folder / "out");
    QCOMPARE_GT(static_cast<double>(file_size(folder / "out" / result_files::checkpoint)), 2 * two_to_the_31);
    figures_of(changed(the_case, {"time.end=8e-10"}), folder / "out", Existing::resume);
    const std::vector counts = column(folder / "out/history.csv", "particles_electrons");
    QCOMPARE(counts.back(), 512.0 * 512 * 420);
    FS_COMPARE_NEAR(column(folder / "out/history.csv", "mean_energy_electrons").back(), 3, 0.01);
  }

  /// Ritter's solution has 4/9 of the reservoir's depth at the dam.
  void bytes_of_cells() {
    const ScratchFolder folder;
    write_geotiff(folder / "flat.tif", Raster{.grid = {2801, 2801, {-0.5, 2800.5}, {1, 0}, {0, -1}},
                                              .values = std::vector<float>(2801UZ * 2801)});
    const Case the_case = case_of("hydro", R"(time.end = 20
friction.manning = 0
initial.zones = [{ region = { min = [0, 0], max = [1400, 2800] }, level = 9 }]
gauges = [{ name = "first", position = [1400.1, 3.3] }, { name = "last", position = [1400.1, 2796.7] }]
output = { interval = 20, pixel_size = 10 })");
    figures_of(changed(the_case, {"input.terrain=" + (folder / "flat.tif").string()}), folder / "out");
    for (const char* gauge : {"first", "last"})
      FS_COMPARE_NEAR(column(folder / "out/gauges.csv", gauge).back(), 4, 0.04);
  }
};

FS_SUITE(LargeTest);

}  // namespace
}  // namespace fieldscope::test

#include "large_test.moc"

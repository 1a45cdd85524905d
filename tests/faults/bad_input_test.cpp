#include <QRegularExpression>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "engine/case/named_files.h"
#include "engine/io/gdal_support.h"
#include "engine/io/image.h"
#include "engine/run/job.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/app/cli.h"
#include "tests/faults/memory_cap.h"
#include "tests/support/samples.h"

namespace fieldscope::test {
namespace {

namespace fs = std::filesystem;

/// The site's terrain in another format.
fs::path translated(const Site& site, const char* driver, const std::string& name) {
  const GdalScope gdal;
  const GDALDatasetUniquePtr source(GDALDataset::Open((site / "terrain.tif").c_str()));
  GDALClose(GetGDALDriverManager()->GetDriverByName(driver)->CreateCopy((site / name).c_str(), source.get(), 0, nullptr,
                                                                        nullptr, nullptr));
  return site / name;
}

Case on_terrain(const Site& site, const fs::path& file) {
  return changed(site.wave_case(), {"input.terrain=" + file.string()});
}

class BadInputTest : public QObject {
  Q_OBJECT

 private slots:
  void a_fault_in_a_file_is_named_with_exit_code_2_data() {
    for (const char* column : {"file", "from", "to", "message"}) QTest::addColumn<QString>(column);
    const auto row = [](const char* name, const QString& file, const QString& from, const QString& to,
                        const QString& message) { QTest::newRow(name) << file << from << to << message; };
    row("cut short", "hydro/basin.14", "(?s)\n40 3 .*", "", "basin.14:77: the file ends where a cell should follow");
    row("too few nodes", "hydro/basin.14", "48 36", "48 37", "basin.14:39: node 1 is defined twice");
    row("too many cells", "hydro/basin.14", "48 36", "40 36", "basin.14:79: this looks like a cell");
    row("absurd count", "hydro/basin.14", "48 36", "48 3600000000", "basin.14:2: the number of nodes is 3600000000");
    row("index out of range", "hydro/basin.14", "\n1 3 1 2 11", "\n1 3 1 2 37", "basin.14:39: there is no node 37");
    row("flat cell", "hydro/basin.14", "\n1 3 1 2 11", "\n1 3 1 2 3", "input.terrain: cell 1 near (0, 0) is flat");
    row("folded mesh", "hydro/basin.14", "\n11 250 250", "\n11 600 250", "the mesh is folded");
    row("NaN in a mesh", "hydro/basin.14", "\n2 250 0", "\n2 NaN 0", "basin.14:4: expected x, but found 'NaN'");
    row("NaN in a series", "hydro/tide.csv", "0.6", "NaN", "tide.csv:3: 'NaN'");
    row("NaN in a case", "plasma/case.toml", "pressure = 10", "pressure = nan", "gases[0].pressure: must be a number");
    row("other coordinates", "hydro/case.toml", "1100, 300", "8.5, 5300000", "gauges[0].position");
    row("impossible material", "fracture-fatigue/case.toml", "ratio = 0.3", "ratio = 0.7",
        "case.toml:14: materials[0].poisson_ratio");
    row("impossible step", "plasma/case.toml", "step = 5e-11, end = 4e-9", "step = 1e-8, end = 4e-6", "time.step");
    row("impossible volume", "piv/case.toml", "output.frames = 1", "volume.voxel = 50", "volume.voxel");
    row("wrong width", "unwrap/case.toml", "width = 24", "width = 23", "20240105_20240117.phase");
    row("mismatched sizes", "unwrap/20240105_20240129.phase", "(?s)^.{96}", "", "20240105_20240129.phase");
    row("deep brackets", "hydro/case.toml", "level = 0", "level = " + QString("[\"]\", ").repeated(100'000),
        "nested too deeply");
    row("deep keys", "hydro/case.toml", "initial.level", QString("a.").repeated(100'000) + "a", "nested too deeply");
  }

  void a_fault_in_a_file_is_named_with_exit_code_2() {
    QFETCH(QString, file);
    QFETCH(QString, from);
    QFETCH(QString, to);
    QFETCH(QString, message);
    const Samples samples;
    QString text = QString::fromLatin1(QByteArray::fromStdString(read_file(samples.folder(file))));
    write_file(samples.folder(file), text.replace(QRegularExpression(from), to).toLatin1().toStdString());
    const auto before = inventory_of(samples.path());
    for (const char* command : {"check", "run"}) {
      Cli cli(samples, QString("%1 samples/%2/case.toml").arg(command, file.section('/', 0, 0)));
      QCOMPARE(cli.code(), 2);
      FS_VERIFY_CONTAINS(cli.errors(), message.toStdString());
    }
    QVERIFY(inventory_of(samples.path()) == before);
  }

  void a_raster_that_is_cut_short_is_refused_data() {
    QTest::addColumn<QString>("name");
    for (const auto& [driver, name] :
         {std::pair{"GTiff", "a.tif"}, {"ENVI", "a.img"}, {"EHdr", "a.bil"}, {"netCDF", "a.nc"}, {"AAIGrid", "a.asc"}})
      QTest::newRow(driver) << name;
  }

  void a_raster_that_is_cut_short_is_refused() {
    QFETCH(QString, name);
    const Site site;
    const fs::path file = translated(site, QTest::currentDataTag(), name.toStdString());
    QCOMPARE(read_raster(file).values.size(), 41U * 21);
    resize_file(file, file_size(file) - 100);
    FS_VERIFY_CONTAINS(error_of([&] { read_raster(file); }), name.toStdString());
    if (name == "a.tif") FS_VERIFY_CONTAINS(error_of([&] { describe_image_file(file); }), "is cut short");
  }

  void a_cut_file_behind_a_vrt_is_refused() {
    const Site site;
    const fs::path data = translated(site, "ENVI", "bed.img");
    const auto vrt = [&](const char* name, const char* kind, const std::string& source) {
      return site.write(
          name, fmt::format("<VRTDataset rasterXSize='41' rasterYSize='21'><GeoTransform>0,5,0,105,0,-5</GeoTransform>"
                            "<VRTRasterBand dataType='Float32' band='1' subClass='{}'>{}</VRTRasterBand></VRTDataset>",
                            kind, source));
    };
    const auto named = [](const char* name) {
      return fmt::format("<SourceFilename relativeToVRT='1'>{}</SourceFilename>", name);
    };
    const std::array files{
        vrt("raw.vrt", "VRTRawRasterBand", named("bed.img")),
        vrt("inner.vrt", "VRTSourcedRasterBand", "<SimpleSource>" + named("bed.img") + "</SimpleSource>"),
        vrt("outer.vrt", "VRTSourcedRasterBand", "<SimpleSource>" + named("inner.vrt") + "</SimpleSource>")};
    for (const fs::path& file : files) QCOMPARE(read_raster(file).values.back(), 2.0F);
    FS_VERIFY_CONTAINS(error_of([&] { require_no_input(data, on_terrain(site, files.back())); }), "is an input");
    resize_file(data, file_size(data) - 8);
    for (const fs::path& file : files) FS_VERIFY_CONTAINS(error_of([&] { read_raster(file); }), "bed.img is cut short");
  }

  void a_change_behind_a_header_prevents_resuming() {
    const Site site;
    const Case the_case = on_terrain(site, translated(site, "ENVI", "bed.img"));
    const auto resumed = [&] {
      return run_to_end(the_case, site / "out", test_device(), Existing::resume).failure.message;
    };
    QCOMPARE(resumed(), "");
    QCOMPARE(resumed(), "");
    append_file(site / "bed.hdr", "data ignore value = 2\n");
    FS_VERIFY_CONTAINS(resumed(), "bed.hdr differs from the checkpoint");
  }

  void a_checkpoint_of_other_physics_is_refused_data() { add_sample_rows(); }
  void a_checkpoint_of_other_physics_is_refused() {
    QFETCH(QString, sample);
    const std::map<QString, std::string> changes{{"hydro", "friction.manning=0.05"},
                                                 {"unwrap", "method.filter_strength=0.3"},
                                                 {"piv", "reconstruction.iterations=4"},
                                                 {"plasma", "gases[0].pressure=11"},
                                                 {"fracture", "materials[0].young_modulus=1e11"}};
    const std::string change = changes.at(sample.section('-', 0, 0));
    const Samples samples;
    const RunStatus status = run_to_end(changed(samples.load(sample), {change}), samples.stored_results(sample),
                                        Device::cpu(), Existing::resume);
    QVERIFY(status.bad_input && change.starts_with(status.failure.key + "="));
  }

  void a_case_that_needs_more_memory_than_there_is_says_how_much_data() {
    QTest::addColumn<QString>("sample");
    QTest::addColumn<QString>("changes");
    QTest::newRow("terrain") << "hydro" << "input.terrain=huge.vrt";
    QTest::newRow("table") << "hydro" << "boundaries[0].level=huge.csv";
    QTest::newRow("mesh file") << "hydro" << "input.terrain=huge.14";
    QTest::newRow("mesh header") << "hydro" << "input.terrain=huge.gr3";
    QTest::newRow("generated mesh") << "hydro" << "mesh.kind=generated mesh.size=1";
    QTest::newRow("scene") << "unwrap" << "input.raw.width=20000 input.interferogram=huge.phase";
    QTest::newRow("volume") << "piv" << "synthetic.voxels=[4000,4000,1000]";
    QTest::newRow("grid") << "plasma" << "domain.cells=[8000,8000]";
    QTest::newRow("particles") << "plasma" << "particles.per_cell=1000000";
    QTest::newRow("body") << "fracture" << "body.spacing=1e-6";
    QTest::newRow("bonds") << "fracture" << "body.spacing=2e-5 body.horizon=8 body.jitter=0.1";
  }

  void a_case_that_needs_more_memory_than_there_is_says_how_much() {
    QFETCH(QString, sample);
    QFETCH(QString, changes);
    const Samples samples;
    write_file(
        samples / "huge.vrt",
        R"(<VRTDataset rasterXSize="9000" rasterYSize="9000"><GeoTransform>0,1,0,0,0,-1</GeoTransform><VRTRasterBand dataType="Float32" band="1"/></VRTDataset>)");
    for (const char* name : {"huge.csv", "huge.14", "huge.phase"}) {
      write_file(samples / name, "");
      resize_file(samples / name, 1'600'000'000);  // holes take no room on the disk
    }
    write_file(samples / "huge.gr3", "its body is never read\n4000000 2000000\n" + std::string(9'000'000, '?'));
    Case the_case = samples.load(sample);
    for (QString change : changes.split(' '))
      the_case.assign(change.replace("huge", (samples / "huge").c_str()).toStdString());

    const MemoryCap cap(5e8);
    const RunStatus status = run_to_end(the_case, samples / "out", Device::cpu());
    qInfo("after %.2f s: %s", status.seconds_elapsed, status.failure.message.c_str());
    QVERIFY(status.bad_input && !exists(samples / "out"));
    QVERIFY(QString(status.failure.message.c_str())
                .contains(QRegularExpression(R"(needs [\d.]+ [MGT]B of (main )?memory)")));
  }

  void too_many_layers_are_refused_before_the_meshing() {
    const Site site;
    const Case the_case = changed(site.wave_case(), {"mesh.kind=generated", "mesh.size=0.5", "layers.count=64"});
    std::string last_stage;
    Log log;
    const MemoryCap cap(5e8);
    const std::string refusal = error_of([&] {
      const Job job(solver_for(the_case), the_case, {site / "out", Device::cpu()}, log,
                    [&](const std::string& stage) { last_stage = stage; });
    });
    QVERIFY2(QString(refusal.c_str()).contains(QRegularExpression(R"(the case needs [\d.]+ [MG]B)")), refusal.c_str());
    QCOMPARE(last_stage, "Laying out the sizes");
  }

  void a_run_that_goes_wrong_says_where_when_and_why_data() {
    for (const char* column : {"sample", "changes", "message"}) QTest::addColumn<QString>(column);
    QTest::newRow("hydro") << "hydro" << "boundaries[0].level=[[0,0],[160,0],[161,1e7]]"
                           << R"(unstable at t = .* s in cell \d+, at \(.*check the boundary)";
    QTest::newRow("hydro in layers") << "hydro-3d" << "boundaries[0].level=[[0,0],[160,0],[161,1e7]]"
                                     << R"(unstable at t = .* s in cell \d+, at \(.*check the boundary)";
    QTest::newRow("plasma") << "plasma"
                            << R"(time.end=4e-8 sources=[{name="flood",species="electrons",partner="ions",rate=1e26}])"
                            << R"(At .* s: .*cannot be trusted.* would do.* densest near \()";
    QTest::newRow("fracture") << "fracture" << "loads[1].y=[[0,0],[2.5e-6,0],[3e-6,1e300]]"
                              << R"(unstable by t = .*, at \(.*\) m. Check)";
    QTest::newRow("no equilibrium")
        << "fracture-fatigue"
        << R"(analysis.tolerance=1e-12 holes= solids[0].max=[0.005,0.4] loads[1]={type="force",name="bend",where="y_max",x=0.01})"
        << R"(no equilibrium was found at 0 cycles.* at \(.*raise analysis.tolerance)";
  }

  void a_run_that_goes_wrong_says_where_when_and_why() {
    QFETCH(QString, sample);
    QFETCH(QString, changes);
    QFETCH(QString, message);
    if (sample == "fracture-fatigue") {
      FS_IS_LONG();
    }
    const Samples samples;
    Case the_case = changed(samples.load(sample), {"checkpoint.every_seconds=1e-9"});
    for (const QString& change : changes.split(' ')) the_case.assign(change.toStdString());
    const fs::path results = samples / "out";
    const RunStatus status = run_to_end(the_case, results, test_device());
    QVERIFY2(QString(status.failure.message.c_str()).contains(QRegularExpression(message)),
             status.failure.message.c_str());
    QVERIFY(!status.bad_input && !is_finished(results));
    QCOMPARE(failure_in(results), status.failure.message);
    QVERIFY(!exists(results / result_files::last_view) && read_summary(results)["results"].is_null());

    // What it kept is from before the fault.
    QVERIFY(is_resumable(results));
    const auto kept = open_result(results, test_device())->latest_frame();
    for (const char* key : {"depth", "potential", "distance"}) {
      if (kept->find(key))
        QVERIFY(std::ranges::none_of(kept->find(key)->download(), [](float value) { return std::abs(value) > 1e6F; }));
    }
  }
};

FS_SUITE(BadInputTest);

}  // namespace
}  // namespace fieldscope::test

#include "bad_input_test.moc"

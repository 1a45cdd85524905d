#include <numbers>

#include "engine/base/input_trail.h"
#include "engine/hydro/setup/terrain_sharing.h"
#include "engine/io/mesh_file.h"
#include "engine/io/program.h"
#include "engine/run/job.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/support/generated_meshes.h"
#include "tests/support/processes.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

Preview preview_of(const Case& the_case) { return solver_for(the_case).previewer()->preview(the_case, Device::cpu()); }

std::vector<float> values_of(const Preview& preview, const std::string& key) {
  const auto values = preview.source->latest_frame()->find(key);
  return values->download(Executor(Device::cpu()), values->size());
}

double length_of(const Mesh& mesh, const std::string& mark) {
  double sum = 0;
  for (const MeshBoundary& boundary : mesh.boundaries) {
    for (const auto [from, to] : boundary.edges)
      sum += boundary.name == mark ? length(mesh.nodes[to] - mesh.nodes[from]) : 0;
  }
  return sum;
}

class MeshPreviewTest : public QObject {
  Q_OBJECT

 private slots:
  void the_cells_of_a_file_show_their_quality_and_time_step() {
    const Site site;
    site.write("square.14", "square\n2 4\n1 0 0 4\n2 900 0 4\n3 900 900 4\n4 0 900 4\n1 3 1 2 3\n2 3 1 3 4\n");
    const Case the_case = site.with_case("input.terrain = 'square.14'\ninitial.level = 0\ntime.end = 3000");
    const Preview preview = preview_of(the_case);
    const double inradius = 900 * (1 - std::numbers::sqrt2 / 2);
    const double step = values_of(preview, "time_step").at(0);
    FS_COMPARE_NEAR(step, 0.9 * inradius / std::sqrt(9.81 * 4), 1e-4);
    FS_COMPARE_NEAR(values_of(preview, "cell_quality").at(1), std::numbers::sqrt3 / 2, 1e-6);
    FS_VERIFY_CONTAINS(preview.notes.back().text, "steps of 37.9 s");
    QVERIFY(run_to_end(the_case, site / "out", Device::cpu()).state == RunState::finished);
    FS_COMPARE_NEAR(read_summary(site / "out")["results"]["steps"].number(), 3000 / step, 2);
  }

  void only_a_change_to_the_mesh_or_its_files_meshes_again() {
    const Site site;
    site.write("land.geojson", geojson({{rectangle({100, -9}, {300, 200})}}));
    const Case the_case = meshing_case(site, "mesh.size = 9\nmesh.coastline = 'land.geojson'");
    const auto previewer = solver_for(the_case).previewer();
    const auto mesh_with = [&](const std::vector<std::string>& changes) {
      return previewer->preview(changed(the_case, changes), Device::cpu()).source->scene()->mesh_of("bed");
    };
    const auto first = mesh_with({});
    QVERIFY(mesh_with({"time.end=9", "initial.level=1", "friction.manning=0.01"}) == first);
    site.write("land.geojson", geojson({{rectangle({50, -9}, {300, 200})}}));
    last_write_time(site / "land.geojson", last_write_time(site / "land.geojson") + std::chrono::seconds(1));
    FS_COMPARE_NEAR(bounds_of(mesh_with({})->nodes).max.x, 50, 1e-9);
    QCOMPARE_GT(mesh_with({"mesh.size=3"})->cells.size(), first->cells.size());
  }

  void a_run_takes_the_mesh_of_the_preview_while_that_lives() {
    const Site site;
    const Case the_case = changed(site.wave_case(), {"mesh.kind=generated", "mesh.size=9", "time.end=1"});
    auto previewer = solver_for(the_case).previewer();
    const std::weak_ptr previewed = previewer->preview(the_case, Device::cpu()).source->scene()->mesh_of("bed");
    const auto runs_on_it = [&](const std::string& change) {
      const ScratchFolder folder;
      Run run(solver_for(the_case), changed(the_case, {change}), {folder / "out", Device::cpu()});
      return run.wait(60).state == RunState::finished && run.scene()->mesh_of("bed") == previewed.lock();
    };
    QVERIFY(runs_on_it("friction.manning=0.01"));
    QVERIFY(!runs_on_it("mesh.growth=0.3"));
    previewer.reset();
    QVERIFY(previewed.expired());
  }

  void a_shared_terrain_follows_the_files_behind_the_named_one() {
    const Site site;
    const hydro::InputSettings input{
        .terrain =
            site.write("bed.vrt",
                       "<VRTDataset rasterXSize='41' rasterYSize='21'><GeoTransform>0,5,0,105,0,-5</GeoTransform>"
                       "<VRTRasterBand dataType='Float32' band='1'><SimpleSource><SourceFilename relativeToVRT='1'>"
                       "terrain.tif</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>")};
    const auto terrain = [&] {
      return hydro::shared_terrain(input, {.kind = hydro::MeshKind::generated, .size = 9}, [](const std::string&) {});
    };
    const auto first = terrain();
    InputTrail trail;
    const InputTrail::Scope scope(&trail);
    QVERIFY(terrain() == first);
    QVERIFY(trail.files() == (std::set{site / "bed.vrt", site / "terrain.tif"}));

    const auto modified = last_write_time(site / "terrain.tif");
    write_bed(site / "terrain.tif", {41, 21, {0, 0}, {5, 0}, {0, 5}}, [](Point) { return -7; });
    last_write_time(site / "terrain.tif", modified);
    const auto second = terrain();
    FS_COMPARE_NEAR(second->mesh->heights.front(), -7, 1e-9);
    site.write("bed.prj", "");
    QVERIFY(terrain() != second);
  }

  void a_file_that_changes_during_the_meshing_is_read_again() {
    const Site site;
    const auto terrain = [&](const hydro::StageHandler& stage) {
      return hydro::shared_terrain({.terrain = site / "terrain.tif"}, {.kind = hydro::MeshKind::generated, .size = 9},
                                   stage);
    };
    const auto stale = terrain([&](const std::string& stage) {
      if (stage == "Trimming the edge")
        write_bed(site / "terrain.tif", {41, 21, {0, 0}, {5, 0}, {0, 5}}, [](Point) { return -7; });
    });
    FS_COMPARE_NEAR(terrain([](const std::string&) {})->mesh->heights.front(), -7, 1e-9);
  }

  void a_run_stops_if_its_terrain_is_swapped_during_the_meshing() {
    const Site site;
    write_bed(site / "other.tif", {41, 21, {0, 0}, {5, 0}, {0, 5}}, [](Point) { return -7; });
    const Case the_case = changed(site.wave_case(), {"mesh.kind=generated", "mesh.size=9", "time.end=1"});
    const auto swap = [&](const std::string& stage) {
      if (stage != "Trimming the edge") return;
      remove(site / "terrain.tif");
      create_symlink(site / "other.tif", site / "terrain.tif");
    };
    Log log;
    FS_VERIFY_CONTAINS(
        error_of([&] { const Job job(solver_for(the_case), the_case, {site / "out", Device::cpu()}, log, swap); }),
        "terrain.tif changed while it was being read");
  }

  void a_stopped_run_ends_the_meshing() {
    const Site site;
    const Case the_case = meshing_case(site, "mesh.size = 0.1\ninitial.level = 0");
    Run run(solver_for(the_case), the_case, {site / "out", Device::cpu()});
    std::filesystem::path folder;
    while ((folder = folder_of_meshing()).empty()) QVERIFY(!run.wait(0.01).ended());
    run.stop();
    QVERIFY(run.wait(20).state == RunState::stopped);
    QVERIFY(children_of().empty() && !exists(folder) && !exists(site / "out"));
  }

  void a_run_on_a_generated_mesh_resumes_to_the_same_bits() {
    const Site site;
    const Case whole = changed(site.wave_case(), {"mesh.kind=generated", "mesh.size=9", "mesh.shore_size=3"});
    run_to_end(whole, site / "whole", Device::cpu());
    run_to_end(changed(whole, {"time.end=20"}), site / "parts", Device::cpu());
    QVERIFY(run_to_end(changed(whole, {"mesh.size=8"}), site / "parts", Device::cpu(), Existing::resume).bad_input);
    QVERIFY(run_to_end(whole, site / "parts", Device::cpu(), Existing::resume).state == RunState::finished);
    QCOMPARE(read_file(site / "parts/gauges.csv"), read_file(site / "whole/gauges.csv"));
  }

  void an_exported_mesh_is_read_back_with_its_open_boundary() {
    const Site site;
    write_bed(site / "bay.tif", {60, 40, {8, 54}, {0.001, 0}, {0, 0.001}, crs_as_wkt("EPSG:4326")},
              [](Point p) { return length(p - Point{8.03, 54.02}) < 0.005 ? 5 : 100 * (p.x - 8.1); });
    const Preview preview = preview_of(meshing_case(site, R"(input.terrain = 'bay.tif'
mesh.size = 120
mesh.contour = 0
boundaries = [{ name = 'North Sea', where = 'west' }])"));
    QCOMPARE(preview.problems.at(0).key, "initial.level");
    const Export product = preview.product.value_or(Export{});
    const Mesh& made = *preview.source->scene()->mesh_of("bed");
    for (const auto& [name, mark] : {std::pair{"fort.14", "open-1"},
                                     {"hgrid.gr3", "open-1"},
                                     {"bay.2dm", "North Sea"},
                                     {"bay.msh", "North Sea"}}) {
      product.write(site / name);
      const Mesh read = *hydro::load_terrain({.terrain = site / name}).mesh;
      QVERIFY(read.cells == made.cells && read.heights == made.heights);
      FS_COMPARE_NEAR(length(read.nodes.back() - made.nodes.back()), 0, 1e-3);
      FS_COMPARE_NEAR(length_of(read, mark), 0.04 * 111'305, 1);  // a degree of latitude at 54°
    }
    const Mesh adcirc = mesh_format_of("fort.14")->read(site / "fort.14");
    QCOMPARE(adcirc.boundaries.size(), 3U);
    const auto& island = adcirc.boundaries.back().edges;
    QCOMPARE(island.front()[0], island.back()[1]);
    FS_VERIFY_CONTAINS(error_of([&] { product.write(site / "bay.slf"); }), "must end in one of .14, .gr3, .2dm, .msh");

    const ProgramEnd check = run_program(find_program("gmsh").value_or(""), {"bay.msh", "-check"}, site.path(), [] {});
    QVERIFY2(check.succeeded && !check.output.contains("Warning"), check.output.c_str());
    FS_VERIFY_CONTAINS(check.output, fmt::format("{} nodes", made.nodes.size()));
  }

  void a_mesh_with_a_faulty_boundary_is_not_exported() {
    const Site site;
    QVERIFY(
        !preview_of(changed(site.wave_case(), {"boundaries.tide.where=marked", "boundaries.tide.mark=sea"})).product);
  }

  void a_program_gets_its_arguments_as_they_are() {
    const ScratchFolder folder;
    QVERIFY(!find_program("no-such-program"));
    QCOMPARE(run_program(find_program("echo").value_or(""), {"$HOME; *", "a b"}, folder.path(), [] {}).output,
             "$HOME; * a b\n");
    const ProgramEnd failure = run_program(find_program("false").value_or(""), {}, folder.path(), [] {});
    QVERIFY(!failure.succeeded && failure.how == "exit code 1");
  }
};

FS_SUITE(MeshPreviewTest);

}  // namespace
}  // namespace fieldscope::test

#include "mesh_preview_test.moc"

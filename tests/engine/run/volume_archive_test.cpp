#include <cmath>

#include "engine/io/files.h"
#include "engine/run/frame_archive.h"
#include "tests/support/lattices.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// Stores a frame in a file, and reads it again.
struct RoundTrip {
  RoundTrip(const Scene& original, const HostFields& values) {
    const Executor exec(test_device());
    Archive written;
    store_scene(written, original);
    store_frame(written, exec, original, upload_frame(exec, values), std::array{Cadence::instant});
    const ScratchFolder folder;
    written.write(folder / "view.fsa");
    bytes = file_size(folder / "view.fsa");
    const Archive read = Archive::read(folder / "view.fsa");
    scene = load_scene(read);
    load_fields(read, scene, fields);
  }

  Scene scene;
  HostFields fields;
  std::size_t bytes = 0;
};

class VolumeArchiveTest : public QObject {
  Q_OBJECT

 private slots:
  void particles_return_with_their_displacements_and_their_filter() {
    const ParticleLayer body{2,
                             0.25,
                             {Field{"x"}, Field{"y"}, Field{"z"}},
                             {{"u"}, {"v"}, {"w"}},
                             {{"damage", "Damage"}},
                             {"Cracks only", "damage", 0.3}};
    const ParticleLayer tool{1, 0.5, {Field{"a"}, Field{"b"}, Field{"c"}}};
    const Scene scene{.layers = {{"Body", body}, {"Tool", tool}}};
    HostFields fields;
    for (const Field& field : scene.fields())
      fields[field.key].assign(scene.size_of(field.key), 1.0F / static_cast<float>(fields.size() + 3));
    QCOMPARE(fields.size(), 10);

    const RoundTrip stored(scene, fields);
    QVERIFY(stored.fields == fields && stored.scene.fields() == scene.fields());
    const auto& loaded = std::get<ParticleLayer>(stored.scene.layers[0].content);
    QVERIFY(loaded.count == 2 && loaded.diameter == 0.25 && loaded.displacements == body.displacements);
    QVERIFY(loaded.filter.label == "Cracks only" && loaded.filter.field == "damage" && loaded.filter.threshold == 0.3);
    QVERIFY(stored.scene.layers[1].fields().empty() && stored.scene.layers[1].displacements().empty());
  }

  void plots_keep_their_logarithmic_axes() {
    Archive archive;
    store_plots(archive, {{.logarithmic_x = true}, {.logarithmic_y = true}});
    const std::vector plots = load_plots(archive);
    QVERIFY(plots[0].logarithmic_x && !plots[0].logarithmic_y && !plots[1].logarithmic_x && plots[1].logarithmic_y);
  }

  void layers_return_as_they_were_and_a_shared_field_is_stored_once() {
    const Lattice lattice{{{30, 20, 10}}, {1, 2, 3}, {0.5, 0.25, 2}};
    const VectorLayer arrows{lattice, {Field{"u"}, Field{"v"}, Field{"w"}}, {{"speed", "Speed", "m/s"}}};
    const MarkerLayer dots{{{1, 2, 3}, {4, 5, 6}}, {}, {{0, 1, 0}, {1, 0, 0}}};
    const Scene scene{
        .layers = {{"Slice", VolumeLayer{lattice, {arrows.fields[0], {"u"}, {"missing"}}, VolumeLook::slice}},
                   {"Arrows", arrows},
                   {"Dots", dots}},
        .depth = {{2, 22}}};
    HostFields fields;
    for (const char* key : {"u", "v", "w", "speed"})
      fields[key] = on_nodes(lattice, [&](Point3 at) { return *key / at.x + at.z; });

    const RoundTrip back(scene, fields);
    QVERIFY(back.fields == fields && back.scene.depth == scene.depth && back.scene.fields() == scene.fields());
    QCOMPARE_LT(back.bytes, 4.5 * sizeof(float) * lattice.extent.size());
    QVERIFY(*back.scene.layers[0].lattice() == lattice && *back.scene.layers[1].lattice() == lattice);
    QCOMPARE(std::get<VolumeLayer>(back.scene.layers[0].content).look, VolumeLook::slice);
    QVERIFY(std::get<VectorLayer>(back.scene.layers[1].content).components == arrows.components);
    QVERIFY(std::get<MarkerLayer>(back.scene.layers[2].content).offsets == dots.offsets);
  }

  void a_large_sparse_volume_takes_little_room() {
    const Lattice lattice{{{201, 101, 53}}};
    std::vector<float> values(lattice.extent.size());
    for (std::size_t i = 0; i < values.size(); i += 20) values[i] = 1e-9F * (static_cast<float>(i % 977) - 300);
    values.back() = NAN;

    const RoundTrip back({{{"Particles", VolumeLayer{lattice, {{"light"}}}}}}, {{"light", values}});
    QCOMPARE_LT(back.bytes, sizeof(float) * values.size() / 15);
    const std::vector<float>& read = back.fields.at("light");
    QVERIFY(std::isnan(read.back()));
    QVERIFY(std::equal(values.begin(), values.end() - 1, read.begin(),
                       [](float a, float b) { return std::abs(a - b) <= std::abs(a) / 2000; }));
  }
};

FS_SUITE(VolumeArchiveTest);

}  // namespace
}  // namespace fieldscope::test

#include "volume_archive_test.moc"

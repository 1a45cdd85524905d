#include "tests/support/samples.h"

#include <QProcess>
#include <cmath>

#include <fmt/format.h>

#include "engine/run/sampler.h"
#include "engine/run/saved_frames.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

namespace fs = std::filesystem;

const std::map<QString, std::vector<std::string>> longer_runs{
    {"hydro", {"time.end=1e5", "output.interval=1e4", "output.gauge_interval=200"}},
    {"hydro-3d", {"time.end=3e4", "output.interval=3e3", "output.gauge_interval=200"}},
    {"unwrap", {}},
    {"piv", {"synthetic.pairs=24", "output.frames=6"}},
    {"plasma", {"time.end=4e-7", "average.from=1e-7", "output.frames=6", "output.every=100"}},
    {"fracture", {"analysis.end=1e-3", "output.frames=8", "output.rows=40"}},
    {"fracture-fatigue", {"analysis.cycles=1e9", "output.frames=8"}}};

/// Each day is paired with the next two.
void write_stack(const fs::path& folder) {
  constexpr int side = 24;
  constexpr int days = 14;
  create_directories(folder);
  for (int first = 1; first <= days; ++first) {
    for (int span = 1; span <= 2 && first + span <= days; ++span) {
      std::vector<float> phases(std::size_t{side} * side);
      for (int pixel = 0; float& phase : phases)
        phase = std::remainder(0.01F * static_cast<float>(span * ++pixel), 2 * std::numbers::pi_v<float>);
      write_file(folder / fmt::format("202403{:02}_202403{:02}.phase", first, first + span),
                 {reinterpret_cast<const char*>(phases.data()), phases.size() * sizeof(float)});
    }
  }
}

}  // namespace

Samples::Samples(const std::string& subfolder) : root_(path() / subfolder) {
  fs::copy(source_folder() / "tests/stored/1", root_, fs::copy_options::recursive);
}

Case Samples::load(const QString& name) const { return load_case(folder(name) / "case.toml"); }

Case Samples::lengthened(const QString& name) const {
  Case the_case = changed(load(name), longer_runs.at(name));
  if (name == "unwrap") {
    write_stack(folder(name) / "stack");
    the_case.set("input.interferogram", "stack/*.phase");
  }
  return the_case;
}

fs::path Samples::stored_results(const QString& name) const {
  if (QProcess::execute("tar", {"-xzf", (folder(name) / "results.tar.gz").c_str(), "-C", folder(name).c_str()}) != 0)
    throw std::runtime_error("the stored results cannot be unpacked");
  return folder(name) / "results";
}

void add_sample_rows() {
  QTest::addColumn<QString>("sample");
  for (const auto& [name, changes] : longer_runs) QTest::newRow(qPrintable(name)) << name;
}

void look_through(const fs::path& results) {
  const std::shared_ptr<FrameSource> source = open_result(results, test_device());
  const Scene& scene = *source->scene();
  const std::shared_ptr<const Frame> frame = source->latest_frame();
  Sampler sampler(test_device());
  for (const Layer& layer : scene.layers) {
    for (const Field& field : layer.fields()) {
      if (frame->find(field.key) && !scene.is_rendered())
        sampler.sample(scene, *frame, {field.key, {scene.bounds, 16, 16}});
    }
  }
  const SavedFrames saved(results, test_device());
  for (std::size_t index = count_saved_frames(results); index > 0; --index) saved.read(index - 1);
}

std::map<std::string, std::string> inventory_of(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = file_fingerprint(entry);
  }
  return files;
}

int trials(int usual) { return usual * std::max(1, qEnvironmentVariableIntValue("FIELDSCOPE_FUZZ")); }

}  // namespace fieldscope::test

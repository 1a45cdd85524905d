#include "engine/hydro/solver_type.h"

#include "engine/hydro/builtin/benchmarks.h"
#include "engine/hydro/builtin/examples.h"
#include "engine/hydro/results/scene.h"
#include "engine/hydro/setup/footprint.h"
#include "engine/hydro/simulation.h"
#include "engine/io/mesh_file.h"
#include "engine/io/raster.h"

namespace fieldscope::hydro {
namespace {

class SetupPreviewer final : public Previewer {
 public:
  Preview preview(const Case& the_case, Device device) override {
    Preview preview{.problems = the_case.problems()};
    try {
      const Case sound = the_case.sound_part();
      const InputSettings input = read_input_settings(sound);
      if (input.terrain.empty()) return preview;
      const Terrain& terrain = terrain_for(input);
      Setup setup = set_up(readable_settings(sound, preview.problems), terrain);
      // With faulty records left out, further problems would be misleading, or name the wrong record.
      if (preview.problems.empty()) preview.problems = std::move(setup.problems);
      preview.notes = std::move(setup.notes);
      preview.device_bytes = device_bytes(setup.model);
      preview.source = still_source(device, scene_of(setup, false), preview_fields_of(setup.model), "Initial state");
    } catch (const InputError& error) {
      preview.problems.push_back({error.key(), error.what()});
    }
    return preview;
  }

 private:
  /// If a series or a polygon file cannot be read, the terrain is shown alone.
  static Settings readable_settings(const Case& sound, std::vector<Problem>& problems) {
    try {
      return read_settings(sound);
    } catch (const InputError& error) {
      if (problems.empty()) problems.push_back({error.key(), error.what()});
      return {};
    }
  }

  const Terrain& terrain_for(const InputSettings& input) {
    std::error_code ignored;
    const auto modified = last_write_time(input.terrain, ignored);
    if (input != input_ || modified != modified_) {
      terrain_ = load_terrain(input);
      input_ = input;
      modified_ = modified;
    }
    return terrain_;
  }

  InputSettings input_;
  std::filesystem::file_time_type modified_;
  Terrain terrain_;
};

class HydroType final : public SolverType {
 public:
  std::string title() const override { return "Shallow water"; }
  const Schema& schema() const override { return hydro::schema(); }
  std::vector<Example> examples() const override { return hydro::examples(); }
  std::vector<Benchmark> benchmarks() const override { return hydro::benchmarks(); }
  std::vector<std::string> data_extensions() const override { return terrain_extensions(); }

  bool is_catch_all() const override { return true; }
  std::optional<Case> case_for(const std::filesystem::path& data_file) const override {
    if (mesh_format_of(data_file) == nullptr && !is_raster(data_file)) return {};
    Case the_case(schema(), std::filesystem::path(data_file).replace_extension(".toml"));
    the_case.set("input.terrain", data_file.string());
    return the_case;
  }

  std::unique_ptr<Previewer> previewer() const override { return std::make_unique<SetupPreviewer>(); }
  std::unique_ptr<Solver> start(const Case& the_case, const RunContext& context) const override {
    return start_simulation(the_case, context);
  }
};

}  // namespace

const SolverType& solver_type() {
  static const HydroType type;
  return type;
}

}  // namespace fieldscope::hydro

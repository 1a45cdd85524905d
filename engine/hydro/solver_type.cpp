#include "engine/hydro/solver_type.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/hydro/builtin/benchmarks.h"
#include "engine/hydro/builtin/examples.h"
#include "engine/hydro/meshing/inspection.h"
#include "engine/hydro/meshing/mesh_export.h"
#include "engine/hydro/results/scene.h"
#include "engine/hydro/setup/footprint.h"
#include "engine/hydro/setup/terrain_sharing.h"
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
      const MeshSettings meshing = read_mesh_settings(sound);
      terrain_ = shared_terrain(input, meshing, on_stage);
      Setup setup = set_up(readable_settings(sound, preview.problems), *terrain_);
      // With faulty records left out, further problems would be misleading, or name the wrong record.
      if (preview.problems.empty()) preview.problems = std::move(setup.problems);
      preview.notes = std::move(setup.notes);
      preview.device_bytes = device_bytes(setup);
      Scene scene = scene_of(setup, false);
      HostFields fields = preview_fields_of(setup.model);
      add_inspection(setup.model, meshing.kind == MeshKind::generated, scene, fields, preview.notes);
      preview.source = still_source(device, std::move(scene), fields, "Initial state");
      // A mesh needs no water. Any other fault may have kept a boundary from being laid.
      if (std::ranges::all_of(preview.problems, [](const Problem& problem) { return problem.key == "initial.level"; }))
        preview.product = mesh_export(setup);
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

  std::shared_ptr<const Terrain> terrain_;  ///< held for the next preview, and for a run
};

/// Soundings on a grid are a raster too.
bool holds_scattered_soundings(const std::filesystem::path& file) {
  if (lower_case(file.extension().string()) != ".xyz") return false;
  try {
    return !RasterFile(file).placed;
  } catch (const InputError&) {
    return true;
  }
}

class HydroType final : public SolverType {
 public:
  std::string title() const override { return "Shallow water"; }
  const Schema& schema() const override { return hydro::schema(); }
  std::vector<Example> examples() const override { return hydro::examples(); }
  std::vector<Benchmark> benchmarks() const override { return hydro::benchmarks(); }
  std::vector<std::string> data_extensions() const override { return terrain_extensions(); }

  bool is_catch_all() const override { return true; }
  std::optional<Case> case_for(const std::filesystem::path& data_file) const override {
    const bool scattered = holds_scattered_soundings(data_file);
    if (!scattered && mesh_format_of(data_file) == nullptr && !is_raster(data_file)) return {};
    Case the_case(schema(), std::filesystem::path(data_file).replace_extension(".toml"));
    the_case.set("input.terrain", data_file.string());
    if (scattered) the_case.set("mesh.kind", "generated");
    return the_case;
  }

  std::unique_ptr<Previewer> previewer() const override { return std::make_unique<SetupPreviewer>(); }
  bool shares_preparation(const Case& first, const Case& second) const override {
    const auto same = [&](const char* key) { return first.given(key) == second.given(key); };
    return same("input") && same("mesh");
  }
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

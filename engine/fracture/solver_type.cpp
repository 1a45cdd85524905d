#include "engine/fracture/solver_type.h"

#include "engine/base/text.h"
#include "engine/fracture/builtin/benchmarks.h"
#include "engine/fracture/builtin/examples.h"
#include "engine/fracture/results/scene.h"
#include "engine/fracture/setup/footprint.h"
#include "engine/fracture/simulation.h"

namespace fieldscope::fracture {
namespace {

/// The body with any material, for when the rest of the case has a fault.
Settings geometry_of(const Settings& settings) {
  return {.body = settings.body, .materials = {{.young_modulus = 1, .density = 1}}};
}

class SetupPreviewer final : public Previewer {
 public:
  Preview preview(const Case& the_case, Device device) override {
    Preview preview{.problems = the_case.problems()};
    preview.attempt([&] {
      const Case sound = the_case.sound_part();
      const Settings settings = read_settings(sound);
      const Particles& particles = particles_for(sound, settings);
      const auto show = [&](const Settings& shown) {
        const Setup setup(shown, particles);
        const Stage stage(shown, setup);
        preview.notes = &shown == &settings ? setup.notes() : particles.notes;
        preview.device_bytes = device_bytes(census_of(particles, shown.body.horizon), shown);
        preview.source = still_source(device, stage.scene(false), stage.preview_fields(), "Set-up");
      };
      preview.attempt([&] { show(settings); });
      if (!preview.source) show(geometry_of(settings));
    });
    return preview;
  }

 private:
  const Particles& particles_for(const Case& sound, const Settings& settings) {
    Value::List source{sound.given("body"), sound.given("solids"), sound.given("holes")};
    sound.for_each([&](const std::string& /*path*/, const Parameter& parameter, const Value& value) {
      for (const std::filesystem::path& file : sound.files(parameter, value))
        source.emplace_back(file.string() + std::to_string(last_write_time(file).time_since_epoch().count()));
    });
    if (source != source_) {
      particles_ = make_particles(settings);
      source_ = std::move(source);
    }
    return particles_;
  }

  Value::List source_;
  Particles particles_;
};

class FractureType final : public SolverType {
 public:
  std::string title() const override { return "Fracture"; }
  const Schema& schema() const override { return fracture::schema(); }
  std::vector<Example> examples() const override { return fracture::examples(); }
  std::vector<Benchmark> benchmarks() const override { return fracture::benchmarks(); }

  std::vector<std::string> data_extensions() const override {
    std::vector extensions = solid_mesh_extensions();
    extensions.insert(extensions.end(), {"stl", "prr"});
    return extensions;
  }

  std::optional<Case> case_for(const std::filesystem::path& data_file) const override {
    const std::string extension = lower_case(data_file.extension().string());
    Case the_case(schema(), std::filesystem::path(data_file).replace_extension(".toml"));
    if (extension == ".stl") {
      the_case.set(the_case.append("solids") + ".shape", "stl");
      the_case.set("solids[0].file", data_file.string());
    } else if (extension == ".prr") {  // a rail's cross-section, with forces for each metre of it
      the_case.set("body.space", "plane_strain");
      the_case.set("body.thickness", 1);
      the_case.set(the_case.append("solids") + ".shape", "extrusion");
      the_case.set("solids[0].outline", data_file.string());
    } else if (is_solid_mesh(data_file)) {
      the_case.set("body.mesh", data_file.string());
    } else {
      return {};
    }
    the_case.append("materials");
    return the_case;
  }

  std::unique_ptr<Previewer> previewer() const override { return std::make_unique<SetupPreviewer>(); }
  std::unique_ptr<Solver> start(const Case& the_case, const RunContext& context) const override {
    return start_simulation(the_case, context);
  }
};

}  // namespace

const SolverType& solver_type() {
  static const FractureType type;
  return type;
}

}  // namespace fieldscope::fracture

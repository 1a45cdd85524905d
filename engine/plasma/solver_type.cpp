#include "engine/plasma/solver_type.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/plasma/builtin/benchmarks.h"
#include "engine/plasma/builtin/examples.h"
#include "engine/plasma/gases/lxcat.h"
#include "engine/plasma/results/scene.h"
#include "engine/plasma/setup/schedule.h"
#include "engine/plasma/simulation.h"

namespace fieldscope::plasma {
namespace {

class SetupPreviewer final : public Previewer {
 public:
  Preview preview(const Case& the_case, Device device) override {
    Preview preview{.problems = the_case.problems()};
    preview.attempt([&] {
      const Settings settings = read_settings(the_case.sound_part());
      preview.attempt([&] {
        const Setup setup(settings);
        preview.source = preview_of(setup, device);
        preview.notes = setup.notes;
        preview.device_bytes = setup.device_bytes();
        [[maybe_unused]] const Schedule checked(setup);
      });
      if (!preview.source) preview.source = preview_of(Setup::bare(settings), device);
    });
    return preview;
  }
};

/// A discharge between two plates, in the first gas of a file.
Case discharge_in(const std::filesystem::path& file) {
  const std::vector sections = read_lxcat(file);
  const CrossSection& first = sections.front();
  double mass = 0;
  bool attaches = false;
  for (const CrossSection& section : sections) {
    if (section.target != first.target) continue;
    mass = std::max(mass, std::round(1000 * section.target_mass / atomic_mass) / 1000);
    attaches = attaches || section.reaction == Reaction::attachment;
  }
  Case the_case(schema(), std::filesystem::path(file).replace_extension(".toml"));
  for (const char* assignment :
       {"domain.size=0.025,0.01", "domain.cells=256,1", "particles.density=2e15", "time.end=2e-5"})
    the_case.assign(assignment);
  const auto add = [&](const char* list, const Value::Table& values) {
    const std::string record = the_case.append(list);
    for (const auto& [key, value] : values) the_case.set(member_path(record, key), value);
  };
  const auto add_ion = [&](const char* name, int charge, double density) {
    add("species", {{"name", name},
                    {"type", "ion"},
                    {"mass", mass > 0 ? mass : Value{}},
                    {"charge", charge},
                    {"density", density},
                    {"temperature", 0.026},
                    {"subcycle", 10}});
  };
  add("species", {{"name", "electrons"}, {"density", 1e15}, {"temperature", 2}});
  add_ion("ions", 1, 1e15);
  if (attaches) add_ion("negative_ions", -1, 0);
  add("gases", {{"name", first.target}, {"files", file.string()}, {"pressure", 10}});
  add("edges.x_min.waves", {{"amplitude", 150}, {"frequency", 13.56e6}});
  return the_case;
}

class PlasmaType final : public SolverType {
 public:
  std::string title() const override { return "Plasma"; }
  const Schema& schema() const override { return plasma::schema(); }
  std::vector<Example> examples() const override { return plasma::examples(); }
  std::vector<Benchmark> benchmarks() const override { return plasma::benchmarks(); }
  std::vector<std::string> data_extensions() const override { return {"txt", "zip"}; }

  std::optional<Case> case_for(const std::filesystem::path& data_file) const override {
    return looks_like_lxcat(data_file) ? std::optional(discharge_in(data_file)) : std::nullopt;
  }

  std::unique_ptr<Previewer> previewer() const override { return std::make_unique<SetupPreviewer>(); }
  std::unique_ptr<Solver> start(const Case& the_case, const RunContext& context) const override {
    return start_simulation(the_case, context);
  }
};

}  // namespace

const SolverType& solver_type() {
  static const PlasmaType type;
  return type;
}

}  // namespace fieldscope::plasma

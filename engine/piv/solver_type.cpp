#include "engine/piv/solver_type.h"

#include "engine/base/text.h"
#include "engine/piv/builtin/benchmarks.h"
#include "engine/piv/builtin/examples.h"
#include "engine/piv/pipeline.h"
#include "engine/piv/preview.h"
#include "engine/piv/settings.h"

namespace fieldscope::piv {
namespace {

class PivType final : public SolverType {
 public:
  std::string title() const override { return "Tomographic PIV"; }
  const Schema& schema() const override { return piv::schema(); }
  std::vector<Example> examples() const override { return piv::examples(); }
  std::vector<Benchmark> benchmarks() const override { return piv::benchmarks(); }
  std::vector<std::string> data_extensions() const override { return {"im7"}; }

  /// A file of DaVis usually has two exposures of each camera.
  std::optional<Case> case_for(const std::filesystem::path& data_file) const override {
    if (lower_case(data_file.extension().string()) != ".im7") return {};
    Case the_case(schema(), std::filesystem::path(data_file).replace_extension(".toml"));
    for (int camera = std::clamp(describe_image_file(data_file).pages / 2, 1, most_cameras); camera > 0; --camera)
      the_case.set(the_case.append("cameras") + ".images", data_file.string());
    return the_case;
  }

  std::unique_ptr<Previewer> previewer() const override { return make_previewer(); }
  std::unique_ptr<Solver> start(const Case& the_case, const RunContext& context) const override {
    return start_pipeline(the_case, context);
  }
};

}  // namespace

const SolverType& solver_type() {
  static const PivType type;
  return type;
}

}  // namespace fieldscope::piv

#include "engine/piv/solver_type.h"

#include "engine/piv/builtin/benchmarks.h"
#include "engine/piv/builtin/examples.h"
#include "engine/piv/input/recognition.h"
#include "engine/piv/input/setup.h"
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

  std::optional<Case> case_for(const std::filesystem::path& data_file) const override {
    return recording_at(data_file);
  }

  std::unique_ptr<Previewer> previewer() const override { return make_previewer(); }
  std::size_t count_items(const Case& the_case) const override {
    return open_recording(read_settings(the_case))->pairs;
  }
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

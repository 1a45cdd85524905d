#include <array>
#include <semaphore>

#include "engine/io/archive.h"
#include "engine/io/files.h"
#include "engine/run/run.h"
#include "engine/run/run_settings.h"
#include "engine/run/stored_result.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// A solver with stages instead of time: it doubles a number, then adds one. Each stage waits for the gate.
class TwoStages final : public Solver {
 public:
  TwoStages(const RunContext& context, std::counting_semaphore<>& gate) : context_(context), gate_(gate) {}

  Scene scene() const override {
    return {
        {{"Number", MeshLayer{std::make_shared<const Mesh>(grid_mesh({{0, 0}, {1, 1}}, 1, 1, false)), {{"number"}}}}}};
  }
  std::vector<Plot> plots() const override { return {}; }
  HostFields constant_fields() const override { return {}; }

  Progress advance(double /*seconds*/) override {
    const std::string stage = std::array{"Doubling", "Adding"}.at(stages_done_);
    context_.begin_stage(stage);
    gate_.acquire();
    number_ = stages_done_++ == 0 ? 2 * number_ : number_ + 1;
    return {.stage = stage, .position = "after " + stage, .fraction = stages_done_ / 2.0, .done = stages_done_ == 2};
  }

  void capture(Frame& frame) override { frame.fields.at("number")->upload(std::array{static_cast<float>(number_)}); }
  void save(Archive& checkpoint) const override { checkpoint.put("state", std::vector{stages_done_, number_}); }
  void restore(const Archive& checkpoint) override {
    const std::vector state = checkpoint.get<int>("state", 2);
    stages_done_ = state[0];
    number_ = state[1];
  }
  Value write_results(const Scene& /*scene*/, const Frame& /*frame*/) override { return number_; }

 private:
  const RunContext& context_;
  std::counting_semaphore<>& gate_;
  int stages_done_ = 0;
  int number_ = 20;
};

class TwoStagesType final : public SolverType {
 public:
  std::string title() const override { return "Two stages"; }
  const Schema& schema() const override { return schema_; }
  std::vector<Example> examples() const override { return {}; }
  std::vector<Benchmark> benchmarks() const override { return {}; }
  std::vector<std::string> data_extensions() const override { return {}; }
  std::optional<Case> case_for(const std::filesystem::path& /*data_file*/) const override { return {}; }
  std::unique_ptr<Previewer> previewer() const override { return {}; }
  std::unique_ptr<Solver> start(const Case& /*the_case*/, const RunContext& context) const override {
    return std::make_unique<TwoStages>(context, gate);
  }

  mutable std::counting_semaphore<> gate{0};

 private:
  Schema schema_ = solver_schema("stages", [](Binder&) {});
};

class PipelineTest : public QObject {
  Q_OBJECT

 private slots:
  void a_pipeline_stops_between_stages_and_resumes_with_the_next() {
    const ScratchFolder folder;
    const TwoStagesType type;
    const Case the_case(type.schema(), folder / "case.toml");
    const auto stored_number = [&] {
      return open_result(folder / "out", Device::cpu())->latest_frame()->fields.at("number")->download().front();
    };

    Run first(type, the_case, {folder / "out", Device::cpu()});
    const bool began = QTest::qWaitFor([&] { return first.status().progress.stage == "Doubling"; });
    first.stop();
    type.gate.release();
    QVERIFY(began && first.wait().state == RunState::stopped);
    QCOMPARE(stored_number(), 40.0F);

    type.gate.release(2);
    QVERIFY(Run(type, the_case, {folder / "out", Device::cpu(), Existing::resume}).wait().state == RunState::finished);
    QVERIFY(type.gate.try_acquire());  // the first stage was not done again
    QCOMPARE(stored_number(), 41.0F);
    QVERIFY(read_summary(folder / "out")["results"] == 41);
  }
};

FS_SUITE(PipelineTest);

}  // namespace
}  // namespace fieldscope::test

#include "pipeline_test.moc"

#include <array>
#include <fstream>
#include <semaphore>

#include "engine/io/archive.h"
#include "engine/io/files.h"
#include "engine/io/raster.h"
#include "engine/run/run.h"
#include "engine/run/run_settings.h"
#include "engine/run/stored_result.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

const Grid one_pixel{1, 1, {10, 50}, {0.5, 0.1}, {0.1, -0.5}};

/// A solver with stages instead of time: it doubles a number, then adds one. Each stage waits for the gate.
class TwoStages final : public Solver {
 public:
  TwoStages(const RunContext& context, std::counting_semaphore<>& gate) : context_(context), gate_(gate) {}

  Scene scene() const override {
    return {.layers = {{"Number", RasterLayer{one_pixel, {{"number"}, {.key = "answer", .palette = Palette::labels}}},
                        true}},
            .y_scale = -2};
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

  void capture(Frame& frame) override {
    const auto number = std::make_shared<Buffer<float>>(context_.exec, std::array{static_cast<float>(number_)});
    frame.fields["number"] = number;
    if (stages_done_ < 2) return;
    frame.fields[frame.featured = "answer"] = number;
    frame.stored_in["answer"] = "answer.tif";
  }
  void save(Archive& checkpoint) const override { checkpoint.put("state", std::vector{stages_done_, number_}); }
  void restore(const Archive& checkpoint) override {
    const std::vector state = checkpoint.get<int>("state", 2);
    stages_done_ = state[0];
    number_ = state[1];
  }
  Value write_results(const Scene& /*scene*/, const Frame& /*frame*/) override {
    const Raster raster{.grid = one_pixel, .values = {static_cast<float>(number_)}};
    write_geotiff(context_.results.claim("answer.tif"), raster);
    return number_;
  }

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
  Schema schema_ = solver_schema("stages", [](Binder& bind) {
    std::vector<std::filesystem::path> inputs;
    bind.add("inputs", inputs, {});
  });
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

  void a_stored_raster_comes_back_from_the_result_files() {
    const ScratchFolder folder;
    const TwoStagesType type;
    type.gate.release(2);
    Run(type, Case(type.schema(), folder / "case.toml"), {folder / "out", test_device()}).wait();
    const auto stored = open_result(folder / "out", test_device());
    const Layer& layer = stored->scene()->layers.front();
    QVERIFY(layer.hidden && std::get<RasterLayer>(layer.content).grid == one_pixel && stored->scene()->y_scale == -2);
    QVERIFY(stored->scene()->field("answer").palette == Palette::labels);
    QCOMPARE(stored->latest_frame()->featured, "answer");
    QCOMPARE(stored->latest_frame()->fields.at("answer")->download().front(), 41.0F);

    remove(folder / "out/answer.tif");
    const auto frame = open_result(folder / "out", test_device())->latest_frame();
    QVERIFY(frame->find("number") && !frame->find("answer"));
  }

  void a_resume_checks_every_file_of_a_pattern() {
    const ScratchFolder folder;
    const TwoStagesType type;
    type.gate.release(2);
    write_file(folder / "a.dat", "small");
    write_file(folder / "b.dat", "large");
    resize_file(folder / "b.dat", std::uintmax_t{1} << 30);
    Case the_case(type.schema(), folder / "case.toml");
    the_case.set("inputs", "*.dat");
    const auto failure = [&] {
      return Run(type, the_case, {folder / "out", Device::cpu(), Existing::resume}).wait().failure;
    };
    QCOMPARE(failure().message, "");

    std::fstream(folder / "b.dat").seekp(-1, std::ios::end).put('!');
    QCOMPARE(failure().key, "inputs");
    the_case.set("inputs", Value::List{"a.dat", "*/*.tif"});
    FS_VERIFY_CONTAINS(failure().message, "answer.tif lies in the result folder");
  }
};

FS_SUITE(PipelineTest);

}  // namespace
}  // namespace fieldscope::test

#include "pipeline_test.moc"

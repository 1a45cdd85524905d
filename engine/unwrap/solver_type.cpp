#include "engine/unwrap/solver_type.h"

#include "engine/unwrap/builtin/benchmarks.h"
#include "engine/unwrap/builtin/examples.h"
#include "engine/unwrap/input/drawings.h"
#include "engine/unwrap/input/reading.h"
#include "engine/unwrap/input/recognition.h"
#include "engine/unwrap/input/setup.h"
#include "engine/unwrap/pipeline.h"
#include "engine/unwrap/results/scene.h"

namespace fieldscope::unwrap {
namespace {

namespace fs = std::filesystem;

std::vector<fs::file_time_type> modification_times(const InputSettings& input) {
  std::vector<fs::file_time_type> times;
  std::error_code ignored;
  for (const auto& files : {input.interferograms,
                            input.coherences,
                            input.masks,
                            {input.reference_slc, input.secondary_slc, input.raw.par}}) {
    for (const fs::path& file : files) times.push_back(last_write_time(file, ignored));
  }
  return times;
}

/// Shows the first pair.
class InputPreviewer final : public Previewer {
 public:
  Preview preview(const Case& the_case, Device device) override {
    Preview preview{.problems = the_case.problems()};
    preview.attempt([&] {
      Settings settings = read_settings(the_case.sound_part());
      load(settings.input, device);
      Log log;
      note_input(stack_, settings, log);
      for (const LogEntry& entry : reading_notes_) log.add(entry);
      preview.notes = log.entries();
      preview.device_bytes = device_bytes(stack_.grid);

      Interferogram input = first_pair_;
      apply_drawings(settings, stack_.grid, input);
      preview.attempt([&] {
        place_on_grid(settings, stack_.grid);
        require_data(stack_, settings, input);
      });
      Frame frame{.caption = stack_.pairs.front().signal.raster.file.filename().string()};
      show_signal(upload_signal(Executor(device), input, settings.method.least_coherence), frame);
      preview.source = still_source(device, scene_of(stack_, settings, false), std::move(frame));
    });
    return preview;
  }

 private:
  void load(const InputSettings& input, Device device) {
    const auto modified = modification_times(input);
    if (input == input_ && modified == modified_) return;
    modified_.clear();
    stack_ = survey_for(device, input);
    check_pairs(stack_, stack_.pairs, input, [] {});
    Log log;
    first_pair_ = read_pair(stack_, stack_.pairs.front(), input, log);
    reading_notes_ = log.entries();
    input_ = input;
    modified_ = modified;
  }

  InputSettings input_;
  std::vector<fs::file_time_type> modified_;
  Stack stack_;
  Interferogram first_pair_;
  std::vector<LogEntry> reading_notes_;
};

class UnwrapType final : public SolverType {
 public:
  std::string title() const override { return "Phase unwrapping"; }
  const Schema& schema() const override { return unwrap::schema(); }
  std::vector<Example> examples() const override { return unwrap::examples(); }
  std::vector<Benchmark> benchmarks() const override { return unwrap::benchmarks(); }
  std::vector<std::string> data_extensions() const override { return interferogram_extensions(); }

  std::optional<Case> case_for(const fs::path& data_file) const override {
    const bool folder = is_directory(data_file);
    const std::vector<fs::path> files = folder ? interferograms_in(data_file) : std::vector{data_file};
    if (folder ? files.empty() : !looks_like_interferogram(data_file)) return {};
    Value::List interferograms;
    Value::List coherences;
    for (const fs::path& file : files) {
      interferograms.emplace_back(file.string());
      if (const std::optional<fs::path> coherence = coherence_beside(file))
        coherences.emplace_back(coherence->string());
    }
    const auto one_or_all = [](const Value::List& names) { return names.size() == 1 ? names.front() : Value(names); };
    Case the_case(schema(), folder ? data_file / (data_file.filename() += ".toml")
                                   : fs::path(data_file).replace_extension(".toml"));
    the_case.set("input.interferogram", one_or_all(interferograms));
    if (const std::optional<int> width = missing_width(files.front())) the_case.set("input.raw.width", *width);
    if (coherences.size() == files.size()) the_case.set("input.coherence", one_or_all(coherences));
    return the_case;
  }

  std::unique_ptr<Previewer> previewer() const override { return std::make_unique<InputPreviewer>(); }
  std::size_t count_items(const Case& the_case) const override {
    return open_pairs(read_settings(the_case).input).size();
  }
  std::unique_ptr<Solver> start(const Case& the_case, const RunContext& context) const override {
    return start_pipeline(the_case, context);
  }
};

}  // namespace

const SolverType& solver_type() {
  static const UnwrapType type;
  return type;
}

}  // namespace fieldscope::unwrap

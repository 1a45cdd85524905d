#include "engine/unwrap/pipeline.h"

#include <array>
#include <future>
#include <thread>

#include <fmt/format.h>

#include "engine/base/stopwatch.h"
#include "engine/io/archive.h"
#include "engine/io/files.h"
#include "engine/run/frame_archive.h"
#include "engine/unwrap/input/drawings.h"
#include "engine/unwrap/input/reading.h"
#include "engine/unwrap/input/setup.h"
#include "engine/unwrap/results/figures.h"
#include "engine/unwrap/results/mintpy.h"
#include "engine/unwrap/results/scene.h"
#include "engine/unwrap/results/stack_check.h"

namespace fieldscope::unwrap {
namespace {

constexpr std::chrono::milliseconds slow_motion_step{90};

class Pipeline final : public Solver {
 public:
  Pipeline(const Case& the_case, const RunContext& context)
      : context_(context),
        settings_(read_settings(the_case)),
        stack_(survey_for(context.exec.device(), settings_.input)),
        part_(context.own_items(stack_.pairs.size())),
        pairs_(part_.of(stack_.pairs)),
        has_triplets_(!context.part && !triplets_of(stack_).empty()),
        writer_(std::make_unique<PairWriter>(stack_, settings_.displacement, context)) {
    check_pairs(stack_, pairs_, settings_.input, [&] { context.begin_stage("Checking the input"); });
    place_on_grid(settings_, stack_.grid);
    note_input(stack_, settings_, context.log);
    context.begin_stage("Reading the interferogram");
    Log log;
    first_input_ = read(0, log);
    first_notes_ = log.entries();
    for (const LogEntry& entry : first_notes_) context.log.add(entry);
    require_data(stack_, settings_, *first_input_);
  }

  Scene scene() const override { return scene_of(stack_, settings_, true); }
  HostFields constant_fields() const override { return {}; }

  std::vector<Plot> plots() const override {
    std::vector<Plot> all;
    if (stack_.pairs.size() > 1) all.push_back(plot_of(figures_, part_.first));
    if (has_triplets_) all.push_back(check_ ? check_->plot() : closure_plot({}, {}));
    return all;
  }

  Progress advance(double seconds) override {
    const bool slowly = settings_.slow_motion && patience_ > 0 && figures_.empty() && unwrapper_ &&
                        unwrapper_->stage() != Stage::filtering;
    const Stopwatch slice;
    if (slowly) {
      --patience_;
      std::this_thread::sleep_for(slow_motion_step);
    }
    frame_due_ = false;
    do {
      step();
      context_.exec.synchronize();
    } while (!done_ && !frame_due_ && slice.seconds() < seconds && !(settings_.slow_motion && figures_.empty()));
    return progress();
  }

  void capture(Frame& frame) override {
    patience_ = 4;
    if (!unwrapper_) return;
    if (products_) {
      show_products(unwrapper_->signal(), *products_, frame);
    } else {
      show_progress(*unwrapper_, frame);
    }
  }

  void save(Archive& checkpoint) const override {
    writer_->finish();
    store_plots(checkpoint, plots());
    checkpoint.put("figures", figures_);
    checkpoint.put("corrections", check_ ? check_->corrections() : earlier_corrections_);
  }

  void restore(const Archive& checkpoint) override {
    const auto is_there = [&](const std::string& name) { return exists(context_.results.path() / name); };
    for (const Figures& figures : checkpoint.get<Figures>("figures")) {
      if (!can_skip_next() || !std::ranges::all_of(files_of_next(figures), is_there)) break;
      skip_next(figures);
    }
    earlier_corrections_ = checkpoint.get<Correction>("corrections");
    std::erase_if(earlier_corrections_,
                  [&](const Correction& correction) { return correction.pair >= figures_.size(); });
  }

  std::set<std::filesystem::path> spared_files() const override {
    std::set spared(std::from_range, files_of(stack_.pairs));
    for (const std::filesystem::path& file : files_of(pairs_)) spared.erase(file);
    return spared;
  }

  std::vector<std::string> take_part(const Archive& checkpoint) override {
    const std::vector taken = checkpoint.get<Figures>("figures");
    if (figures_.size() + taken.size() > pairs_.size())
      throw InputError("the parts hold more pairs than the stack has");
    std::vector<std::string> names;
    for (const Figures& figures : taken) {
      if (!can_skip_next()) break;
      names.append_range(files_of_next(figures));
      skip_next(figures);
    }
    return names;
  }

  Value write_results(const Scene& /*scene*/, const Frame& /*frame*/) override {
    if (stack_.pairs.size() > 1) write_file(context_.results.claim("pairs.csv"), pairs_csv(pairs_, figures_));
    if (done_ && !context_.part) write_mintpy_files(stack_, settings_.displacement, writer_->files(), context_.results);
    Value summary = summary_of(figures_);
    summary.edit("columns") = stack_.grid.columns;
    summary.edit("rows") = stack_.grid.rows;
    if (!closure_figures_.is_null()) summary.edit("closure") = closure_figures_;
    return summary;
  }

 private:
  /// The last pair is always unwrapped again, for it is what the window shows.
  bool can_skip_next() const { return figures_.size() + 1 < pairs_.size(); }

  std::vector<std::string> files_of_next(const Figures& figures) const {
    return writer_->files().names_of(pairs_[figures_.size()], figures.displacement_files > 0);
  }

  void skip_next(const Figures& figures) {
    add(figures);
    ++resumed_pairs_;
    first_input_.reset();
  }

  void add(const Figures& figures) {
    const std::string name = pairs_[figures_.size()].signal.name();
    figures_.push_back(figures);
    if (figures.valid_pixels == 0) {
      context_.log.warn(fmt::format("Every pixel of {} is masked or has no data.", name));
    } else if (const double share = figures.share(figures.labelled_pixels); share < 0.05) {
      context_.log.warn(fmt::format(
          "Only {:.1f}% of {} lies in a component. It is incoherent, or is not an interferogram.", 100 * share, name));
    }
  }

  Interferogram read(std::size_t pair, Log& log) const {
    Interferogram input = read_pair(stack_, pairs_[pair], settings_.input, log);
    apply_drawings(settings_, stack_.grid, input);
    return input;
  }

  /// What was noted about the first pair is not repeated.
  std::future<Interferogram> read_in_background(std::size_t pair) const {
    return std::async(std::launch::async, [this, pair] {
      Log log;
      Interferogram input = read(pair, log);
      for (const LogEntry& entry : log.entries()) {
        if (std::ranges::count(first_notes_, entry.text, &LogEntry::text) == 0)
          context_.log.add({entry.severity, fmt::format("{}: {}", pairs_[pair].name, entry.text)});
      }
      return input;
    });
  }

  void step() {
    if (unwrapper_ && !products_) {
      unwrapper_->step();
      if (unwrapper_->stage() == Stage::done) end_pair();
    } else if (figures_.size() < pairs_.size()) {
      begin_pair(figures_.size());
    } else if (products_) {
      check_stack(*products_);
    }
  }

  void begin_pair(std::size_t pair) {
    if (!first_input_ && !next_input_.valid()) next_input_ = read_in_background(pair);
    const Interferogram input = first_input_ ? std::move(*first_input_) : next_input_.get();
    first_input_.reset();
    if (pair + 1 < pairs_.size()) next_input_ = read_in_background(pair + 1);
    products_.reset();
    unwrapper_.reset();
    unwrapper_ =
        std::make_unique<Unwrapper>(context_.exec, input, settings_.method, settings_.slow_motion && pair == 0);
  }

  void end_pair() {
    products_ = writer_->write(pairs_[figures_.size()], *unwrapper_);
    Figures figures = figures_of(*unwrapper_);
    figures.displacement_files = products_->fields.contains(products::displacement.key) ? 1 : 0;
    add(figures);
    if (stack_.pairs.size() == 1) context_.log.note(describe(figures));
    frame_due_ = stack_.pairs.size() > 1 &&
                 !context_.results.has_frames_up_to(static_cast<double>(part_.first + figures_.size()));
    done_ = figures_.size() == pairs_.size() && !has_triplets_;
  }

  void check_stack(Frame& last_pair) {
    if (!check_) {
      writer_->finish();
      check_ = std::make_unique<StackCheck>(stack_, settings_.correct_closure, *writer_, earlier_corrections_);
    }
    check_->step(last_pair);
    done_ = check_->done();
    if (done_) closure_figures_ = check_->write(context_, last_pair);
  }

  Progress progress() const {
    static constexpr std::array stages{"Filtering",     "Growing regions",      "Merging regions",
                                       "Bridging gaps", "Repairing weak areas", "Writing"};
    const std::size_t count = stack_.pairs.size();
    const std::size_t shown = figures_.size() - (products_ ? 1 : 0);
    const double pairs_done = static_cast<double>(shown) + unwrapper_->fraction();
    const double share_of_check = has_triplets_ ? 0.2 : 0;
    const Pair& pair = pairs_[shown];
    const std::size_t number = part_.first + shown + 1;
    const std::string name = pair.dates ? pair.name : pair.signal.raster.file.filename().string();
    return {.stage = check_ ? "Checking closure" : stages.at(static_cast<int>(unwrapper_->stage())),
            .position = count == 1 ? name : fmt::format("{}, pair {} of {}", name, number, count),
            .time = static_cast<double>(number),
            .fraction = done_ ? 1
                              : (1 - share_of_check) * pairs_done / static_cast<double>(pairs_.size()) +
                                    (check_ ? share_of_check * check_->fraction() : 0),
            .work = (pairs_done - static_cast<double>(resumed_pairs_)) * static_cast<double>(stack_.grid.size()),
            .work_unit = "pixels",
            .save_frame = frame_due_,
            .done = done_};
  }

  const RunContext& context_;
  Settings settings_;
  Stack stack_;
  Part part_;
  std::span<const Pair> pairs_;  ///< of that part
  bool has_triplets_;
  std::unique_ptr<PairWriter> writer_;
  std::vector<LogEntry> first_notes_;
  std::optional<Interferogram> first_input_;
  std::future<Interferogram> next_input_;
  std::unique_ptr<Unwrapper> unwrapper_;
  std::optional<Frame> products_;  ///< of the pair in `unwrapper_`, once it is done
  std::vector<Figures> figures_;   ///< of each pair that is done
  std::size_t resumed_pairs_ = 0;
  std::vector<Correction> earlier_corrections_;
  std::unique_ptr<StackCheck> check_;
  Value closure_figures_;
  int patience_ = 2;  ///< slow steps left unless a viewer takes a frame. A GPU could finish before it first asks.
  bool frame_due_ = false;
  bool done_ = false;
};

}  // namespace

std::unique_ptr<Solver> start_pipeline(const Case& the_case, const RunContext& context) {
  return std::make_unique<Pipeline>(the_case, context);
}

}  // namespace fieldscope::unwrap

#include "engine/run/job.h"

#include <utility>

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/run/frame_archive.h"
#include "engine/run/version.h"

namespace fieldscope {
namespace {

/// Short enough for a viewer to get a new frame whenever it draws.
constexpr double slice_seconds = 0.01;

Case validated(Case the_case) {
  the_case.require_valid();
  return the_case;
}

Value stored_part(const std::optional<Part>& part) { return part ? Value::List{part->first, part->count} : Value(); }

}  // namespace

Job::Job(const SolverType& type, const Case& the_case, const RunOptions& options, Log& log,
         std::function<void(const std::string&)> begin_stage)
    : memory_hold_(options.device),
      case_(validated(the_case)),
      settings_(read_run_settings(case_)),
      results_(options.folder, options.existing, case_),
      context_{Executor(options.device), results_, log, std::move(begin_stage), options.part},
      solver_(start(type)),
      spared_(solver_->spared_files()),
      identity_(identity_of(
          case_, [this] { context_.begin_stage("Checking the input"); }, spared_)),
      unnamed_(trail_.files(), case_, spared_, [this] { context_.begin_stage("Checking the input"); }),
      scene_(std::make_shared<const Scene>(solver_->scene())),
      slots_(std::make_shared<FrameSlots>(context_.exec, solver_->constant_fields())),
      writer_exec_(options.device) {
  for (const std::filesystem::path& file : trail_.changed_files()) {
    if (!spared_.contains(file))
      throw InputError(file.string() + " changed while it was being read; run the case again");
  }
  context_.begin_stage("Preparing the result folder");
  results_.require_outside(unnamed_.files());
  open_folder(options);
  setup_seconds_ = age_.seconds();
}

std::unique_ptr<Solver> Job::start(const SolverType& type) {
  const InputTrail::Scope scope(&trail_);
  return type.start(case_, context_);
}

void Job::open_folder(const RunOptions& options) {
  const bool resume = options.existing == Existing::resume;
  const std::filesystem::path case_file = results_.path() / result_files::resolved_case;
  const Case resolved = case_.resolved().moved_to(case_file);
  const bool restoring = resume && exists(results_.path() / result_files::checkpoint);
  if (restoring) {
    const Archive stored = Archive::read(results_.path() / result_files::checkpoint);
    if (stored.attributes["part"] != stored_part(context_.part))
      throw InputError(results_.path().string() + " holds one part of a series; go on with its batch instead");
    require_same_identity(stored.attributes["identity"], identity_, case_);
    unnamed_.require_same(stored.attributes);
    solver_->restore(stored);
    results_.rewind_to(stored.attributes["folder"]);
    context_.log.note("Resuming from the checkpoint at " + stored.attributes["position"].text());
  } else {
    const Value status = read_summary(results_.path())["status"];
    if (resume && (status == "finished" || status == "stopped") && read_file(case_file) != case_text(resolved)) {
      throw InputError(results_.path().string() +
                       " holds the results of another case, and no checkpoint; use --overwrite to replace them");
    }
    results_.start_afresh();
  }
  write_summary("running", {});
  write_file(results_.claim(result_files::resolved_case), case_text(resolved));
  if (restoring) return;
  for (const std::filesystem::path& part : options.finished_parts) gather(part);
}

void Job::gather(const std::filesystem::path& part) {
  context_.begin_stage("Gathering the parts");
  const Archive stored = Archive::read(part / result_files::checkpoint);
  require_same_identity(stored.attributes["identity"], identity_, case_);
  if (const std::string changed = changed_unnamed_file(stored.attributes, part); !changed.empty())
    throw InputError(fmt::format("{} has changed since the job in {} ran", changed, part.string()));
  const std::vector<std::string> names = solver_->take_part(stored);
  results_.claim_all(names);
  for (const std::string& name : names) share_file(result_files::inside(part, name), results_.claim(name));
  create_directories((results_.path() / result_files::scene).parent_path());
  for (std::size_t index = 0; const Value& time : stored.attributes["folder"]["frame_times"].list())
    share_file(part / result_files::frame(index++), results_.add_frame(time.number()));
}

std::shared_ptr<const Frame> Job::publish() {
  return slots_->publish([&](Frame& frame) {
    frame.time = progress_.time;
    frame.caption = progress_.position;
    solver_->capture(frame);
  });
}

const Progress& Job::advance() {
  const Stopwatch solving;
  progress_ = solver_->advance(slice_seconds);
  solver_seconds_ += solving.seconds();

  const bool first = !std::exchange(published_, true);
  const auto frame = first || progress_.save_frame || slots_->wanted() ? publish() : nullptr;
  if (first) {
    Archive archive;
    store_scene(archive, *scene_);
    save(results_.claim(result_files::scene), frame, std::move(archive), {Cadence::constant});
  }
  if (progress_.save_frame) save(results_.add_frame(progress_.time), frame, {}, {Cadence::instant});
  if (!progress_.done && since_checkpoint_.seconds() >= settings_.checkpoint_seconds) checkpoint();
  return progress_;
}

void Job::save(const std::filesystem::path& file, const std::shared_ptr<const Frame>& frame, Archive archive,
               std::vector<Cadence> cadences) {
  writer_.add([this, file, frame, archive = std::move(archive), cadences = std::move(cadences)]() mutable {
    store_frame(archive, writer_exec_, *scene_, *frame, cadences);
    archive.write(file);
  });
}

void Job::checkpoint() {
  Archive archive;
  solver_->save(archive);
  archive.attributes.edit("identity") = identity_;
  unnamed_.store(archive.attributes, results_.path());
  archive.attributes.edit("part") = stored_part(context_.part);
  archive.attributes.edit("folder") = results_.state();
  archive.attributes.edit("position") = progress_.position;
  writer_.add([file = results_.claim(result_files::checkpoint), archive = std::move(archive)] { archive.write(file); });
  since_checkpoint_.restart();
}

void Job::finish() {
  context_.begin_stage("Saving");
  const std::shared_ptr<const Frame> frame = publish();
  slots_->release_spares();
  writer_.finish();
  checkpoint();
  const auto save_view = [&] {
    Archive view;
    store_plots(view, solver_->plots());
    save(results_.claim(result_files::last_view), frame, std::move(view),
         {Cadence::instant, Cadence::cumulative, Cadence::latest});
  };
  // The view is written while the results are, unless it refers to their files.
  if (frame->stored_in.empty()) save_view();
  const Value figures = solver_->write_results(*scene_, *frame);
  if (!frame->stored_in.empty()) save_view();
  writer_.finish();
  write_summary(progress_.done ? "finished" : "stopped", {{"results", figures}});
}

void Job::fail(const std::string& message) noexcept {
  try {
    write_summary("failed", {{"error", message}});
  } catch (const std::exception& error) {
    context_.log.warn(error.what());
  }
}

void Job::write_summary(const std::string& status, const Value::Table& details) {
  Value::Table summary{{"version", version()},
                       {"solver", case_.schema().solver},
                       {"title", settings_.title},
                       {"status", status},
                       {"device", context_.exec.device().name()}};
  if (published_) {
    const double total = age_.seconds();
    summary.emplace_back("timings", Value::Table{{"setup_seconds", setup_seconds_},
                                                 {"solver_seconds", solver_seconds_},
                                                 {"total_seconds", total},
                                                 {"rate", progress_.work / solver_seconds_},
                                                 {"rate_unit", progress_.work_unit + "/s"}});
  }
  summary.insert(summary.end(), details.begin(), details.end());
  Value::List messages;
  for (const LogEntry& entry : context_.log.entries()) {
    if (entry.severity == Severity::warning) messages.emplace_back(entry.text);
  }
  summary.emplace_back("warnings", std::move(messages));
  results_.write_summary(summary);
}

}  // namespace fieldscope

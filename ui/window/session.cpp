#include "ui/window/session.h"

#include <utility>

#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "ui/common/strings.h"

namespace fieldscope::ui {

Session::Session(const Opened& opened)
    : device_(opened.device),
      document_(opened.content, opened.hasFile),
      preview_(document_, device_),
      result_(opened.result),
      source_(opened.result),
      resultFolder_(opened.result ? opened.origin : std::filesystem::path()),
      showsPreview_(!opened.result),
      ending_(opened.ending),
      failure_(opened.failure) {
  poll_.setInterval(40);
  connect(&poll_, &QTimer::timeout, this, &Session::poll);
  connect(&preview_, &LivePreview::updated, this, &Session::adoptPreview);
  connect(&preview_, &LivePreview::stageChanged, this, &Session::stateChanged);
  connect(&document_, &Document::failed, this, &Session::failed);
  connect(&document_, &Document::saved, this, &Session::stateChanged);
  connect(&document_, &Document::edited, this, [this] {
    if (!running()) {
      showsPreview_ = true;
      status_.reset();
    }
    emit stateChanged();
  });
}

Session::~Session() { stop(); }

void Session::setDevice(Device device) {
  device_ = device;
  preview_.setDevice(device);
  emit stateChanged();
}

void Session::start() {
  if (!running()) launch(fresh_result_folder(document_.content()), Existing::refuse);
}

void Session::resume() {
  if (resumable()) {
    launch(resultFolder_, Existing::resume);
  } else if (paused()) {
    pauseRequested_ = false;
    run_->resume();
    emit stateChanged();
  }
}

void Session::pause() {
  if (!running()) return;
  pauseRequested_ = true;
  run_->pause();
  emit stateChanged();
}

void Session::stop() {
  if (running()) run_->stop();
  if (!preview_.stage().empty()) preview_.stop();
}

void Session::launch(const std::filesystem::path& folder, Existing existing) {
  const Case& content = document_.content();
  try {
    content.require_valid();
  } catch (const InputError& error) {
    emit failed({error.what(), true});
    return;
  }
  run_ =
      releasedInBackground(std::make_shared<Run>(solver_for(content), content, RunOptions{folder, device_, existing}));
  resultFolder_ = folder;
  status_ = RunStatus{};
  entriesLogged_ = 0;
  pauseRequested_ = false;
  showsPreview_ = false;
  poll_.start();
  emit logged({Severity::note, "Results go to " + folder.string()});
  result_ = run_;
  show(result_);
  emit runStarted();
  emit stateChanged();
}

void Session::poll() {
  const RunStatus status = run_->status();
  for (const LogEntry& entry : run_->log().entries(entriesLogged_)) {
    ++entriesLogged_;
    emit logged(entry);
  }
  const bool sameState = status_ && status_->state == status.state;
  status_ = status;
  if (status.ended()) {
    conclude(status);
  } else if (!sameState) {
    emit stateChanged();
  }
}

void Session::conclude(const RunStatus& status) {
  poll_.stop();
  ending_ = endingOf(resultFolder_);
  failure_ = status.failure.message;
  if (!is_result_folder(resultFolder_)) resultFolder_.clear();
  if (!run_->scene()) {  // it ended before it had anything to show
    result_.reset();
    showsPreview_ = true;
    if (preview_.preview().source) show(preview_.preview().source);
  }
  emit stateChanged();
  if (status.state == RunState::failed) {
    if (status.bad_input) emit problemsFound({status.failure});

    emit failed({toQt(document_.content().explain(status.failure)), status.bad_input});
  }
}

void Session::adoptPreview() {
  emit problemsFound(preview_.preview().problems);
  // A result stays while a new record lacks its values, so that they can be drawn on it.
  const bool resultStays = holdsResult() && !document_.problems().empty();
  if (showsPreview_ && !resultStays && preview_.preview().source) show(preview_.preview().source);
  emit stateChanged();
}

void Session::showResult() {
  if (!hidesResult()) return;
  showsPreview_ = false;
  show(result_);
  emit stateChanged();
}

void Session::show(std::shared_ptr<FrameSource> source) {
  source_ = std::move(source);
  emit sourceChanged();
}

}  // namespace fieldscope::ui

#include "ui/setup/live_preview.h"

#include <atomic>
#include <mutex>
#include <utility>

#include "engine/solvers.h"
#include "ui/setup/document.h"

namespace fieldscope::ui {

/// What the GUI thread shares with a preview in the making.
struct LivePreview::Work {
  explicit Work(Case previewed) : content(std::move(previewed)) {}

  std::optional<Preview> perform(Previewer& previewer, Device device) {
    previewer.on_stage = [this](const std::string& name) {
      if (cancelled) throw Cancelled{};
      const std::scoped_lock lock(mutex);
      stage = name;
    };
    try {
      Preview preview = previewer.preview(content, device);
      if (preview.source) preview.source = releasedInBackground(preview.source);
      return preview;
    } catch (const Cancelled&) {
      return {};
    }
  }

  const Case content;
  std::atomic<bool> cancelled = false;
  std::mutex mutex;
  std::string stage;
};

LivePreview::LivePreview(const Document& document, Device device)
    : document_(document),
      device_(device),
      previewer_(releasedInBackground<Previewer>(solver_for(document.content()).previewer())) {
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, &LivePreview::start);
  connect(&document_, &Document::edited, this, &LivePreview::followEdit);
  connect(&stageDue_, &QTimer::timeout, this, &LivePreview::followStage);
  pause_.start(0);
}

LivePreview::~LivePreview() { stop(); }

const std::vector<Problem>& LivePreview::problems() const {
  return pending() ? document_.problems() : preview_.problems;
}

void LivePreview::stop() {
  if (!work_) return;
  work_->cancelled = true;
  outdated_ = false;
}

void LivePreview::followEdit() {
  stopped_ = false;
  pause_.start(300);
}

void LivePreview::setDevice(Device device) {
  device_ = device;
  pause_.start(0);
}

void LivePreview::start() {
  const Case& content = document_.content();
  if (work_ && !solver_for(content).shares_preparation(work_->content.sound_part(), content.sound_part())) stop();
  outdated_ = work_ != nullptr;
  if (outdated_) return;
  work_ = std::make_shared<Work>(content);
  stageDue_.start(200);
  inBackground(
      this, [work = work_, previewer = previewer_, device = device_] { return work->perform(*previewer, device); },
      [this](const std::optional<Preview>& preview) { finish(preview); },
      [this](const Failure& failure) { finish(Preview{.problems = {{"", failure.message.toStdString()}}}); });
}

void LivePreview::followStage() {
  std::string stage;
  if (work_) {
    const std::scoped_lock lock(work_->mutex);
    stage = work_->stage;
  }
  if (std::exchange(stage_, stage) != stage) emit stageChanged();
}

void LivePreview::finish(const std::optional<Preview>& preview) {
  work_.reset();
  stageDue_.stop();
  stage_.clear();
  if (outdated_) start();
  if (pending()) return;
  stopped_ = !preview;
  preview_ = preview.value_or(Preview{.problems = document_.problems()});
  emit updated();
}

}  // namespace fieldscope::ui

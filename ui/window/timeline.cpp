#include "ui/window/timeline.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <utility>

#include "ui/common/widgets.h"

namespace fieldscope::ui {

Timeline::Timeline()
    : playButton_(iconButton("play", "Play the saved frames (Ctrl+Space)")),
      slider_(steadySlider()),
      place_(plainLabel({}, "muted")),
      latest_(iconButton("latest", "Go to the newest frame (Ctrl+End)")) {
  playButton_->setObjectName("Play");
  playButton_->setShortcut(QKeySequence("Ctrl+Space"));
  slider_->setObjectName("timeline");
  slider_->setToolTip("The saved frames. The arrow keys go through them.");
  place_->setObjectName("frame");
  place_->setMinimumWidth(fontMetrics().horizontalAdvance("Frame 000 of 000"));
  latest_->setObjectName("Newest");
  latest_->setShortcut(QKeySequence("Ctrl+End"));
  QBoxLayout* layout = row(this, 4, 8);
  layout->addWidget(playButton_);
  layout->addWidget(slider_, 1);
  layout->addWidget(latest_);
  layout->addWidget(place_);

  play_.setInterval(100);
  look_.setInterval(500);
  play_.callOnTimeout(this, &Timeline::step);
  look_.callOnTimeout(this, &Timeline::recount);
  connect(playButton_, &QToolButton::clicked, this, [this] { setPlaying(!playing()); });
  connect(latest_, &QToolButton::clicked, this, [this] { slider_->triggerAction(QSlider::SliderToMaximum); });
  connect(slider_, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
  connect(slider_, &QSlider::valueChanged, this, [this] {
    showPlace();
    reading_.request();
  });
  hide();
}

void Timeline::follow(std::shared_ptr<FrameRelay> relay, const std::filesystem::path& folder) {
  setPlaying(false);
  reading_.abandon();
  relay_ = std::move(relay);
  history_ =
      relay_ && !folder.empty() ? releasedInBackground(std::make_shared<History>(folder, relay_->device())) : nullptr;
  shown_.reset();
  count_ = 0;
  placeSlider(slider_, 0, 0);
  recount();
}

void Timeline::setGrowing(bool growing) {
  growing ? look_.start() : look_.stop();
  recount();
}

void Timeline::recount() {
  // Until a resumed run has a scene, its folder may hold frames from after the checkpoint.
  const std::size_t count = history_ && relay_->scene() ? count_saved_frames(history_->folder(), count_) : 0;
  const int place = static_cast<int>(wanted().value_or(count));
  if (slider_->isSliderDown()) return;
  const bool grew = std::exchange(count_, count) != count;
  placeSlider(slider_, place, static_cast<int>(count));
  // A run keeps the room for it, or the view would jump.
  setVisible(count > 1 || (history_ && look_.isActive()));
  showPlace();
  if (grew || count == 0) emit changed();
}

std::optional<std::size_t> Timeline::wanted() const {
  const auto place = static_cast<std::size_t>(slider_->value());
  return place < count_ ? std::optional(place) : std::nullopt;
}

void Timeline::setPlaying(bool playing) {
  if (playing == this->playing()) return;
  playing ? play_.start() : play_.stop();
  playButton_->setIcon(iconNamed(playing ? "pause" : "play"));
  if (playing && !wanted()) slider_->setValue(0);
  emit changed();
}

void Timeline::step() {
  if (reading_.busy()) return;
  slider_->setValue(slider_->value() + 1);
  if (!wanted()) setPlaying(false);
}

void Timeline::catchUp() {
  const std::optional index = wanted();
  if (index == shown_) return;
  if (!index) {
    shown_.reset();
    relay_->hold(nullptr);
    return;
  }
  reading_.start([history = history_, source = relay_->source(),
                  at = *index] { return history->frame(at, source->latest_frame().get()); },
                 [this, index](const std::shared_ptr<Frame>& frame) {
                   shown_ = index;
                   relay_->hold(frame);
                 },
                 [this](const Failure& failure) {
                   setPlaying(false);
                   emit failed({"The timeline cannot go there: " + failure.message, failure.badInput});
                 });
}

void Timeline::showPlace() {
  const std::optional index = wanted();
  const char* newest = look_.isActive() ? "Live" : "Last view";
  place_->setText(index ? QString("Frame %1 of %2").arg(*index + 1).arg(count_) : newest);
  latest_->setEnabled(index.has_value());
  playButton_->setEnabled(count_ > 1);
}

}  // namespace fieldscope::ui

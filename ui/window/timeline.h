#pragma once

#include <QTimer>
#include <QWidget>
#include <memory>
#include <optional>

#include "engine/run/history.h"
#include "ui/common/single_job.h"
#include "ui/window/frame_relay.h"

class QLabel;
class QSlider;
class QToolButton;

namespace fieldscope::ui {

/// Scrubs and plays the frames that a run has saved. The slider's last place is the source's own newest frame.
class Timeline : public QWidget {
  Q_OBJECT

 public:
  Timeline();

  /// Goes to the newest frame. Without a folder there is nothing to scrub, and the timeline hides.
  void follow(std::shared_ptr<FrameRelay> relay, const std::filesystem::path& folder);
  /// While a run goes on, it looks out for new frames.
  void setGrowing(bool growing);

  /// Null without a folder.
  const std::shared_ptr<History>& history() const { return history_; }
  std::size_t count() const { return count_; }
  bool playing() const { return play_.isActive(); }

 signals:
  void changed();
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void recount();
  void setPlaying(bool playing);
  void step();
  /// Shows the frame at which the slider is.
  void catchUp();
  void showPlace();
  std::optional<std::size_t> wanted() const;

  QToolButton* playButton_;
  QSlider* slider_;
  QLabel* place_;
  QToolButton* latest_;
  std::shared_ptr<FrameRelay> relay_;
  std::shared_ptr<History> history_;
  std::size_t count_ = 0;
  std::optional<std::size_t> shown_;
  SingleJob reading_{[this] { catchUp(); }};
  QTimer play_;
  QTimer look_;
};

}  // namespace fieldscope::ui

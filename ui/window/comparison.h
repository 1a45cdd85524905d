#pragma once

#include <QWidget>
#include <filesystem>
#include <memory>

#include "engine/run/compared_run.h"
#include "ui/common/single_job.h"
#include "ui/viewport/viewport.h"
#include "ui/window/frame_relay.h"

class QComboBox;

namespace fieldscope::ui {

/// Shows another result, or the difference from it, as a leading viewport shows its own source: through the same
/// camera, with the same fields, and at the nearest saved time.
class Comparison : public QWidget {
  Q_OBJECT

 public:
  /// `other` is on the device of the leader's sources.
  Comparison(Viewport& leader, std::shared_ptr<ComparedRun> other);

  Viewport& viewport() { return *viewport_; }
  const ComparedRun& other() const { return *other_; }
  /// The choice of what to show, and the buttons that export and end it, for a tool bar.
  QWidget* controls() const { return controls_; }
  /// Whether the viewport's picture is the difference.
  bool showsDifference() const { return difference_ && viewport_->picture().scene == difference_->scene(); }
  /// Tells the leader's source, and its folder or another name for it.
  void follow(std::shared_ptr<FrameSource> source, std::filesystem::path name);

 signals:
  void closeRequested();
  void figureRequested(fieldscope::ui::Viewport& viewport);
  void datasetRequested(fieldscope::ui::Viewport& viewport);
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void addControls();
  bool subtracts() const;
  void restart();
  void copyCamera(Viewport& from, Viewport& to);
  void copyView();
  void catchUp();
  void showOther(const std::shared_ptr<const Frame>& frame);
  void showDifference(const ComparedRun::Difference& difference);
  void giveUp(const Failure& failure);

  Viewport& leader_;
  Viewport* viewport_;
  QWidget* controls_;
  QComboBox* mode_;
  std::shared_ptr<FrameSource> source_;
  std::filesystem::path name_;
  std::shared_ptr<ComparedRun> other_;
  std::shared_ptr<FrameRelay> otherFrames_;
  std::weak_ptr<const Frame> otherShown_;
  std::shared_ptr<FrameRelay> difference_;  ///< once its scene is known
  SingleJob matching_{[this] { catchUp(); }};
  bool copying_ = false;
  std::weak_ptr<const Scene> linkedScene_;
  QSizeF linkedSize_;
};

}  // namespace fieldscope::ui

#pragma once

#include <QTimer>
#include <filesystem>
#include <memory>
#include <optional>

#include "engine/run/run.h"
#include "ui/setup/document.h"
#include "ui/setup/live_preview.h"
#include "ui/window/opening.h"

namespace fieldscope::ui {

/// One open case, without its widgets: the document, its preview and its runs. No call blocks.
class Session : public QObject {
  Q_OBJECT

 public:
  explicit Session(const Opened& opened);
  /// Stops the run, which writes its files in the background.
  ~Session() override;

  Document& document() { return document_; }
  const LivePreview& preview() const { return preview_; }
  /// What to show: a run or a stored result, and the preview before that or after an edit that leaves
  /// the case complete. It may be null.
  const std::shared_ptr<FrameSource>& source() const { return source_; }
  bool showsPreview() const { return showsPreview_; }
  /// Whether the source is that of the result folder.
  bool holdsResult() const { return source_ && source_ == result_; }
  /// Whether an edit has put the set-up in the place of a result, and the way back to that.
  bool hidesResult() const { return showsPreview_ && result_; }
  void showResult();
  /// Whether the run in the result folder came to its end.
  bool finished() const { return ending_ == Ending::finished; }
  /// Why the run behind the result failed, or empty.
  const std::string& failure() const { return failure_; }
  /// That of the latest run, while that is what is shown.
  const std::optional<RunStatus>& status() const { return status_; }
  /// That of the latest run or of the stored result, or empty.
  const std::filesystem::path& resultFolder() const { return resultFolder_; }
  Device device() const { return device_; }
  void setDevice(Device device);

  /// From the start of a run until it has ended, also while it is paused.
  bool running() const { return status_ && !status_->ended(); }
  bool paused() const { return running() && pauseRequested_; }
  /// Whether the run in the result folder can go on from its checkpoint.
  bool resumable() const { return ending_ == Ending::resumable && !running(); }

  /// Runs the case from the beginning, into a fresh folder.
  void start();
  /// Goes on after a pause, or from the checkpoint.
  void resume();
  void pause();
  /// Ends the run, and any long work on the preview.
  void stop();

 signals:
  void sourceChanged();
  /// Anything but the progress of a run has changed.
  void stateChanged();
  void logged(const fieldscope::LogEntry& entry);
  /// Found by reading the data, for the preview or for a run.
  void problemsFound(const std::vector<fieldscope::Problem>& problems);
  void runStarted();
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void launch(const std::filesystem::path& folder, Existing existing);
  void poll();
  void conclude(const RunStatus& status);
  void adoptPreview();
  void show(std::shared_ptr<FrameSource> source);

  Device device_;
  Document document_;
  LivePreview preview_;
  std::shared_ptr<Run> run_;
  std::shared_ptr<FrameSource> result_;  ///< the latest run, or the stored result
  std::shared_ptr<FrameSource> source_;
  std::optional<RunStatus> status_;
  std::filesystem::path resultFolder_;
  QTimer poll_;
  std::size_t entriesLogged_ = 0;
  bool showsPreview_;
  Ending ending_;
  std::string failure_;
  bool pauseRequested_ = false;
};

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <filesystem>
#include <memory>
#include <optional>

#include "engine/run/history.h"
#include "ui/viewport/viewport.h"
#include "ui/window/frame_relay.h"

class QComboBox;

namespace fieldscope::ui {

/// Shows another result, or the difference from it, as a leading viewport shows its own source: through the same
/// camera, with the same fields, and at the nearest saved time.
class Comparison : public QWidget {
  Q_OBJECT

 public:
  /// `result` is that of `folder`, on the device of the leader's sources.
  Comparison(Viewport& leader, const std::filesystem::path& folder, const std::shared_ptr<FrameSource>& result);

  Viewport& viewport() { return *viewport_; }
  /// The choice of what to show and the button that ends it, for a tool bar.
  QWidget* controls() const { return controls_; }
  /// Tells the leader's source.
  void follow(std::shared_ptr<FrameSource> source);

 signals:
  void closeRequested();
  void exportRequested(fieldscope::ui::Viewport& viewport);
  void failed(const fieldscope::ui::Failure& failure);

 private:
  struct Step;

  bool subtracts() const;
  void restart();
  void copyCamera(Viewport& from, Viewport& to);
  void copyStyles();
  void catchUp();
  void show(const Step& step);

  Viewport& leader_;
  Viewport* viewport_;
  QWidget* controls_;
  QComboBox* mode_;
  std::shared_ptr<FrameSource> source_;
  std::shared_ptr<History> history_;
  std::shared_ptr<FrameRelay> other_;
  std::shared_ptr<FrameRelay> difference_;  ///< once its scene is known
  std::optional<std::size_t> index_;        ///< of the other's frame; none for its last view
  std::unique_ptr<QObject> working_;        ///< owns the step under way
  bool behind_ = false;
  bool copying_ = false;
  std::weak_ptr<const Scene> linkedScene_;
  QSizeF linkedSize_;
};

}  // namespace fieldscope::ui

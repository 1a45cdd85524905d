#pragma once

#include <QTimer>
#include <memory>

#include "engine/run/solver.h"

namespace fieldscope::ui {

class Document;

/// Previews a document in the background, once its edits have paused.
class LivePreview : public QObject {
  Q_OBJECT

 public:
  LivePreview(const Document& document, Device device);
  /// Cancels any long work.
  ~LivePreview() override;

  void setDevice(Device device);
  /// The last one made, which is of an earlier state of the document while `pending`.
  const Preview& preview() const { return preview_; }
  bool pending() const { return work_ || pause_.isActive(); }
  /// Those that are known of the document as it stands.
  const std::vector<Problem>& problems() const;
  /// That of long work in progress, such as "Meshing", or empty.
  const std::string& stage() const { return stage_; }
  /// Cancels such work, until the next edit.
  void stop();
  bool stopped() const { return stopped_; }

 signals:
  void updated();
  void stageChanged();

 private:
  struct Work;

  void followEdit();
  void start();
  void followStage();
  /// Nothing if it was cancelled.
  void finish(const std::optional<Preview>& preview);

  const Document& document_;
  Device device_;
  std::shared_ptr<Previewer> previewer_;
  Preview preview_;
  std::shared_ptr<Work> work_;  ///< in progress, or null
  std::string stage_;
  QTimer pause_;
  QTimer stageDue_;
  bool stopped_ = false;
  bool outdated_ = false;
};

}  // namespace fieldscope::ui

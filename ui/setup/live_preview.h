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

  void setDevice(Device device);
  /// The last one made, which is of an earlier state of the document while `pending`.
  const Preview& preview() const { return preview_; }
  bool pending() const { return busy_ || pause_.isActive(); }

 signals:
  void updated();

 private:
  void start();
  void finish(const Preview& preview);

  const Document& document_;
  Device device_;
  std::shared_ptr<Previewer> previewer_;
  Preview preview_;
  QTimer pause_;
  bool busy_ = false;
  bool outdated_ = false;
};

}  // namespace fieldscope::ui

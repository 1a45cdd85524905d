#pragma once

#include <QPointF>
#include <QTimer>
#include <memory>
#include <optional>

#include "ui/viewport/picture.h"

namespace fieldscope::ui {

/// Says in the status bar where the pointer is on a canvas, and what the shown fields are there.
class Probe : public QObject {
 public:
  Probe(const View& view, const Picture& picture, QWidget* canvas);

  /// Tells where the picture came from, whenever it has changed.
  void follow(const std::shared_ptr<FrameSource>& source, const std::shared_ptr<const Frame>& frame,
              std::shared_ptr<PictureSampler> sampler);

 protected:
  bool eventFilter(QObject* canvas, QEvent* event) override;

 private:
  void read();
  void tell(const QString& text);

  const View& view_;
  const Picture& picture_;
  QWidget* canvas_;
  std::weak_ptr<FrameSource> source_;
  std::weak_ptr<const Frame> frame_;  ///< holding it would take a slot from the solver
  std::shared_ptr<PictureSampler> sampler_;
  std::optional<QPointF> pointer_;
  QString told_;
  QTimer due_;
  bool reading_ = false;
};

}  // namespace fieldscope::ui

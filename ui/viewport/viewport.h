#pragma once

#include <QTimer>
#include <QWidget>
#include <chrono>
#include <memory>

#include "ui/common/background.h"
#include "ui/viewport/picture.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {

class Canvas;
class Overlay;
class Probe;
class Sketch;

/// Shows the newest frame of a source. It samples in the background and draws only when something has changed.
class Viewport : public QWidget {
  Q_OBJECT

 public:
  explicit Viewport(QWidget* parent = nullptr);
  ~Viewport() override;

  /// The old picture stays until the new source has a frame.
  void setSource(std::shared_ptr<FrameSource> source);
  const std::shared_ptr<FrameSource>& source() const { return source_; }
  /// What to say while there is no picture.
  void setPlaceholder(const QString& text);

  /// Lets the user draw the corners of `sketch`, which must outlive the viewport.
  void attach(Sketch& sketch);

  View& view() { return view_; }
  const Picture& picture() const { return picture_; }
  /// Whether the picture shows the source's newest frame as the view now asks.
  bool upToDate() const;

  /// The picture alone, at the screen's resolution.
  QImage grabPicture();
  /// The picture with its legend, caption and labels, as on the screen.
  QImage grabFigure();

 signals:
  void pictureChanged();
  /// A frame that had not been seen before has reached the screen.
  void frameShown();
  void failed(const fieldscope::ui::Failure& failure);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  using Clock = std::chrono::steady_clock;

  void poll();
  void sample(const std::shared_ptr<const Frame>& frame);
  /// Returns whether that worked.
  bool present(const Picture& picture);
  void fail(const Failure& failure);
  std::chrono::milliseconds restAfterFrame() const;

  View view_;
  Canvas* canvas_;
  Overlay* overlay_;
  Probe* probe_;
  std::shared_ptr<FrameSource> source_;
  std::shared_ptr<PictureSampler> sampler_;
  Transfer transfer_ = Transfer::hostCopy;
  Picture picture_;
  QTimer poll_;
  Clock::time_point sampledAt_;
  bool sampling_ = false;
  bool viewChanged_ = false;
  bool frameUnseen_ = false;
};

}  // namespace fieldscope::ui

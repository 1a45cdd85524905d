#pragma once

#include <mutex>

#include "ui/export/figure.h"
#include "ui/viewport/offscreen_canvas.h"

namespace fieldscope::ui {

class Viewport;

/// Samples and draws frames anew, at the size of a figure. Make it on the GUI thread, and call it on others, where
/// calls take turns. Keep it for a series of frames: it holds on to what they share.
class FigureRenderer {
 public:
  /// `device` holds the frames.
  explicit FigureRenderer(Device device) : sampler_(device) {}

  /// `view` is the `state` of a view of the frame's scene. The figure does not need the frame any more.
  Figure compose(ViewState view, const Frame& frame, const FigureOptions& options);
  QImage render(const ViewState& view, const Frame& frame, const FigureOptions& options) {
    return toImage(compose(view, frame, options), options);
  }

 private:
  std::mutex mutex_;
  PictureSampler sampler_;
  OffscreenCanvas canvas_;
  Picture previous_;
};

/// Of the view as it is now, and of whichever frame of its source is the newest when a figure is made.
FigureMaker figureOf(Viewport& viewport);

}  // namespace fieldscope::ui

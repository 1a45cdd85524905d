#pragma once

#include <QImage>
#include <memory>

#include "ui/viewport/picture.h"

class QOffscreenSurface;

namespace fieldscope::ui {

/// Draws pictures of meshes and rasters as the `Canvas` does, but at any size and in an OpenGL context of its own.
/// Make it on the GUI thread. After that any one thread at a time may use it.
class OffscreenCanvas {
 public:
  OffscreenCanvas();
  ~OffscreenCanvas();

  /// The picture's images must be in the host's memory. Throws a RunError if OpenGL cannot draw it.
  QImage draw(const Picture& picture, QSize size);

 private:
  struct Context;

  QOffscreenSurface* surface_;
  std::unique_ptr<Context> context_;  ///< made on first use
};

}  // namespace fieldscope::ui

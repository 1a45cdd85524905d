#pragma once

#include <memory>

#include <vtkNew.h>

#include "ui/viewport/interop.h"

class vtkOpenGLRenderWindow;
class vtkTextureObject;

namespace fieldscope::ui {

/// A texture that is filled from the memory of either device. The context must be current, for the destructor too.
class ImageTexture {
 public:
  enum class Format { texels, colours };

  ImageTexture(vtkOpenGLRenderWindow* window, Format format);
  ~ImageTexture();

  /// Copies the pixels, unless they are those of the last call. `owner` is what holds them.
  void load(const std::shared_ptr<const void>& owner, const Pixels& pixels);

  /// It holds the image in its lower left corner, and may be larger.
  vtkTextureObject* texture() const { return texture_; }

 private:
  void makeRoom(const Pixels& pixels);

  Format format_;
  vtkNew<vtkTextureObject> texture_;
  std::unique_ptr<SharedTexture> shared_;  ///< declared after `texture_`, to be unregistered before that is deleted
  std::weak_ptr<const void> loaded_;
};

}  // namespace fieldscope::ui

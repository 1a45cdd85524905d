#pragma once

#include <vtkNew.h>

#include "ui/viewport/image_texture.h"
#include "ui/viewport/picture.h"

namespace fieldscope::ui {

/// The image and the colour map of one layer, in OpenGL. The context must be current, for the destructor too.
class LayerTextures {
 public:
  explicit LayerTextures(vtkOpenGLRenderWindow* window);
  ~LayerTextures();

  /// Copies whatever has changed since the last call.
  void load(const PictureLayer& layer);

  vtkTextureObject* image() const { return image_.texture(); }
  vtkTextureObject* colours() const { return colours_; }

 private:
  ImageTexture image_;
  vtkNew<vtkTextureObject> colours_;
  const ColourMap* loadedColours_ = nullptr;
};

}  // namespace fieldscope::ui

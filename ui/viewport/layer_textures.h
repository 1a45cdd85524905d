#pragma once

#include <memory>

#include <vtkNew.h>

#include "ui/viewport/interop.h"
#include "ui/viewport/picture.h"

class vtkOpenGLRenderWindow;
class vtkTextureObject;

namespace fieldscope::ui {

/// The image and the colour map of one layer, in OpenGL. The context must be current, for the destructor too.
class LayerTextures {
 public:
  explicit LayerTextures(vtkOpenGLRenderWindow* window);
  ~LayerTextures();

  /// Copies whatever has changed since the last call.
  void load(const PictureLayer& layer);

  /// It holds the image in its lower left corner, and may be larger.
  vtkTextureObject* image() const { return image_; }
  vtkTextureObject* colours() const { return colours_; }

 private:
  void loadImage(const FieldImage& image);
  void makeRoom(const PixelGrid& grid);

  vtkNew<vtkTextureObject> image_;
  vtkNew<vtkTextureObject> colours_;
  std::unique_ptr<SharedTexture> shared_;  ///< declared after `image_`, to be unregistered before that is deleted
  std::weak_ptr<const FieldImage> loadedImage_;
  const ColourMap* loadedColours_ = nullptr;
};

}  // namespace fieldscope::ui

#include "ui/viewport/layer_textures.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <algorithm>

#include <vtkTextureObject.h>

#include "ui/viewport/colour_map.h"

namespace fieldscope::ui {

LayerTextures::LayerTextures(vtkOpenGLRenderWindow* window) {
  image_->SetContext(window);
  image_->SetInternalFormat(GL_RG32F);
  colours_->SetContext(window);
}

LayerTextures::~LayerTextures() = default;

void LayerTextures::load(const PictureLayer& layer) {
  if (loadedImage_.lock() != layer.image) {
    loadImage(*layer.image);
    loadedImage_ = layer.image;
  }
  if (loadedColours_ != layer.colourMap) {
    QImage strip = layer.colourMap->strip();
    colours_->Create2DFromRaw(strip.width(), 1, 4, VTK_UNSIGNED_CHAR, strip.bits());
    loadedColours_ = layer.colourMap;
  }
}

void LayerTextures::loadImage(const FieldImage& image) {
  makeRoom(image.grid);
  if (image.texels.executor().device().is_cuda()) {
    if (!shared_) shared_ = std::make_unique<SharedTexture>(image_->GetHandle(), image.texels.executor());
    shared_->fill(image);
    return;
  }
  shared_.reset();
  image_->Activate();
  QOpenGLContext::currentContext()->functions()->glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.grid.columns,
                                                                 image.grid.rows, GL_RG, GL_FLOAT, image.texels.data());
  image_->Deactivate();
}

// The texture only grows, and in large steps, because registering it with CUDA is slow.
void LayerTextures::makeRoom(const PixelGrid& grid) {
  const auto enough = [](unsigned int has, unsigned int needs) { return std::max(has, (needs + 255) / 256 * 256); };
  const unsigned int width = enough(image_->GetWidth(), grid.columns);
  const unsigned int height = enough(image_->GetHeight(), grid.rows);
  if (width == image_->GetWidth() && height == image_->GetHeight()) return;
  shared_.reset();
  image_->Allocate2D(width, height, 2, VTK_FLOAT);
}

}  // namespace fieldscope::ui

#include "ui/viewport/layer_textures.h"

#include <vtkTextureObject.h>

#include "ui/viewport/colour_map.h"

namespace fieldscope::ui {

LayerTextures::LayerTextures(vtkOpenGLRenderWindow* window) : image_(window, ImageTexture::Format::texels) {
  colours_->SetContext(window);
}

LayerTextures::~LayerTextures() = default;

void LayerTextures::load(const PictureLayer& layer) {
  image_.load(layer.image, {layer.image->texels, layer.image->grid.columns, layer.image->grid.rows});
  if (loadedColours_ != layer.colourMap) {
    QImage strip = layer.colourMap->strip();
    colours_->Create2DFromRaw(strip.width(), 1, 4, VTK_UNSIGNED_CHAR, strip.bits());
    loadedColours_ = layer.colourMap;
  }
}

}  // namespace fieldscope::ui

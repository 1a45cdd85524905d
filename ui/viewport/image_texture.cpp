#include "ui/viewport/image_texture.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <algorithm>

#include <vtkTextureObject.h>

namespace fieldscope::ui {
namespace {

struct Layout {
  GLenum internal;
  GLenum channels;
  GLenum type;
  int channelCount;
  int vtkType;
  int filter;
};

Layout layoutOf(ImageTexture::Format format) {
  if (format == ImageTexture::Format::texels)
    return {GL_RG32F, GL_RG, GL_FLOAT, 2, VTK_FLOAT, vtkTextureObject::Nearest};
  return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, VTK_UNSIGNED_CHAR, vtkTextureObject::Linear};
}

}  // namespace

ImageTexture::ImageTexture(vtkOpenGLRenderWindow* window, Format format) : format_(format) {
  texture_->SetContext(window);
  texture_->SetInternalFormat(layoutOf(format).internal);
  texture_->SetMagnificationFilter(layoutOf(format).filter);
}

ImageTexture::~ImageTexture() = default;

void ImageTexture::load(const std::shared_ptr<const void>& owner, const Pixels& pixels) {
  if (loaded_.lock() == owner) return;
  makeRoom(pixels);
  if (pixels.exec.device().is_cuda()) {
    if (!shared_) shared_ = std::make_unique<SharedTexture>(texture_->GetHandle(), pixels.exec);
    shared_->fill(pixels);
  } else {
    shared_.reset();
    const Layout layout = layoutOf(format_);
    texture_->Activate();
    QOpenGLContext::currentContext()->functions()->glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, pixels.columns, pixels.rows,
                                                                   layout.channels, layout.type, pixels.data);
    texture_->Deactivate();
  }
  loaded_ = owner;
}

// The texture only grows, and in large steps, because registering it with CUDA is slow.
void ImageTexture::makeRoom(const Pixels& pixels) {
  const auto enough = [](unsigned int has, unsigned int needs) { return std::max(has, (needs + 255) / 256 * 256); };
  const unsigned int width = enough(texture_->GetWidth(), pixels.columns);
  const unsigned int height = enough(texture_->GetHeight(), pixels.rows);
  if (width == texture_->GetWidth() && height == texture_->GetHeight()) return;
  shared_.reset();
  texture_->Allocate2D(width, height, layoutOf(format_).channelCount, layoutOf(format_).vtkType);
}

}  // namespace fieldscope::ui

#include "ui/viewport/offscreen_canvas.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QScopeGuard>
#include <QThread>
#include <algorithm>

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include "engine/base/errors.h"
#include "ui/viewport/picture_prop.h"

namespace fieldscope::ui {

struct OffscreenCanvas::Context {
  /// Makes it current on this thread. Afterwards it belongs to none, so that another may take it.
  auto borrow(QOffscreenSurface* surface) {
    gl.moveToThread(QThread::currentThread());
    window->SetIsCurrent(gl.makeCurrent(surface));
    return qScopeGuard([this] {
      gl.doneCurrent();
      gl.moveToThread(nullptr);
    });
  }

  void start() {
    window->SetOpenGLSymbolLoader(
        [](void* context, const char* name) { return static_cast<QOpenGLContext*>(context)->getProcAddress(name); },
        &gl);
    window->SetOwnContext(0);
    window->SetSupportsOpenGL(1);
    window->SetMultiSamples(0);
    window->SetFrameBlitModeToNoBlit();
    window->SetReadyForRendering(true);
    window->OpenGLInit();
    window->AddRenderer(renderer);
    renderer->AddViewProp(prop);
  }

  QOpenGLContext gl;
  vtkNew<vtkGenericOpenGLRenderWindow> window;
  vtkNew<vtkRenderer> renderer;
  vtkNew<PictureProp> prop;
};

OffscreenCanvas::OffscreenCanvas() : surface_(new QOffscreenSurface) { surface_->create(); }

OffscreenCanvas::~OffscreenCanvas() {
  if (context_) {
    const auto current = context_->borrow(surface_);
    context_->prop->ReleaseGraphicsResources(context_->window);
    context_->window->Finalize();
    context_->window->SetReadyForRendering(false);
  }
  context_.reset();
  surface_->deleteLater();
}

QImage OffscreenCanvas::draw(const Picture& picture, QSize size) {
  if (!context_) {
    auto context = std::make_unique<Context>();
    if (!context->gl.create() || !context->gl.makeCurrent(surface_)) throw RunError("OpenGL could not be started");
    const auto current = context->borrow(surface_);
    context->start();
    context_ = std::move(context);
  }
  const auto current = context_->borrow(surface_);
  auto& [gl, window, renderer, prop] = *context_;
  GLint largest = 0;
  gl.functions()->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (std::max(size.width(), size.height()) >= largest)
    throw RunError("this display draws fewer than " + std::to_string(largest) + " pixels a side");

  window->SetSize(size.width(), size.height());
  prop->setQuadBudget(std::clamp(size.width() * size.height() / 8, 24'000, 2'000'000));
  prop->setView(picture.camera, picture.theme->background, renderer);
  prop->load(picture, window);
  window->Render();

  QImage image(size, QImage::Format_RGBX8888);
  if (image.isNull()) throw RunError("there is too little memory for a figure of that size");
  const vtkNew<vtkUnsignedCharArray> pixels;
  pixels->SetNumberOfComponents(4);
  pixels->SetArray(image.bits(), image.sizeInBytes(), 1);
  window->GetRGBACharPixelData(0, 0, size.width() - 1, size.height() - 1, 1, pixels);
  if (gl.functions()->glGetError() == GL_OUT_OF_MEMORY)
    throw RunError("the display has too little memory for a figure of that size");
  for (qsizetype alpha = 3; alpha < image.sizeInBytes(); alpha += 4) pixels->SetValue(alpha, 255);
  return std::move(image).flipped().convertToFormat(QImage::Format_RGB32);
}

}  // namespace fieldscope::ui

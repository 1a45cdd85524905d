#include "ui/export/figure_renderer.h"

#include <QPainter>
#include <utility>

#include "engine/base/errors.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {
namespace {

constexpr Index mostPixelsOfFourRays = 8'000'000;

QImage imageOf(const Rendering& rendering) {
  const QImage upsideDown(reinterpret_cast<const uchar*>(rendering.pixels.data()), rendering.resolution.columns,
                          rendering.resolution.rows, QImage::Format_RGBX8888);
  return upsideDown.flipped().convertToFormat(QImage::Format_RGB32);
}

}  // namespace

Figure FigureRenderer::compose(ViewState view, const Frame& frame, const FigureOptions& options) {
  const std::scoped_lock lock(mutex_);
  view.camera = view.camera.inFigure(options.layout());
  if (options.fit) view.camera.fit();
  const PixelGrid grid = view.scene->is_rendered() ? PixelGrid{} : view.camera.visibleGrid(options.pixelRatio());
  Picture picture = planPicture(View(view), frame, grid, Transfer::hostCopy, previous_);
  picture.profileLine.clear();
  picture.wantsHistogram = false;
  picture.theme = options.theme;
  picture.pixelRatio = options.pixelRatio();
  picture.resolution = {options.size.width(), options.size.height()};
  if (picture.resolution.pixels() <= mostPixelsOfFourRays) picture.resolution.samples = 2;
  picture = sampler_.complete(std::move(picture), frame);
  previous_ = {.scene = picture.scene,
               .serial = picture.serial,
               .grid = grid,
               .smooth = picture.smooth,
               .layers = picture.layers,
               .camera = picture.camera};

  const QImage image = picture.rendering ? imageOf(*picture.rendering) : canvas_.draw(picture, options.size);
  return [image, picture, view](QPainter& painter) {
    painter.drawImage(QRectF({}, view.camera.screenSize()), image);
    paintAnnotations(painter, View(view), picture);
  };
}

FigureMaker figureOf(Viewport& viewport) {
  const std::shared_ptr<FrameSource> source = viewport.source();
  const auto renderer = source ? releasedInBackground(std::make_shared<FigureRenderer>(source->device())) : nullptr;
  return [source, renderer, view = viewport.view().state()](const FigureOptions& options) {
    const auto frame = source && source->scene() == view.scene ? source->latest_frame() : nullptr;
    if (!frame) throw RunError("the view has no frame to show yet");
    return renderer->compose(view, *frame, options);
  };
}

}  // namespace fieldscope::ui

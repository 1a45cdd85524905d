#include "ui/viewport/volume_picture.h"

#include <QtMath>
#include <algorithm>
#include <cmath>

#include "ui/viewport/annotations.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::ui {
namespace {

constexpr double coarsestDraft = 0.35;  // pixels along one of the screen's

Colour colourOf(const QColor& colour) {
  const auto byte = [](int level) { return static_cast<std::uint8_t>(level); };
  return {byte(colour.red()), byte(colour.green()), byte(colour.blue()), 255};
}

Colouring colouringOf(const PictureLayer& layer, const Picture& picture) {
  if (isCamouflaged(layer, picture)) return {{colourOf(viewInk)}};
  if (layer.has(VolumeLook::isosurface)) return {{colourOf(isosurfaceColour)}};
  Colouring colouring{
      .range = {static_cast<float>(layer.scaledRange().min), static_cast<float>(layer.scaledRange().max)},
      .diverging = layer.colourMap->diverging || layer.field.palette == Palette::signs,
      .cyclic = layer.colourMap->cyclic,
      .logarithmic = layer.isLogarithmic(),
      .contour_step = static_cast<float>(layer.contourStep())};
  const QImage strip = layer.colourMap->strip();
  for (int x = 0; x < strip.width(); ++x) colouring.colours.push_back(colourOf(strip.pixelColor(x, 0)));
  return colouring;
}

bool showTheSame(const Picture& a, const Picture& b) {
  const auto same = [](const PictureLayer& one, const PictureLayer& other) {
    return one.drawing == other.drawing && one.particles == other.particles && one.versions == other.versions &&
           one.colourMap == other.colourMap && one.fixedRange == other.fixedRange &&
           one.fixedLevel == other.fixedLevel && one.values == other.values && one.flow == other.flow;
  };
  return a.scene == b.scene && a.camera == b.camera && a.smooth == b.smooth && a.transfer == b.transfer &&
         a.clip == b.clip && a.fixedDeformation == b.fixedDeformation && std::ranges::equal(a.layers, b.layers, same);
}

Resolution resolutionOf(QSizeF size, int samples) {
  return {std::max(1, qRound(size.width())), std::max(1, qRound(size.height())), samples};
}

}  // namespace

bool isCamouflaged(const PictureLayer& layer, const Picture& picture) {
  if (!layer.drawing || layer.drawing->look || !layer.drawing->arrows.confined) return false;
  return std::ranges::any_of(picture.layers, [&](const PictureLayer& other) {
    return other.has(VolumeLook::slice) && other.isColouredLike(layer) &&
           other.drawing->section.axis == layer.drawing->section.axis;
  });
}

void planRendering(Picture& picture, const Picture& previous, double pixelRatio, std::chrono::duration<double> budget) {
  const QSizeF screen = picture.camera.screenSize() * pixelRatio;
  const Resolution full = resolutionOf(screen, pixelRatio < 1.5 ? 2 : 1);
  const bool unchanged = showTheSame(picture, previous);
  if (unchanged && previous.resolution == full) {
    picture.layers = previous.layers;
    picture.deformation = previous.deformation;
    picture.rendering = previous.rendering;
  }
  picture.timePerRay = previous.timePerRay;
  picture.resolution = full;
  if (unchanged || previous.timePerRay * full.rays() <= budget) return;
  const double share = std::sqrt(budget / (previous.timePerRay * full.pixels()));
  picture.resolution = resolutionOf(screen * std::clamp(share, coarsestDraft, 1.0), 1);
  picture.draft = picture.resolution != full;
}

RenderRequest renderRequestFor(const Picture& picture) {
  const Camera& camera = picture.camera;
  // A glow is light, which needs something dark behind it.
  const bool glows = std::ranges::any_of(
      picture.layers, [](const PictureLayer& layer) { return layer.has(VolumeLook::glow) && layer.hasValues(); });
  RenderRequest request{.pose = camera.pose(),
                        .window = Point{camera.screenSize().width(), camera.screenSize().height()} * camera.scale(),
                        .perspective = camera.perspective(),
                        .resolution = picture.resolution,
                        .background = colourOf(picture.theme->background),
                        .walls = colourOf(glows ? darkTheme.walls : picture.theme->walls),
                        .kept = picture.kept(),
                        .contour_width = static_cast<float>(picture.resolution.columns / camera.screenSize().width()),
                        .smooth = picture.smooth,
                        .deformation = picture.deformation};
  for (const PictureLayer& layer : picture.layers) {
    if (layer.particles) request.particles.emplace_back(*layer.particles).colouring = colouringOf(layer, picture);
    if (!layer.drawing || !layer.hasValues() || !layer.flow.empty()) continue;
    LatticeDrawing& drawing = request.layers.emplace_back(*layer.drawing);
    drawing.level = static_cast<float>(layer.level());
    drawing.colouring = colouringOf(layer, picture);
  }
  return request;
}

}  // namespace fieldscope::ui

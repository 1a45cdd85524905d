#include "ui/viewport/picture_prop.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QResource>
#include <algorithm>
#include <array>
#include <cmath>

#include <vtkCamera.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkOpenGLState.h>
#include <vtkOpenGLVertexArrayObject.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>
#include <vtkTextureObject.h>
#include <vtkTransform.h>

#include "ui/viewport/colour_map.h"

namespace fieldscope::ui {
namespace {

QByteArray switchesFor(const PictureLayer& layer, bool lifted) {
  const Palette palette = layer.field.palette;
  QByteArray switches;
  for (const auto& [name, on] : {std::pair{"LIFTED", lifted},
                                 {"SHADED", lifted || layer.backdrop},
                                 {"NEAREST", !is_linear(palette)},
                                 {"CYCLIC", layer.colourMap->cyclic},
                                 {"LOGARITHMIC", layer.isLogarithmic()},
                                 {"TRIMMED", layer.values.trimmed},
                                 {"CONTOURS", layer.contourStep() > 0},
                                 {"LABELS", palette == Palette::labels},
                                 {"SIGNS", palette == Palette::signs}}) {
    if (on) switches += QByteArray("#define ") + name + '\n';
  }
  return switches;
}

std::string shaderSource(const QString& name, const QByteArray& switches) {
  return ("//VTK::System::Dec\n" + switches + QResource(":/shaders/" + name).uncompressedData()).toStdString();
}

vtkOpenGLRenderWindow* windowOf(vtkRenderer* renderer) {
  return vtkOpenGLRenderWindow::SafeDownCast(renderer->GetRenderWindow());
}

/// Null if it does not compile, and VTK has reported why.
vtkShaderProgram* readyProgram(vtkRenderer* renderer, const QString& name, const QByteArray& switches = {}) {
  return windowOf(renderer)->GetShaderCache()->ReadyShaderProgram(shaderSource(name + ".vert", switches).c_str(),
                                                                  shaderSource(name + ".frag", switches).c_str(), "");
}

void setPair(vtkShaderProgram& program, const char* name, double first, double second) {
  program.SetUniform2f(name, std::array{static_cast<float>(first), static_cast<float>(second)}.data());
}

void setTexture(vtkShaderProgram& program, const char* name, vtkTextureObject* texture) {
  texture->Activate();
  program.SetUniformi(name, texture->GetTextureUnit());
}

}  // namespace

vtkStandardNewMacro(PictureProp);

PictureProp::PictureProp() = default;
PictureProp::~PictureProp() = default;

void PictureProp::load(const Picture& picture, vtkOpenGLRenderWindow* window) {
  // Textures are registered with one device, and a new scene may be on another.
  if (picture.scene != picture_.scene) {
    textures_.clear();
    rendering_.reset();
  }
  picture_ = {};  // which is what remains if a copy fails
  if (picture.rendering) {
    if (!rendering_) rendering_ = std::make_unique<ImageTexture>(window, ImageTexture::Format::colours);
    rendering_->load(picture.rendering,
                     {picture.rendering->pixels, picture.resolution.columns, picture.resolution.rows});
  } else {
    for (const PictureLayer& layer : picture.layers)
      textures_.try_emplace(layer.name, window).first->second.load(layer);
  }
  picture_ = picture;
}

void PictureProp::setView(const Camera& camera, const QColor& background, vtkRenderer* renderer) {
  camera_ = camera;
  renderer->SetBackground(background.redF(), background.greenF(), background.blueF());
  const auto [eye, forward, right, up, distance] = camera.pose();
  vtkCamera* lens = renderer->GetActiveCamera();
  lens->SetPosition(eye.x, eye.y, eye.z);
  lens->SetFocalPoint(eye.x + forward.x * distance, eye.y + forward.y * distance, eye.z + forward.z * distance);
  lens->SetViewUp(up.x, up.y, up.z);
  lens->SetViewAngle(Camera::viewAngle);
  lens->SetParallelProjection(!camera.perspective());
  lens->SetParallelScale(camera.scale() * camera.screenSize().height() / 2);
  lens->SetClippingRange(0.05 * distance, 2 * distance + (camera.perspective() ? camera.reach() : 0));
}

int PictureProp::RenderOpaqueGeometry(vtkViewport* viewport) {
  if (picture_.layers.empty() && !picture_.rendering) return 0;
  vtkRenderer* renderer = vtkRenderer::SafeDownCast(viewport);
  vtkOpenGLState* state = windowOf(renderer)->GetState();
  const vtkOpenGLState::ScopedglEnableDisable keepDepthTest(state, GL_DEPTH_TEST);
  const vtkOpenGLState::ScopedglEnableDisable keepBlending(state, GL_BLEND);
  if (picture_.rendering) {
    drawRendering(renderer);
    return 1;
  }
  state->SetEnumState(GL_DEPTH_TEST, camera_.perspective());
  const vtkOpenGLState::ScopedglBlendFuncSeparate keepBlendFunction(state);
  state->vtkglBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

  const PictureLayer& bottom = picture_.layers.front();
  for (const PictureLayer& layer : picture_.layers) drawLayer(renderer, layer, bottom.backdrop ? bottom : layer);
  return 1;
}

void PictureProp::drawRendering(vtkRenderer* renderer) {
  vtkShaderProgram* program = readyProgram(renderer, "rendering");
  if (!program) return;
  windowOf(renderer)->GetState()->vtkglDisable(GL_DEPTH_TEST);
  windowOf(renderer)->GetState()->vtkglDisable(GL_BLEND);
  setTexture(*program, "image", rendering_->texture());
  setPair(*program, "size", picture_.resolution.columns, picture_.resolution.rows);
  drawStrips({1, 1});
  rendering_->texture()->Deactivate();
}

void PictureProp::drawLayer(vtkRenderer* renderer, const PictureLayer& layer, const PictureLayer& ground) {
  vtkShaderProgram* program = readyProgram(renderer, "surface", switchesFor(layer, camera_.perspective()));
  if (!program) return;

  const LayerTextures& own = textures_.at(layer.name);
  vtkTextureObject* groundImage = textures_.at(ground.name).image();
  setTexture(*program, "image", own.image());
  setTexture(*program, "ground", groundImage);
  setTexture(*program, "colours", own.colours());
  setPlacement(*program, renderer);
  setPair(*program, "range", layer.scaledRange().min, layer.scaledRange().span());
  if (layer.contourStep() > 0) setPair(*program, "contours", layer.contourStep(), 0.6 * picture_.pixelRatio);
  const double texelsPerLength = picture_.grid.columns / picture_.grid.region.width();
  const double slopeScale = shadingExaggeration(layer) * texelsPerLength;
  setPair(*program, "slopeScale", slopeScale, std::copysign(slopeScale, camera_.yScale()));
  program->SetUniformf("shading", layer.backdrop ? 1.0F : 0.55F);
  // A film that a flood has left behind must not look like the flood.
  const bool translucent = layer.field.palette == Palette::water && !layer.isLogarithmic() && &layer != &ground;
  windowOf(renderer)->GetState()->SetEnumState(GL_BLEND, translucent || layer.field.palette == Palette::signs);
  program->SetUniformf("opaqueFrom", translucent ? static_cast<float>(0.02 * layer.range().max) : 0.0F);
  program->SetUniformf("precedence", static_cast<float>(&layer - picture_.layers.data()));

  const QSize quads = quadCounts();
  setPair(*program, "quads", quads.width(), quads.height());
  drawStrips(quads);
  for (vtkTextureObject* texture : {own.image(), groundImage, own.colours()}) texture->Deactivate();
}

void PictureProp::drawStrips(QSize quads) {
  noVertices_->Bind();
  QOpenGLContext::currentContext()->extraFunctions()->glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0,
                                                                            2 * (quads.width() + 1), quads.height());
  noVertices_->Release();
}

// The shader works on the unit square, and the matrices are multiplied here in double precision. Thus coordinates as
// large as UTM's never meet single precision.
void PictureProp::setPlacement(vtkShaderProgram& program, vtkRenderer* renderer) const {
  const PixelGrid& grid = picture_.grid;
  vtkNew<vtkTransform> transform;
  transform->SetMatrix(
      renderer->GetActiveCamera()->GetCompositeProjectionTransformMatrix(renderer->GetTiledAspectRatio(), -1, 1));
  transform->Scale(1, camera_.yScale(), 1);
  transform->Translate(grid.region.min.x, grid.region.min.y, 0);
  transform->Scale(grid.region.width(), grid.region.height(), camera_.exaggeration());
  vtkNew<vtkMatrix4x4> byColumns;
  transform->GetTranspose(byColumns);
  program.SetUniformMatrix("toClip", byColumns);

  setPair(program, "size", grid.columns, grid.rows);
}

// A layer on a backdrop is lit by a relief of its own, or waves would vanish beside mountains.
double PictureProp::shadingExaggeration(const PictureLayer& layer) const {
  const double common = camera_.perspective() ? camera_.exaggeration() : camera_.automaticExaggeration();
  const Range heights = layer.image->heights;
  return layer.backdrop ? common : std::max(common, 0.3 * camera_.exaggerationFor(heights.max - heights.min));
}

QSize PictureProp::quadCounts() const {
  if (!camera_.perspective()) return {1, 1};
  const double share = std::min(1.0, std::sqrt(quadBudget_ / static_cast<double>(picture_.grid.size())));
  return (QSize(picture_.grid.columns, picture_.grid.rows) * share).expandedTo({1, 1});
}

void PictureProp::ReleaseGraphicsResources(vtkWindow* /*window*/) {
  picture_ = {};
  textures_.clear();
  rendering_.reset();
  noVertices_->ReleaseGraphicsResources();
}

}  // namespace fieldscope::ui

#pragma once

#include <map>
#include <memory>
#include <string>

#include <vtkNew.h>
#include <vtkProp.h>

#include "ui/viewport/camera.h"
#include "ui/viewport/layer_textures.h"

class vtkOpenGLVertexArrayObject;
class vtkRenderer;
class vtkShaderProgram;

namespace fieldscope::ui {

/// Draws the layers of a picture with resources/shaders/surface.*: each as one quad from above, and as a grid that is
/// lifted by its heights in perspective. A scene with a depth comes as a finished image, which it only shows.
class PictureProp : public vtkProp {
 public:
  static PictureProp* New();  // NOLINT(readability-identifier-naming): vtkNew calls it

  /// The window's context must be current.
  void load(const Picture& picture, vtkOpenGLRenderWindow* window);
  /// Aims the renderer that holds the prop.
  void setView(const Camera& camera, const QColor& background, vtkRenderer* renderer);
  /// About how many quads a layer has in perspective.
  void setQuadBudget(int quads) { quadBudget_ = quads; }

  int RenderOpaqueGeometry(vtkViewport* viewport) override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

 private:
  PictureProp();
  ~PictureProp() override;

  void drawRendering(vtkRenderer* renderer);
  void drawLayer(vtkRenderer* renderer, const PictureLayer& layer, const PictureLayer& ground);
  void drawStrips(QSize quads);
  void setPlacement(vtkShaderProgram& program, vtkRenderer* renderer) const;
  double shadingExaggeration(const PictureLayer& layer) const;
  QSize quadCounts() const;

  Picture picture_;
  Camera camera_;
  int quadBudget_ = 0;
  std::map<std::string, LayerTextures> textures_;
  std::unique_ptr<ImageTexture> rendering_;
  vtkNew<vtkOpenGLVertexArrayObject> noVertices_;  ///< the shader makes its own, but OpenGL wants one bound
};

}  // namespace fieldscope::ui

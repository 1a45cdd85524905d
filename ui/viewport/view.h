#pragma once

#include <QObject>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "ui/viewport/camera.h"

namespace fieldscope::ui {

struct ColourMap;

/// How one layer is shown. Only mesh layers have more to choose than `visible`.
struct LayerStyle {
  bool visible = true;
  std::string field;                     ///< a key; the layer's first field if it has no such field
  const ColourMap* colourMap = nullptr;  ///< null for the one that suits the field
  std::optional<Interval> fixedRange;

  const Field& fieldOf(const MeshLayer& layer) const;
  const ColourMap& colourMapOf(const MeshLayer& layer) const;
};

/// What the user has chosen to see, and from where. The choices outlive a scene: they hold for the next one's layers
/// of the same names.
class View : public QObject {
  Q_OBJECT

 public:
  /// Null before the first.
  const std::shared_ptr<const Scene>& scene() const { return scene_; }
  void setScene(std::shared_ptr<const Scene> scene);

  LayerStyle style(const std::string& layer) const;
  void editStyle(const std::string& layer, const std::function<void(LayerStyle&)>& edit);

  const Camera& camera() const { return camera_; }
  void moveCamera(const std::function<void(Camera&)>& move);

  bool smooth() const { return smooth_; }
  void setSmooth(bool smooth);

 signals:
  void sceneChanged();
  /// Anything changed, the scene included.
  void changed();

 private:
  std::shared_ptr<const Scene> scene_;
  std::map<std::string, LayerStyle> styles_;
  Camera camera_;
  bool smooth_ = true;
};

}  // namespace fieldscope::ui

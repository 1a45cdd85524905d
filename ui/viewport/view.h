#pragma once

#include <QObject>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/viewport/camera.h"

namespace fieldscope::ui {

struct ColourMap;

/// How one layer is shown. Only layers with fields have more to choose than `visible`.
struct LayerStyle {
  std::optional<bool> visible;           ///< as the scene suggests, until the user has chosen
  std::string field;                     ///< a key
  const ColourMap* colourMap = nullptr;  ///< null for the one that suits the field
  std::optional<Interval> fixedRange;
  std::optional<double> fixedLevel;  ///< of an isosurface
  std::optional<VolumeLook> look;    ///< as the scene suggests, until the user has chosen
  Section section;
  ArrowStyle arrows;
  bool filtered = false;            ///< only the particles that pass the layer's filter are shown
  std::optional<double> threshold;  ///< of the filter; as the scene suggests, until the user has chosen
  std::optional<int> stratum;       ///< of layered fields, from the bottom; none for the top
  bool currents = true;

  int stratumAmong(int count) const;
  /// Stays with a field when the solver features another, and forgets what was chosen for a different one.
  void keepField(const std::string& key);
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
  bool shows(const Layer& layer) const { return style(layer.name).visible.value_or(!layer.hidden); }
  void editStyle(const std::string& layer, const std::function<void(LayerStyle&)>& edit);

  const Camera& camera() const { return camera_; }
  void moveCamera(const std::function<void(Camera&)>& move);

  bool smooth() const { return smooth_; }
  void setSmooth(bool smooth);

  /// The multiple of their displacements that particles are moved by. Without one, it is chosen for each frame.
  std::optional<double> deformation() const { return deformation_; }
  void setDeformation(std::optional<double> factor);

  /// Whether frames follow one another. If not, a picture does not depend on those before it.
  bool playing() const { return playing_; }
  void setPlaying(bool playing);

  /// The corners of the vertical section, or none. They outlive a scene if the next one lies in the same place.
  const std::vector<Point>& sectionLine() const { return sectionLine_; }
  void setSectionLine(std::vector<Point> corners);

 signals:
  void sectionLineChanged();
  void sceneChanged();
  /// Anything changed, the scene included.
  void changed();

 private:
  std::shared_ptr<const Scene> scene_;
  std::map<std::string, LayerStyle> styles_;
  Camera camera_;
  bool smooth_ = true;
  bool playing_ = false;
  std::optional<double> deformation_;
  std::vector<Point> sectionLine_;
};

}  // namespace fieldscope::ui

#pragma once

#include <QObject>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/viewport/camera.h"

namespace fieldscope::ui {

struct ColourMap;

/// How values are spread over a colour map.
enum class Scale { linear, logarithmic, symmetric };

/// What is made of a field's values, apart from its colours and their range.
struct ValueStyle {
  Scale scale = Scale::linear;
  bool trimmed = false;  ///< a map leaves out the values beyond its range
  bool contours = false;
  std::optional<double> contourStep;  ///< in decades on a logarithmic scale; none for one that suits the range

  bool operator==(const ValueStyle&) const = default;
};

/// How one layer is shown. Only layers with fields have more to choose than `visible`.
struct LayerStyle {
  std::optional<bool> visible;           ///< as the scene suggests, until the user has chosen
  std::string field;                     ///< a key
  const ColourMap* colourMap = nullptr;  ///< null for the one that suits the field
  std::optional<Interval> fixedRange;
  ValueStyle values;
  std::optional<double> fixedLevel;  ///< of an isosurface
  std::optional<VolumeLook> look;    ///< as the scene suggests, until the user has chosen
  Section section;
  ArrowStyle arrows;
  bool filtered = false;            ///< only the particles that pass the layer's filter are shown
  std::optional<double> threshold;  ///< of the filter; as the scene suggests, until the user has chosen
  std::optional<int> stratum;       ///< of layered fields, from the bottom; none for the top
  bool currents = true;
  bool streamlines = false;

  int stratumAmong(int count) const;
  /// Stays with a field when the solver features another, and forgets what was chosen for a different one.
  void keepField(const std::string& key);
};

/// A plane across an axis, beyond which a scene that `is_rendered` is cut away.
struct Clip {
  int axis = 0;
  bool keepsUpper = false;
  double position = 0.5;  ///< from 0 to 1 across the scene

  bool operator==(const Clip&) const = default;
  double coordinateIn(const Scene& scene) const { return scene.box().at({position, position, position})[axis]; }
  Box3 keptOf(const Scene& scene) const;
};

/// All of a view, as a value that other threads may be given.
struct ViewState {
  std::shared_ptr<const Scene> scene;
  std::map<std::string, LayerStyle> styles;
  Camera camera;
  std::optional<Viewpoint> awaited;  ///< for the camera, as soon as a scene suits it
  bool smooth = true;
  bool playing = false;
  bool histogram = false;
  std::optional<double> deformation;
  std::optional<Clip> clip;
  std::vector<Point> sectionLine;
  std::vector<Point> profileLine;
  std::vector<Point> pins;
};

/// What the user has chosen to see, and from where. The choices outlive a scene: they hold for the next one's layers
/// of the same names.
class View : public QObject {
  Q_OBJECT

 public:
  explicit View(ViewState state = {}) : state_(std::move(state)) {}

  const ViewState& state() const { return state_; }
  /// For a view that has no scene yet.
  void restore(ViewState state);

  /// Null before the first.
  const std::shared_ptr<const Scene>& scene() const { return state_.scene; }
  void setScene(std::shared_ptr<const Scene> scene);

  LayerStyle style(const std::string& layer) const;
  bool shows(const Layer& layer) const { return style(layer.name).visible.value_or(!layer.hidden); }
  void editStyle(const std::string& layer, const std::function<void(LayerStyle&)>& edit);

  const Camera& camera() const { return state_.camera; }
  void moveCamera(const std::function<void(Camera&)>& move);

  bool smooth() const { return state_.smooth; }
  void setSmooth(bool smooth);

  /// The multiple of their displacements that particles are moved by. Without one, it is chosen for each frame.
  std::optional<double> deformation() const { return state_.deformation; }
  void setDeformation(std::optional<double> factor);

  std::optional<Clip> clip() const { return state_.clip; }
  void setClip(std::optional<Clip> clip);

  /// Whether frames follow one another. If not, a picture does not depend on those before it.
  bool playing() const { return state_.playing; }
  void setPlaying(bool playing);

  /// The corners of the vertical section, or none. They outlive a scene if the next one lies in the same place.
  const std::vector<Point>& sectionLine() const { return state_.sectionLine; }
  void setSectionLine(std::vector<Point> corners);
  /// Likewise, of the line along which the shown field is plotted.
  const std::vector<Point>& profileLine() const { return state_.profileLine; }
  void setProfileLine(std::vector<Point> corners);
  /// Likewise, the places at which it is plotted over time.
  const std::vector<Point>& pins() const { return state_.pins; }
  void setPins(std::vector<Point> places);

  bool histogram() const { return state_.histogram; }
  void setHistogram(bool histogram);

 signals:
  /// A section, a profile, a pin or the histogram has come, moved or gone.
  void instrumentsChanged();
  void sceneChanged();
  /// Anything changed, the scene included.
  void changed();

 private:
  void announceInstruments();

  ViewState state_;
};

}  // namespace fieldscope::ui

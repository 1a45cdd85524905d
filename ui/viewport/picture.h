#pragma once

#include <QImage>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/streamlines.h"
#include "engine/run/volume/renderer.h"
#include "ui/viewport/current_arrows.h"
#include "ui/viewport/view.h"
#include "ui/viewport/view_theme.h"

namespace fieldscope::ui {

struct ColourMap;
class Instruments;

/// How images get from the solver's device into OpenGL.
enum class Transfer { interop, hostCopy };

/// A visible layer that has fields or `particles`. A mesh or a raster has an `image`; a volume or arrows a `drawing`.
struct PictureLayer {
  std::string name;
  Field field;
  bool backdrop = false;
  const ColourMap* colourMap = nullptr;
  std::optional<Interval> fixedRange;
  std::vector<FieldVersion> versions;  ///< of the field, and of all else that is drawn
  /// In device memory if the picture's transfer is interop, else in the host's.
  std::shared_ptr<const FieldImage> image;
  std::optional<LatticeDrawing> drawing;  ///< without its level and its colouring
  std::optional<double> fixedLevel;
  FieldSummary summary;                      ///< of an image, only its `values`
  std::optional<ParticleDrawing> particles;  ///< without their colouring
  bool dots = false;
  bool sparse = false;  ///< its rare values are the ones that matter, such as damage along a crack
  int strata = 0;
  int stratum = 0;  ///< that a layered field is shown in, from the bottom
  std::optional<CurrentArrows> arrows;
  ValueStyle values;
  std::vector<Field> flow;  ///< the components to draw streamlines of, or none
  std::shared_ptr<const std::vector<Streamline>> streamlines;

  bool hasValues() const { return summary.values.min <= summary.values.max; }
  /// Sparse marks over the maps, with a legend of their own.
  bool isOverlay() const { return dots || field.palette == Palette::signs; }
  bool has(VolumeLook look) const { return drawing && drawing->look == look; }
  /// Whether one legend explains both.
  bool isColouredLike(const PictureLayer& other) const;
  double level() const { return fixedLevel.value_or(summary.level); }
  /// The values at the two ends of the colour map.
  Interval range() const;
  bool isLogarithmic() const { return values.scale == Scale::logarithmic; }
  /// The value, or on a logarithmic scale its logarithm.
  double scaled(double value) const;
  Interval scaledRange() const;
  bool canHaveContours() const {
    return is_linear(field.palette) && !dots && !particles && (!drawing || has(VolumeLook::slice));
  }
  /// Between contours, in scaled values. Zero if there are none.
  double contourStep() const;
};

/// Gives values the colours of a layer.
class ValueColours {
 public:
  explicit ValueColours(const PictureLayer& layer);
  QRgb operator()(double value) const;

 private:
  const PictureLayer& layer_;
  Interval range_;
  QImage strip_;
};

/// One frame as a view shows it. Its size depends on the screen, not on the data.
struct Picture {
  std::shared_ptr<const Scene> scene;
  std::size_t serial = 0;
  std::string caption;
  PixelGrid grid;
  bool smooth = true;
  Transfer transfer = Transfer::hostCopy;
  std::vector<PictureLayer> layers;  ///< from the bottom up
  SectionRequest sectionRequest;     ///< without a field if there is no line, or no layer to cut
  std::shared_ptr<const VerticalSection> section;
  std::vector<Point> profileLine;
  bool wantsHistogram = false;
  Plot profile;  ///< this and the next have no curves unless they were asked for and a layer is `measured`
  Plot histogram;
  const ViewTheme* theme = &darkTheme;
  double pixelRatio = 1;  ///< the image's pixels along one of the camera's

  // A scene that `is_rendered` is drawn as a whole, through the camera as it was then.
  Camera camera;
  std::optional<Clip> clip;
  std::optional<double> fixedDeformation;
  double deformation = 1;  ///< the one in use
  Resolution resolution;
  bool draft = false;  ///< the resolution is less than the full one
  std::chrono::duration<double> timePerRay{};
  std::shared_ptr<const Rendering> rendering;  ///< in the same memory as an image

  const PictureLayer* layer(const std::string& name) const;
  /// The layer that the colour bar explains, or null.
  const PictureLayer* subject() const;
  /// The layer that profiles, pins and the histogram read: the top slice, else the subject. It may be null.
  const PictureLayer* measured() const;
  /// What the clip leaves.
  Box3 kept() const { return clip ? clip->keptOf(*scene) : everywhere; }
  /// From the lowest to the highest point of all layers.
  Interval heights() const;
};

/// Whether a vertical section can show the field.
bool hasSection(const Layer& layer, const Field& field);

/// The components that streamlines over a layer follow while it shows a field, or none. A raster's are two fields whose
/// keys end in _x and _y.
std::vector<Field> flowOf(const Layer& layer, const Field& shown);

/// For distances. Degrees become lengths on the ground.
struct GroundUnit {
  std::string name;
  double perUnitOfX = 1;
};

GroundUnit groundUnitOf(const Scene& scene);

/// "Surface layer" or "Layer 3 of 10"
QString describeStratum(int stratum, int strata);

/// "z = 2.5 mm"
QString describeSection(const Section& section, const Lattice& lattice, const std::string& unit);

/// The picture of `frame` that `view` asks for. It takes from `previous` the images that still hold, and lacks the
/// rest.
Picture planPicture(const View& view, const Frame& frame, const PixelGrid& grid, Transfer transfer,
                    const Picture& previous);

/// Samples the images that pictures lack. That takes time, so it is for background threads.
class PictureSampler {
 public:
  explicit PictureSampler(Device device);
  ~PictureSampler();

  Device device() const { return device_; }
  Picture complete(Picture picture, const Frame& frame);
  /// The value of a layer at the centre of `spot`, neither interpolated nor averaged. Of volumes and arrows, only those
  /// in a plane across z have one.
  float probe(const Scene& scene, const Frame& frame, const PictureLayer& layer, const Box& spot);
  /// The particle that a complete picture shows at a pixel of its camera.
  std::optional<PickedParticle> pick(const Picture& picture, const Frame& frame, QPointF pixel);

 private:
  void sampleMaps(Picture& picture, const Frame& frame);
  void render(Picture& picture, const Frame& frame);
  template <class Pixel>
  void deliver(Buffer<Pixel>& pixels, Transfer transfer) const;
  void findCurrents(Picture& picture, const Frame& frame);
  /// Needs the lock.
  Sampler& sampler();
  FieldImage sample(const Scene& scene, const Frame& frame, const SampleRequest& request);

  std::mutex mutex_;
  Device device_;
  std::unique_ptr<Sampler> sampler_;          ///< made on first use, which may have to start the device
  std::unique_ptr<VolumeRenderer> renderer_;  ///< likewise
  std::unique_ptr<Instruments> instruments_;  ///< likewise
};

}  // namespace fieldscope::ui

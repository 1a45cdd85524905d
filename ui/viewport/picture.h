#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/sampler.h"
#include "ui/common/ticks.h"

namespace fieldscope::ui {

struct ColourMap;
class View;

/// How images get from the solver's device into OpenGL.
enum class Transfer { interop, hostCopy };

/// A visible mesh or raster layer, reduced to an image.
struct PictureLayer {
  std::string name;
  Field field;
  bool backdrop = false;
  const ColourMap* colourMap = nullptr;
  std::optional<Interval> fixedRange;
  FieldVersion version;
  /// In device memory if the picture's transfer is interop, else in the host's.
  std::shared_ptr<const FieldImage> image;

  bool hasValues() const { return image->values.min <= image->values.max; }
  /// The values at the two ends of the colour map.
  Interval range() const;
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

  const PictureLayer* layer(const std::string& name) const;
  /// The layer that the colour bar explains, or null.
  const PictureLayer* subject() const;
  /// From the lowest to the highest point of all layers.
  Interval heights() const;
};

/// The picture of `frame` that `view` asks for. It takes from `previous` the images that still hold, and lacks the
/// rest.
Picture planPicture(const View& view, const Frame& frame, const PixelGrid& grid, Transfer transfer,
                    const Picture& previous);

/// Samples the images that pictures lack. That takes time, so it is for background threads.
class PictureSampler {
 public:
  explicit PictureSampler(Device device) : device_(device) {}

  Device device() const { return device_; }
  Picture complete(Picture picture, const Frame& frame);
  /// The value of a field at the centre of `spot`, neither interpolated nor averaged.
  float probe(const Scene& scene, const Frame& frame, const std::string& field, const Box& spot);

 private:
  FieldImage sample(const Scene& scene, const Frame& frame, const SampleRequest& request);

  std::mutex mutex_;
  Device device_;
  std::unique_ptr<Sampler> sampler_;  ///< made on first use, which may have to start the device
};

}  // namespace fieldscope::ui

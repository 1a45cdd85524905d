#pragma once

#include <map>
#include <memory>
#include <string>

#include "engine/run/histogram.h"
#include "engine/run/point_reader.h"
#include "ui/viewport/picture.h"

namespace fieldscope::ui {

/// How to read the field that a picture `measures` at some places.
PointRequest pointRequestFor(const Picture& picture, const PictureLayer& layer, std::vector<Point> places);
/// "z = 2.5 mm" or "Layer 3 of 10", where a layer is read in one of several planes.
QString describePlane(const Picture& picture, const PictureLayer& layer);

/// Adds to pictures what is worked out from their fields: streamlines, the profile and the histogram. It keeps each
/// until that changes. One thread at a time may use it.
class Instruments {
 public:
  explicit Instruments(Device device) : exec_(device), sampler_(device), reader_(device) {}

  static bool areNeededFor(const Picture& picture);
  /// The layers must have their summaries.
  void complete(Picture& picture, const Frame& frame);

 private:
  struct Tracing {
    std::vector<FieldVersion> versions;
    PixelGrid grid;
    int stratum = 0;
    std::optional<LatticeDrawing> drawing;

    bool operator==(const Tracing&) const = default;
  };
  struct Traced {
    Tracing from;
    std::shared_ptr<const std::vector<Streamline>> lines;
  };

  std::shared_ptr<const std::vector<Streamline>> streamlinesOf(const Picture& picture, const PictureLayer& layer,
                                                               const Frame& frame);
  std::vector<Streamline> traceMap(const Scene& scene, const PictureLayer& layer, const Frame& frame,
                                   const PixelGrid& grid);
  std::vector<Streamline> traceLattice(const LatticeDrawing& drawing, const Frame& frame) const;
  Plot profileOf(const Picture& picture, const PictureLayer& layer, const Frame& frame);
  Plot histogramOf(const Picture& picture, const PictureLayer& layer, const Frame& frame);

  Executor exec_;
  Sampler sampler_;  ///< not the picture's, which keeps the cells under the pixels of another grid
  PointReader reader_;
  std::map<std::string, Traced> traced_;
  std::pair<PointRequest, FieldVersion> profiled_;
  std::vector<float> profile_;
  std::pair<HistogramRequest, FieldVersion> counted_;
  Histogram histogram_;
};

}  // namespace fieldscope::ui

#pragma once

#include <limits>
#include <memory>
#include <string>

#include "engine/run/frame_source.h"
#include "engine/run/vertical_section.h"

namespace fieldscope {

/// A region divided into pixels. Row 0 lies along `region.min.y`, and values belong to pixel centres.
struct PixelGrid {
  Box region;
  int columns = 0;
  int rows = 0;

  constexpr bool operator==(const PixelGrid&) const = default;
  constexpr std::size_t size() const { return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows); }
};

struct SampleRequest {
  std::string field;
  PixelGrid grid;
  bool smooth = true;  ///< interpolate between cells and average pixels, instead of taking the value at the centre
  int stratum = 0;     ///< of a layered field, from the bottom
};

/// The part of a line of sight that lies between the highest and the lowest point of a scene.
struct Sightline {
  Point3 from;
  Point3 to;
};

struct CurrentRequest {
  std::array<std::string, 2> components;  ///< one of `MeshLayer::currents`
  PixelGrid grid;                         ///< covers the sightlines, and decides how finely cells are told apart
  std::vector<Sightline> sightlines;
  int stratum = 0;
};

struct Current {
  Point3 place;  ///< on the surface
  Vector2<float> velocity;
};

/// Both are NaN where there is nothing to show. Laid out like an RG32F texel.
struct alignas(8) Texel {
  float value;
  float height;
};

/// Empty if `min > max`.
struct Range {
  float min;
  float max;

  bool operator==(const Range&) const = default;
};

inline constexpr Range empty_range{std::numeric_limits<float>::infinity(), -std::numeric_limits<float>::infinity()};

/// A field reduced to pixels, on the frame's device.
struct FieldImage {
  PixelGrid grid;
  Buffer<Texel> texels;
  Range values;   ///< over the whole field, not only the region or a stratum; fixed unless the palette `is_linear`
  Range heights;  ///< likewise
};

/// Reduces fields of any size to images, on the device that holds them. It remembers which cell lies under each pixel
/// of the last grid, so ask for all fields on one grid before the next. One thread at a time may use it.
///
/// Of a raster, each pixel averages up to 4 by 4 samples: angles as phasors, and labels not at all. For signs it gives
/// the share of its area that is marked, with the sign of most marks. Only the first call for a `FieldVersion` reads
/// the whole field.
class Sampler {
 public:
  explicit Sampler(Device device);
  ~Sampler();

  /// The image is complete when this returns. The first call for a large mesh can take a second.
  FieldImage sample(const Scene& scene, const Frame& frame, const SampleRequest& request);
  /// The currents where lines of sight meet the surface that lifts them. Lines that miss it, or meet the ground first,
  /// are left out.
  std::vector<Current> currents(const Scene& scene, const Frame& frame, const CurrentRequest& request);
  VerticalSection section(const Scene& scene, const Frame& frame, const SectionRequest& request);

 private:
  struct Cache;
  Executor exec_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace fieldscope

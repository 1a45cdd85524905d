#pragma once

// What a viewer asks of the `VolumeRenderer`.

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/sampler.h"

namespace fieldscope {

/// Laid out like an RGBA8 texel.
struct alignas(4) Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t alpha;

  bool operator==(const Colour&) const = default;
};

/// A plane of nodes.
struct Section {
  int axis = 2;           ///< that it is normal to
  double position = 0.5;  ///< 0 at the first node, 1 at the last

  bool operator==(const Section&) const = default;
  int node_in(const Lattice& lattice) const {
    return static_cast<int>(std::lround(position * (lattice.extent[axis] - 1)));
  }
  double coordinate_in(const Lattice& lattice) const {
    return lattice.first[axis] + node_in(lattice) * lattice.spacing[axis];
  }
};

struct ArrowStyle {
  double length = 1;      ///< times the automatic one
  double density = 1;     ///< likewise, along each axis
  bool confined = false;  ///< to the section

  bool operator==(const ArrowStyle&) const = default;
};

struct Colouring {
  std::vector<Colour> colours;  ///< evenly spread over the range
  Range range{0, 1};
  bool diverging = false;    ///< both ends glow, and the middle does not
  bool cyclic = false;       ///< the colours repeat beyond the range
  bool logarithmic = false;  ///< the range and the contours are those of the values' common logarithms
  float contour_step = 0;    ///< between the contours on a slice, or zero

  bool operator==(const Colouring&) const = default;
};

/// How one volume or vector layer is drawn.
struct LatticeDrawing {
  Lattice lattice;
  Field field;
  std::vector<Field> components;   ///< of arrows
  std::optional<VolumeLook> look;  ///< nothing for arrows
  Section section;
  ArrowStyle arrows;
  float level = 0;  ///< of an isosurface
  Colouring colouring;

  bool operator==(const LatticeDrawing&) const = default;
  bool lies_in_section() const { return look ? look == VolumeLook::slice : arrows.confined; }
};

/// How one layer of particles is drawn.
struct ParticleDrawing {
  std::size_t count = 0;
  double diameter = 0;
  std::vector<Field> positions;
  std::vector<Field> displacements;
  Field field;   ///< without a key for scenery
  Field filter;  ///< if it has a key, particles in which it is below the threshold are only a ghost
  float threshold = 0;
  Colouring colouring;

  bool operator==(const ParticleDrawing&) const = default;
  bool is_scenery() const { return field.key.empty(); }
};

/// A camera's place.
struct Pose {
  Point3 eye;
  Point3 forward;  ///< these three are unit vectors
  Point3 right;
  Point3 up;
  double distance = 1;  ///< from the eye to the focus

  bool operator==(const Pose&) const = default;
};

/// The size of an image, and the rays that make it.
struct Resolution {
  int columns = 1;
  int rows = 1;
  int samples = 1;  ///< along each side of a pixel

  bool operator==(const Resolution&) const = default;
  Index pixels() const { return static_cast<Index>(columns) * rows; }
  Index rays() const { return pixels() * samples * samples; }
};

inline constexpr Box3 everywhere{{-1e30, -1e30, -1e30}, {1e30, 1e30, 1e30}};

struct RenderRequest {
  Pose pose;
  Point window;  ///< the width and height of what is seen at the focus
  bool perspective = true;
  Resolution resolution;
  Colour background{};
  std::optional<Colour> walls;  ///< the colour that the box's far walls are lighter than, if not the background
  Box3 kept = everywhere;       ///< the rest is cut away. Particles count by their undeformed positions.
  float contour_width = 1;      ///< in pixels
  bool smooth = true;           ///< interpolate slices
  std::vector<LatticeDrawing> layers;
  std::vector<ParticleDrawing> particles;
  double deformation = 1;  ///< the multiple of their displacements that particles are moved by
};

}  // namespace fieldscope

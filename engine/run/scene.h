#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/base/space.h"
#include "engine/io/mesh.h"

namespace fieldscope {

/// What a field's values are, which decides its colours and how it is reduced to an image.
enum class Palette {
  sequential,
  diverging,
  water,
  terrain,
  grey,
  cyclic,  ///< angles in radians, shown from -π to π
  labels,  ///< whole numbers up to 2²⁴ that name regions
  signs,   ///< sparse marks of -1 or +1
  ember,   ///< this and the next stand out on the others, and from each other
  ice,
};

/// Whether values lie on a plain scale, so that they may be interpolated and have a range of their own.
constexpr bool is_linear(Palette palette) {
  return palette != Palette::cyclic && palette != Palette::labels && palette != Palette::signs;
}

enum class Location { cell, node };

/// How a field changes in a run, which decides how often it is stored.
enum class Cadence {
  constant,
  instant,
  cumulative,  ///< only the last view has it, and it is shown with earlier frames too
  latest,      ///< only the last view has it, and it says nothing of earlier frames
};

struct Field {
  std::string key;  ///< of its buffer in a frame. Only layers on equal lattices may share a key.
  std::string label;
  std::string unit;
  std::string height;  ///< the key of the field that lifts this one in 3D, and hides it where it is NaN
  Palette palette = Palette::sequential;
  Location location = Location::cell;  ///< on a mesh
  Cadence cadence = Cadence::instant;
  bool layered = false;  ///< it has a value for each cell of a mesh's lowest stratum, then of the next

  bool operator==(const Field&) const = default;
};

/// Layers of a body over a mesh, which reaches from the height of a layered field down by the field `thickness`.
struct Strata {
  std::vector<double> shares;  ///< of the thickness, from the bottom up; none if no field is layered
  std::string thickness;
};

/// A mesh coloured by one of its fields. The first is the default.
struct MeshLayer {
  std::shared_ptr<const Mesh> mesh;
  std::vector<Field> fields;
  bool backdrop = false;  ///< scenery, such as terrain: shaded by its relief, and not what the legend is for
  Strata strata;
  /// The keys of a current's x and y among the fields: of the whole body, and perhaps of the strata.
  std::vector<std::array<std::string, 2>> currents;
};

/// A raster coloured by one of its fields, which are stored row by row. The first is the default.
struct RasterLayer {
  Grid grid;
  std::vector<Field> fields;
  bool continuous = false;  ///< it samples smooth fields, so a smooth view interpolates where it magnifies
};

enum class VolumeLook { glow, slice, isosurface };

/// A volume that shows one of its fields. The first is the default.
struct VolumeLayer {
  Lattice lattice;
  std::vector<Field> fields;
  VolumeLook look = VolumeLook::glow;  ///< until the user picks another
};

/// Arrows, coloured by one of `fields`. The first is the default, and there is at least one.
struct VectorLayer {
  Lattice lattice;
  std::array<Field, 3> components;  ///< along x, y and z
  std::vector<Field> fields;
};

/// Particles, coloured by one of `fields`. The first is the default; with none they are plain scenery, such as a tool.
struct ParticleLayer {
  std::size_t count = 0;
  double diameter = 0;               ///< particles this far apart are drawn as a closed body
  std::array<Field, 3> positions;    ///< along x, y and z
  std::vector<Field> displacements;  ///< likewise, or none. The viewer adds a multiple of them to the positions.
  std::vector<Field> fields;

  /// A view of only those particles whose `field` reaches a threshold, which the user may change.
  struct Filter {
    std::string label;  ///< "Cracks only", or empty if there is no such view
    std::string field;
    double threshold = 0;
  };
  Filter filter;
};

/// Points of a plane scene, drawn over its maps as dots of a few pixels. Those whose positions are NaN are absent.
struct DotLayer {
  std::size_t count = 0;
  std::array<Field, 2> positions;  ///< along x and y
  std::vector<Field> fields;       ///< the first is the default, and there is at least one
};

/// Places, such as gauges.
struct MarkerLayer {
  std::vector<Point3> positions;
  std::vector<std::string> labels;  ///< one for each position, or none
  std::vector<Point3> offsets;      ///< likewise. Each is drawn as a line from its marker, in the scene's units.
};

/// Lines of the set-up, such as boundaries. Each pair of points is one segment.
struct LineLayer {
  std::vector<Point3> segments;
  bool fine = false;  ///< a web of hairlines, such as a mesh's edges: seen from above, and only when near enough
};

struct Layer {
  std::string name;
  std::variant<MeshLayer, RasterLayer, VolumeLayer, VectorLayer, ParticleLayer, DotLayer, MarkerLayer, LineLayer>
      content;
  bool hidden = false;  ///< until the user switches it on

  /// Those that can colour it.
  std::span<const Field> fields() const;
  /// Those that give its arrows, or the positions of its particles or dots.
  std::span<const Field> components() const;
  std::span<const Field> displacements() const;
  /// Null unless it is a volume or arrows.
  const Lattice* lattice() const;
  /// Null unless it is particles.
  const ParticleLayer* particles() const { return std::get_if<ParticleLayer>(&content); }
  /// Null unless it is dots.
  const DotLayer* dots() const { return std::get_if<DotLayer>(&content); }
  bool is_backdrop() const;
};

/// What a source shows, apart from the values of its fields. Layers are listed from the bottom up.
struct Scene {
  std::vector<Layer> layers;
  Box bounds;
  std::string length_unit = "m";
  double y_scale = 1;               ///< how long a unit of y is drawn, in units of x; negative if y runs downwards
  bool in_case_coordinates = true;  ///< a place in the scene may be written into the case, once it is in `case_crs`
  std::string crs;                  ///< WKT, or empty if unknown
  std::string case_crs;             ///< that of positions in the case
  /// From the least to the greatest z. A scene that has it is a box in true proportions, with y up. Its layers are
  /// volumes, arrows, particles, markers and lines, and its `y_scale` is 1.
  std::optional<std::array<double, 2>> depth;

  bool is_projected() const { return crs != case_crs; }
  bool has_heights() const;
  /// Such a scene, with a depth or without, shows no meshes or rasters.
  bool has_particles() const;
  bool has_displacements() const;
  /// Whether the `VolumeRenderer` draws it, and not the `Sampler`.
  bool is_rendered() const { return depth || has_particles(); }
  /// The bounds with the depth. Flat without one.
  Box3 box() const;
  /// The box that walls and axes are drawn on. It stands clear of particles, and leaves them some room to move.
  Box3 stage() const;
  /// One for each key, components and displacements included.
  std::vector<Field> fields() const;
  const Field& field(std::string_view key) const;
  /// The lowest layer that has the field.
  const Layer& layer_of(std::string_view key) const;
  /// The mesh that the field lies on.
  const std::shared_ptr<const Mesh>& mesh_of(std::string_view key) const;
  /// The number of values that the field has.
  std::size_t size_of(std::string_view key) const;
};

}  // namespace fieldscope

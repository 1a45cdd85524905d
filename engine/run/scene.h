#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/io/mesh.h"

namespace fieldscope {

/// The kind of colour map that suits a field.
enum class Palette { sequential, diverging, water, terrain };

enum class Location { cell, node };

/// How a field changes in a run, which decides how often it is stored.
enum class Cadence { constant, instant, cumulative };

struct Field {
  std::string key;  ///< unique in the scene
  std::string label;
  std::string unit;
  std::string height;  ///< the key of the field that lifts this one in 3D, and hides it where it is NaN
  Palette palette = Palette::sequential;
  Location location = Location::cell;
  Cadence cadence = Cadence::instant;
};

/// A mesh coloured by one of its fields. The first is the default.
struct MeshLayer {
  std::shared_ptr<const Mesh> mesh;
  std::vector<Field> fields;
  bool backdrop = false;  ///< scenery, such as terrain: shaded by its relief, and not what the legend is for
};

struct Point3 {
  double x = 0;
  double y = 0;
  double z = 0;
};

/// Labelled places, such as gauges.
struct MarkerLayer {
  std::vector<Point3> positions;
  std::vector<std::string> labels;
};

/// Lines of the set-up, such as boundaries. Each pair of points is one segment.
struct LineLayer {
  std::vector<Point3> segments;
};

struct Layer {
  std::string name;
  std::variant<MeshLayer, MarkerLayer, LineLayer> content;
};

/// What a source shows, apart from the values of its fields. Layers are listed from the bottom up.
struct Scene {
  std::vector<Layer> layers;
  Box bounds;
  std::string length_unit = "m";

  std::vector<Field> fields() const;
  const Field& field(std::string_view key) const;
  /// The mesh that the field lies on.
  const std::shared_ptr<const Mesh>& mesh_of(std::string_view key) const;
  /// The number of values that the field has.
  std::size_t size_of(std::string_view key) const;
};

}  // namespace fieldscope

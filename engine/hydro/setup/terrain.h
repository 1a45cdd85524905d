#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/base/log.h"
#include "engine/hydro/meshing/mesh_settings.h"
#include "engine/hydro/setup/input_settings.h"
#include "engine/io/mesh_topology.h"
#include "engine/io/projection.h"
#include "engine/run/sampler.h"

namespace fieldscope::hydro {

/// A terrain file as a sound mesh in metres, with heights positive upwards.
struct Terrain {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Neighbours> neighbours;
  Projection projection;            ///< from the file's coordinates
  std::optional<PixelGrid> pixels;  ///< of a raster that still lies north-up on the plane
  Box file_extent;
  std::vector<LogEntry> notes;
};

/// A shape from the file's coordinates. A radius is in metres already.
Shape on_plane(Shape shape, const Terrain& terrain);

/// Tells the user where the terrain lies.
std::string extent_hint(const Terrain& terrain);

/// The file's own cells, or generated ones. The sides of their bounding box, in the file's coordinates, become the
/// mesh's boundaries "west", "east", "south" and "north".
Terrain load_terrain(
    const InputSettings& input, const MeshSettings& meshing = {}, const StageHandler& stage = [](const std::string&) {},
    const SizeCheck& approve = [](std::size_t) {});

}  // namespace fieldscope::hydro

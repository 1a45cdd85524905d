#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/base/log.h"
#include "engine/hydro/meshing/mesh_settings.h"
#include "engine/hydro/meshing/segments.h"
#include "engine/hydro/meshing/surface.h"
#include "engine/io/projection.h"

namespace fieldscope::hydro::meshing {

/// A boundary that a mesh file names.
struct Mark {
  std::string name;
  bool open = false;
  std::vector<Segment> edges;
};

/// The terrain and the surveys of a case, on one plane.
struct Sources {
  Projection projection;                           ///< from the terrain's coordinates
  std::vector<std::unique_ptr<Surface>> surfaces;  ///< the later one counts
  std::vector<Mark> marks;                         ///< of the terrain
  std::vector<Segment> frames;                     ///< where the rasters were cut off
  Box bounds;                                      ///< of the terrain's part that is wanted
};

/// Of a raster, only the part around `wanted` is read. An area without a coordinate system is in the terrain's.
Sources read_sources(const InputSettings& terrain, const MeshSettings& settings, std::optional<Area> wanted,
                     const StageHandler& stage, std::vector<LogEntry>& notes);

}  // namespace fieldscope::hydro::meshing

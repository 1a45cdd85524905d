#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/base/series.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro {

enum class Precision { double_precision, single_precision };

enum class BoundaryType : std::int32_t { wall, level, discharge, open };

struct Boundary {
  std::string name;
  BoundaryType type = BoundaryType::wall;
  Series forcing;  ///< a level (m) or an inflow (m³/s)
  std::vector<CellSide> sides;
};

struct Numerics {
  Precision precision = Precision::double_precision;
  double cfl = 0.9;
  double longest_step = 60;  ///< s
  double dry_depth = 1e-5;   ///< m; thinner water does not move
  double gravity = 9.81;     ///< m/s²
};

/// What the maps count as water, in metres.
struct Thresholds {
  double wet_depth = 0.001;
  double arrival_rise = 0.01;
};

/// The water in each cell.
struct FlowState {
  std::vector<double> depth;
  std::vector<Point> discharge;  ///< depth times velocity, m²/s
};

/// A complete shallow-water problem, in metres and seconds and in the mesh's own order of cells.
struct Model {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Neighbours> neighbours;
  std::vector<double> bed;
  std::vector<double> manning;
  double mixing_length = 0.4;  ///< over the depth; von Kármán's constant
  FlowState initial;
  std::vector<Boundary> boundaries;  ///< an outer side that is in none is a wall
  std::vector<std::int32_t> gauge_cells;
  Numerics numerics;
  Thresholds thresholds;
};

/// A dry, frictionless model with walls all round.
Model dry_model(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Neighbours> neighbours);

}  // namespace fieldscope::hydro

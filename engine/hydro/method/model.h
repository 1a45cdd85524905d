#pragma once

#include <complex>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/series.h"
#include "engine/hydro/layers/layering.h"
#include "engine/hydro/method/clock.h"
#include "engine/hydro/method/weather.h"
#include "engine/io/archive.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro {

enum class Precision { double_precision, single_precision };

enum class BoundaryType : std::int32_t { wall, level, discharge, open, flather };

/// One constituent of a tide. At time t, a complex amplitude a stands for the real part of a e^(i speed t).
struct Harmonic {
  double speed = 0;                          ///< rad/s
  std::vector<std::complex<double>> level;   ///< m, for each side of the boundary
  std::vector<std::complex<double>> inflow;  ///< m²/s likewise, or none
};

struct Boundary {
  static constexpr std::size_t most_harmonics = 64;

  std::string name;
  BoundaryType type = BoundaryType::wall;
  Series forcing;  ///< a level (m) or an inflow (m³/s)
  std::vector<CellSide> sides;
  std::vector<Harmonic> tide;  ///< about the level, which is then not empty

  /// What the forcing and the tide together never exceed.
  double peak() const;
};

/// The bed slows the flow by g n² |u| u / h^(4/3), by C |u| u / h, or by τ u.
enum class DragLaw : std::int32_t { manning, quadratic, linear };

/// The terms of the horizontal viscosity, which add up.
struct Viscosity {
  double mixing_length = 0.4;  ///< over the depth; von Kármán's constant
  double smagorinsky = 0;      ///< C in ν = C² A |S|, for a cell of area A
  double constant = 0;         ///< m²/s
};

/// A line through which the discharge is recorded: what leaves these cells by these sides.
struct Section {
  std::string name;
  std::vector<CellSide> sides;
};

struct Numerics {
  Precision precision = Precision::double_precision;
  double cfl = 0.9;
  double longest_step = 60;  ///< s
  double dry_depth = 1e-5;   ///< m; thinner water does not move
  double gravity = 9.81;     ///< m/s²
  bool local_steps = false;  ///< large and shallow cells take longer steps, unless there are layers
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

/// Where another run left off.
struct HotStart {
  Clock clock;
  FlowState state;
  double tide_from;  ///< when its ramp began, or else begins now
  double weather_from;
  std::shared_ptr<const Archive> layers;  ///< its checkpoint, if it had any
};

/// A complete shallow-water problem, in metres and seconds and in the mesh's own order of cells.
struct Model {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Neighbours> neighbours;
  std::vector<double> bed;
  DragLaw drag_law = DragLaw::manning;
  std::vector<double> roughness;  ///< the law's n, C or τ
  Viscosity viscosity;
  std::vector<double> coriolis;  ///< f in 1/s, or none
  double density = 1025;         ///< kg/m³
  Weather weather;
  double ramp = 0;  ///< s, over which tides and weather grow from nothing
  Layering layering;
  FlowState initial;
  std::optional<HotStart> hot_start;  ///< replaces `initial` inside the mesh, but not beyond its open boundaries
  std::vector<Boundary> boundaries;   ///< an outer side that is in none is a wall
  std::vector<std::int32_t> gauge_cells;
  std::vector<Section> sections;
  Numerics numerics;
  Thresholds thresholds;

  const FlowState& start() const { return hot_start ? hot_start->state : initial; }
  double tide_from() const { return hot_start ? hot_start->tide_from : 0; }
  double weather_from() const { return hot_start ? hot_start->weather_from : 0; }
  double start_time() const { return hot_start ? hot_start->clock.time : 0; }
  /// Whether it needs more than the plain equations with Manning's law.
  bool is_coastal() const;
};

/// A dry, frictionless model with walls all round.
Model dry_model(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Neighbours> neighbours);

}  // namespace fieldscope::hydro

#pragma once

#include <functional>

#include "engine/hydro/method/shallow_water.h"

namespace fieldscope::test {

enum class Cells { triangles, quadrilaterals, mixed };

inline constexpr double gravity = 9.81;

using Surface = std::function<double(Point)>;

/// A grid over `box` whose inner nodes are moved at random by up to 15% of the spacing.
Mesh rough_mesh(const Box& box, int columns, int rows, Cells cells, const Surface& bed = {});

/// Still water up to `level`, which is taken at the centroids.
hydro::Model filled_model(Mesh mesh, const Surface& level);

Point centroid(const hydro::Model& model, std::size_t cell);

/// Makes a boundary of the outer sides on the line x = `x`.
void add_boundary(hydro::Model& model, double x, hydro::BoundaryType type, Series forcing = {});

/// Gives the last boundary a constituent, with the same complex amplitude on every side.
void add_tide(hydro::Model& model, double period, std::complex<double> amplitude);

/// A wind along x whose stress over the water's density is `stress`, in m²/s².
void add_wind(hydro::Model& model, double stress);

void add_layers(hydro::Model& model, int count);
/// `choose` tells which profile a place has; without it, the first. Add the boundaries before.
void add_tracer(hydro::Model& model, hydro::Tracer::Role role, std::vector<Series> profiles,
                const std::function<int(Point)>& choose = {});
/// Five uneven layers under a wind, with patchy salinity from 5 to 35, and a uniform dye.
hydro::Model with_salt_and_dye(hydro::Model model);

/// Beckmann and Haidvogel's seamount, 4500 m high in 5000 m of water, on so many squares each way.
hydro::Model seamount(int squares);

/// 4 by 1 km of bumpy beach, in cells that shrink fiftyfold towards the east. A tide of 20 minutes floods and bares it.
hydro::Model tidal_beach(Cells cells);

/// A reservoir at level 9 bursts over bumpy, sloping, dry ground, with an inflow behind it and an outlet ahead.
hydro::Model rough_dam_break(Cells cells);

/// Steps `flow` up to `time`, and returns its state then.
hydro::FlowState flow_until(hydro::ShallowWater& flow, double time);
hydro::FlowState simulate(const hydro::Model& model, Device device, double time);

/// The mean of |depth - exact| by area, over the cells where `exact` is not NaN.
double mean_depth_error(const hydro::Model& model, const hydro::FlowState& state, const Surface& exact);

double largest_discharge(const hydro::FlowState& state);

/// Adds a row for each kind of cell to a data-driven test, in the integer column "cells".
void add_cell_rows();
Cells fetch_cells();

}  // namespace fieldscope::test

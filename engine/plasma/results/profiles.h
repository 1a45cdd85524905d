#pragma once

// What a sheet's numbers mean: as tables, plots and meshes.

#include "engine/io/openpmd.h"
#include "engine/plasma/method/sheet.h"
#include "engine/plasma/results/columns.h"
#include "engine/plasma/setup/setup.h"
#include "engine/run/plot.h"

namespace fieldscope::plasma {

/// The block that makes a survey's places the columns of the grid.
inline Index2 whole_columns(const Domain& domain) { return {1, domain.nodes.y}; }

/// Adds a row for each column of a survey. `sample_time` is the time between its samples. With a `phase`, rows begin
/// with it.
void add_profiles(Columns& table, const Setup& setup, const Survey& columns, double sample_time,
                  std::optional<double> phase = {});
/// Of density, temperature and potential.
std::vector<Plot> profile_plots(const Setup& setup, const Survey& columns);

Columns energy_distributions(const Setup& setup, const Survey& survey);
/// The largest share of a species that lies above the bins.
double share_above_top(const Survey& survey);
Plot energy_plot(const Setup& setup, const Survey& survey);

/// With the meshes of a survey of single nodes, and no particles.
PmdIteration pmd_meshes(const Setup& setup, const Survey& nodes);

}  // namespace fieldscope::plasma

#include "engine/hydro/meshing/inspection.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/statistics.h"
#include "engine/hydro/method/step_levels.h"

namespace fieldscope::hydro {
namespace {

constexpr std::size_t most_cells_with_edges = 1'500'000;

/// As the solver chooses it, for the initial water at rest. NaN where that is dry.
float time_step_of(const Model& model, std::size_t cell, double inverse_reach) {
  const double depth = model.initial.depth[cell];
  if (depth <= model.thresholds.wet_depth) return NAN;
  const Numerics& numerics = model.numerics;
  return static_cast<float>(
      std::min(numerics.cfl / (inverse_reach * std::sqrt(numerics.gravity * depth)), numerics.longest_step));
}

LineLayer edges_of(const Model& model) {
  const Mesh& mesh = *model.mesh;
  LineLayer lines{.fine = true};
  for (std::int32_t cell = 0; cell < std::ssize(mesh.cells); ++cell) {
    for (int k = 0; k < mesh.cells[cell].sides(); ++k) {
      if ((*model.neighbours)[cell][k] > cell) continue;
      for (const std::int32_t node : mesh.cells[cell].side(k))
        lines.segments.push_back({mesh.nodes[node].x, mesh.nodes[node].y, 0});
    }
  }
  return lines;
}

std::string summary_of(const std::vector<float>& sizes, const std::vector<float>& qualities, std::vector<float> steps) {
  const auto [smallest, largest] = std::ranges::minmax(sizes);
  std::string text =
      fmt::format("Cells are {:.4g} to {:.4g} m wide. Their quality is {:.2f} at worst and {:.2f} in the median.",
                  smallest, largest, std::ranges::min(qualities), median(qualities));
  std::erase_if(steps, [](float step) { return std::isnan(step); });
  if (steps.empty()) return text;
  return text + fmt::format(" The initial water allows steps of {:.3g} s, and of {:.3g} s in the median cell.",
                            std::ranges::min(steps), median(steps));
}

}  // namespace

void add_inspection(const Model& model, bool show_edges, Scene& scene, HostFields& fields,
                    std::vector<LogEntry>& notes) {
  const Mesh& mesh = *model.mesh;
  std::vector<float>& qualities = fields["cell_quality"] = std::vector<float>(mesh.cells.size());
  std::vector<float>& sizes = fields["cell_size"] = qualities;
  std::vector<float>& steps = fields["time_step"] = qualities;
  const std::vector reaches = inverse_reaches(mesh, *model.neighbours);
  parallel_for(mesh.cells.size(), [&](std::size_t index) {
    const Cell& cell = mesh.cells[index];
    qualities[index] = static_cast<float>(mesh.quality(cell));
    sizes[index] = static_cast<float>(mesh.perimeter(cell) / cell.sides());
    steps[index] = time_step_of(model, index, reaches[index]);
  });
  notes.push_back({Severity::note, summary_of(sizes, qualities, steps)});

  MeshLayer cells{model.mesh,
                  {{"cell_quality", "Cell quality", "", "bed"},
                   {"time_step", "Local time step", "s", "bed"},
                   {"cell_size", "Cell size", "m", "bed"}}};
  const auto over_the_meshes =
      std::ranges::find_if(scene.layers, [](const Layer& layer) { return layer.fields().empty(); });
  const auto added = scene.layers.insert(over_the_meshes, {"Cells", std::move(cells), true});
  if (mesh.cells.size() <= most_cells_with_edges)
    scene.layers.insert(added + 1, {"Edges", edges_of(model), !show_edges});
}

}  // namespace fieldscope::hydro

#include <atomic>
#include <numeric>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/noise.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {
namespace {

Box3 bounds_of(std::span<const Region> solids, int dimension) {
  Box3 all = empty_box;
  for (std::size_t k = 0; k < solids.size(); ++k) {
    Box3 box = solids[k].bounds();
    if (dimension == 2) box.min.z = box.max.z = 0;
    if (!std::isfinite(length(box.size()))) {
      throw InputError("has no end; give its z or its range, or choose a plane body.space", record_path("solids", k));
    }
    include(all, box.min);
    include(all, box.max);
  }
  return all;
}

/// Eight layers across the thinnest side, or twenty in a plane, as far as two million cells allow.
double default_spacing(Point3 size, int dimension) {
  const bool plane = dimension == 2;
  const auto spacing_for = [&](double cells) {
    return std::pow(size.x * size.y * (plane ? 1 : size.z) / cells, 1.0 / dimension);
  };
  const double layer = plane ? std::min(size.x, size.y) / 20 : std::min({size.x, size.y, size.z}) / 8;
  return round_down_nicely(std::clamp(layer, spacing_for(2e6), spacing_for(plane ? 1e4 : 3e4)));
}

/// Whole cells, centred on the solids.
void lay_lattice(Particles& particles, const Box3& box, const BodySettings& body) {
  const int dimension = particles.dimension;
  for (int axis = 0; axis < dimension; ++axis) {
    if (box.size()[axis] == 0)
      throw InputError(fmt::format("they have no extent along {}", axis_names.at(axis)), "solids");
  }
  const double spacing = particles.spacing = body.spacing ? *body.spacing : default_spacing(box.size(), dimension);
  Point3 counts{1, 1, 1};
  for (int axis = 0; axis < dimension; ++axis) counts[axis] = std::max(1.0, std::round(box.size()[axis] / spacing));
  if (const double cells = counts.x * counts.y * counts.z; cells > CellList::most_cells) {
    throw InputError(fmt::format("gives {:.2g} lattice cells in a body {:.3g} m long, and the limit is {:.0g}", cells,
                                 length(box.size()), CellList::most_cells),
                     "body.spacing");
  }
  particles.cells.extent = {counts.as<int>()};
  particles.origin = box.centre() - (counts - Point3{1, 1, 1}) * (spacing / 2);
  for (int axis = 0; axis < dimension; ++axis) {
    if (std::abs(counts[axis] * spacing / box.size()[axis] - 1) < 0.01) continue;
    particles.notes.push_back(
        {Severity::warning, fmt::format("The spacing makes the body {:.4g} m along {}, instead of {:.4g}.",
                                        counts[axis] * spacing, axis_names.at(axis), box.size()[axis])});
  }
}

/// Notes the regions that hold the point as used.
bool lies_in(std::span<const Region> regions, Point3 point, std::vector<std::atomic_flag>& used) {
  bool inside = false;
  for (std::size_t k = 0; k < regions.size(); ++k) {
    if ((inside && used[k].test()) || !regions[k].contains(point)) continue;
    inside = true;
    if (!used[k].test()) used[k].test_and_set();
  }
  return inside;
}

void require_used(const std::vector<std::atomic_flag>& used, const std::string& list, const std::string& complaint) {
  for (std::size_t k = 0; k < used.size(); ++k) {
    if (!used[k].test()) throw InputError(complaint, record_path(list, k));
  }
}

/// From a sample of the cells.
double filled_share(std::int64_t cells, const std::function<bool(std::int64_t)>& is_filled) {
  constexpr int samples = 10'000;
  const auto is_hit = [&](int sample) {
    return is_filled(static_cast<std::int64_t>((lattice_noise(sample, 0) + 1) / 2 * static_cast<double>(cells)));
  };
  return static_cast<double>(std::ranges::count_if(std::views::iota(0, samples), is_hit)) / samples;
}

}  // namespace

Particles fill_solids(const Settings& settings, const CountCheck& approve) {
  const BodySettings& body = settings.body;
  if (!body.node_sets.empty()) throw InputError("they need a mesh", "body.node_sets");
  Particles particles{.dimension = body.dimension(), .one_in_a_cell = true, .on_lattice = body.jitter == 0};
  const std::vector solids = regions_of(settings.solids, body, "solids");
  const std::vector holes = regions_of(settings.holes, body, "holes");
  lay_lattice(particles, bounds_of(solids, particles.dimension), body);

  const Extent3 extent = particles.cells.extent;
  std::vector<std::atomic_flag> solids_used(solids.size());
  std::vector<std::atomic_flag> holes_used(holes.size());
  const auto is_filled = [&](std::int64_t cell) {
    const Point3 point = particles.origin + extent.place(cell).as<double>() * particles.spacing;
    return lies_in(solids, point, solids_used) && !lies_in(holes, point, holes_used);
  };
  const double expected = filled_share(extent.size(), is_filled) * static_cast<double>(extent.size());
  approve(expected);
  blaming("body.spacing", [&] { require_room_for_particles(expected, extent); });

  std::vector<std::int32_t>& starts = particles.cells.starts;
  starts.resize(extent.size() + 1);
  parallel_for(extent.size(), [&](std::int64_t cell) { starts[cell + 1] = is_filled(cell) ? 1 : 0; });
  require_used(solids_used, "solids", "holds no particle; choose a finer spacing");
  require_used(holes_used, "holes", "removes no particle. It lies outside, or is so thin that it should be a crack");
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (starts.back() == 0) throw InputError("they leave nothing of the solids", "holes");
  particles.places.resize(starts.back());
  parallel_for(extent.size(), [&](std::int64_t cell) {
    if (starts[cell + 1] == starts[cell]) return;
    Point3 point = extent.place(cell).as<double>();
    for (int axis = 0; axis < particles.dimension; ++axis) point[axis] += body.jitter * lattice_noise(cell, axis);
    particles.places[starts[cell]] = {static_cast<float>(point.x), static_cast<float>(point.y),
                                      static_cast<float>(point.z), 1};
  });
  particles.facets = lattice_facets(particles);
  for (const Facet& facet : particles.facets) include(particles.bounds, facet.centre);
  return particles;
}

}  // namespace fieldscope::fracture

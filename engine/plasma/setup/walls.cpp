#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/plasma/method/field_solver.h"
#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {
namespace {

constexpr std::size_t most_corners = 1000;
constexpr double highest_yield = 20;
constexpr int farthest_clearance = 6;  // cells; a particle that moves further in a step is always followed

std::vector<Segment> sides_of(const Shape& shape) {
  std::vector corners = Shape{shape.points, shape.radius * 1.0001}.outline();  // so that the sides lie outside a circle
  double area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) area += cross(corners[i], corners[(i + 1) % corners.size()]);
  if (area < 0) std::ranges::reverse(corners);
  std::vector<Segment> sides;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (const Point next = corners[(i + 1) % corners.size()]; next != corners[i]) sides.push_back({corners[i], next});
  }
  return sides;
}

void add_obstacle(Model& model, int wall, Shape shape, Point shift) {
  for (Point& point : shape.points) point = point + shift;
  const Point slack = model.domain.spacing * 1e-3 + Point{shape.radius, shape.radius};
  const Box corners = bounds_of(shape.points);
  Obstacle obstacle{wall, shape.points.front(), shape.radius, {}, {corners.min - slack, corners.max + slack}};
  const Point reach = model.domain.spacing * farthest_clearance;
  const Point far = model.domain.size() + reach;
  if (obstacle.bounds.max.x < -reach.x || obstacle.bounds.max.y < -reach.y || obstacle.bounds.min.x > far.x ||
      obstacle.bounds.min.y > far.y)
    return;
  if (shape.radius == 0) obstacle.sides = Stretch::added(model.segments, sides_of(shape));
  model.walls.obstacles.push_back(obstacle);
}

/// The whole cells between each cell and the nearest that a solid touches.
void find_clearances(Setup& setup) {
  const Domain& domain = setup.model.domain;
  const WallGeometry geometry = setup.geometry();
  WallModel& walls = setup.model.walls;
  walls.buried.resize(domain.cell_count());
  walls.clearances.resize(domain.cell_count());
  parallel_for(domain.cell_count(), [&](int i) {
    const Point corner = domain.position(domain.cell_at(i));
    walls.buried[i] = geometry.solid_at(corner + domain.spacing * 0.5) != none;
    const std::array ring{corner, corner + Point{domain.spacing.x, 0}, corner + domain.spacing,
                          corner + Point{0, domain.spacing.y}};
    bool touched = walls.buried[i] != 0;
    for (int k = 0; k < 4; ++k) {
      const Point from = ring.at(k) + (corner + domain.spacing * 0.5 - ring.at(k)) * 1e-6;
      const Point to = ring.at((k + 1) % 4) + (corner + domain.spacing * 0.5 - ring.at((k + 1) % 4)) * 1e-6;
      touched = touched || geometry.solid_at(from) != none || geometry.first_hit(from, to - from).wall != none;
    }
    walls.clearances[i] = touched ? 0 : farthest_clearance;
  });
  Domain cells = domain;
  cells.nodes = domain.cells;
  for (int ring = 1; ring < farthest_clearance; ++ring) {
    for (int i = 0; i < domain.cell_count(); ++i) {
      if (walls.clearances[i] != ring - 1) continue;
      for (int k = 0; k < 9; ++k) {
        std::uint8_t& beside = walls.clearances[cells.index(cells.node_at(i) + Index2{k % 3 - 1, k / 3 - 1})];
        beside = std::min<int>(beside, ring);
      }
    }
  }
  for (std::uint8_t& rings : walls.clearances) rings = std::max(rings - 1, 0);
}

Stretch add_yield(Model& model, const Series& yield, const std::string& key) {
  double highest = 0;
  for (const SeriesPoint& point : yield) {
    if (point.value < 0 || point.value > highest_yield)
      throw InputError(fmt::format("must be from 0 to {}", highest_yield), key);
    highest = std::max(highest, point.value);
  }
  model.most_births = std::max(model.most_births, static_cast<int>(std::ceil(highest)));
  return highest > 0 ? Stretch::added(model.tables, yield) : Stretch{};
}

int secondaries_of(const Settings& settings, const WallSettings& wall) {
  const std::string key = wall.key + ".secondaries";
  const auto first = std::ranges::find(settings.species, false, &SpeciesSettings::is_ion);
  if (first == settings.species.end()) throw InputError("it frees electrons, but there is no species of them", key);
  const int number =
      settings.species_named(wall.surface.secondaries.empty() ? first->name : wall.surface.secondaries, key);
  if (settings.species[number].is_ion) throw InputError("must be a species of electrons", key);
  return number;
}

}  // namespace

std::vector<Segment> sides_of_wall(const Setup& setup, int wall) {
  if (wall >= edge_count) return sides_of(setup.settings.walls[wall].shape);
  const auto [width, height] = setup.model.domain.size();
  return {std::array<Segment, edge_count>{
      {{{0, 0}, {0, height}}, {{width, height}, {width, 0}}, {{width, 0}, {0, 0}}, {{0, height}, {width, height}}}}
              .at(wall)};
}

// After Liang and Barsky.
Segment clipped(Segment segment, const Box& box) {
  const Point along = segment.to - segment.from;
  double first = 0;
  double last = 1;
  const auto clip = [&](double start, double way, double low, double high) {
    if (way == 0) return;
    first = std::max(first, std::min((low - start) / way, (high - start) / way));
    last = std::min(last, std::max((low - start) / way, (high - start) / way));
  };
  clip(segment.from.x, along.x, box.min.x, box.max.x);
  clip(segment.from.y, along.y, box.min.y, box.max.y);
  return {segment.from + along * first, segment.from + along * std::max(first, last)};
}

void add_solids(Setup& setup) {
  const std::vector<WallSettings>& walls = setup.settings.walls;
  if (walls.size() > most_electrodes)
    throw InputError(fmt::format("there may be at most {}", most_electrodes - edge_count), "solids");
  const Domain& domain = setup.model.domain;
  for (const WallType type : {WallType::dielectric, WallType::electrode}) {
    for (int wall = edge_count; wall < std::ssize(walls); ++wall) {
      const WallSettings& solid = walls[wall];
      if (solid.type != type) continue;
      if (std::ranges::count(edge_names, solid.name) > 0)
        throw InputError("an edge has this name", solid.key + ".name");
      if (solid.shape.points.size() > most_corners)
        throw InputError("it may have at most 1,000 corners", solid.key + ".shape");
      for (int image = 0; image < 9; ++image) {
        const Index2 turns{image % 3 - 1, image / 3 - 1};
        if ((turns.x == 0 || domain.periodic_x()) && (turns.y == 0 || domain.periodic_y()))
          add_obstacle(setup.model, wall, solid.shape, {turns.x * domain.size().x, turns.y * domain.size().y});
      }
    }
  }
  if (walls.size() > edge_count) find_clearances(setup);
}

void add_surfaces(Setup& setup) {
  for (const WallSettings& wall : setup.settings.walls) {
    const SurfaceSettings& given = wall.surface;
    Surface surface{.reflection = {given.ion_reflection, given.electron_reflection},
                    .yields = {add_yield(setup.model, given.ion_yield, wall.key + ".ion_yield"),
                               add_yield(setup.model, given.electron_yield, wall.key + ".electron_yield")},
                    .secondary_temperature = given.secondary_temperature,
                    .keeps_charge = wall.type == WallType::dielectric,
                    .is_open = wall.type == WallType::neumann};
    if (!given.electron_yield.empty() && value_at(given.electron_yield, 0) >= 1)
      setup.notes.push_back(
          {Severity::warning, wall.name + " frees an electron or more for each that it absorbs, however slow, so "
                                          "electrons may multiply without end. Give the yield against the energy."});
    if (wall.type == WallType::neumann && !wall.absorbs) surface.reflection = {1, 1};
    if (surface.yields[0].count + surface.yields[1].count > 0)
      surface.secondaries = secondaries_of(setup.settings, wall);
    setup.model.walls.surfaces.push_back(surface);
  }
}

}  // namespace fieldscope::plasma

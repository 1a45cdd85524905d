#include "tests/support/flows.h"

#include <QTest>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace fieldscope::test {

using namespace hydro;

Mesh rough_mesh(const Box& box, int columns, int rows, Cells cells, const Surface& bed) {
  Mesh mesh = grid_mesh(box, columns, rows, cells == Cells::triangles);
  std::mt19937 random(static_cast<unsigned>(columns * rows));
  const auto shift = [&] { return 0.3 * (static_cast<double>(random()) / std::mt19937::max() - 0.5); };
  const Point spacing{box.width() / columns, box.height() / rows};
  const Box inner{box.min + spacing * 0.5, box.max - spacing * 0.5};
  for (Point& node : mesh.nodes) {
    if (inner.contains(node)) node = node + Point{shift() * spacing.x, shift() * spacing.y};
  }
  if (bed) std::ranges::transform(mesh.nodes, mesh.heights.begin(), bed);
  for (std::size_t index = 0, squares = mesh.cells.size(); cells == Cells::mixed && index < squares; ++index) {
    if (shift() > 0) continue;
    const auto [a, b, c, d] = mesh.cells[index].nodes;
    mesh.cells[index] = {{a, b, c, Cell::no_node}};
    mesh.cells.push_back({{a, c, d, Cell::no_node}});
  }
  return mesh;
}

Model filled_model(Mesh mesh, const Surface& level) {
  auto neighbours = std::make_shared<const Neighbours>(find_neighbours(mesh));
  Model model = dry_model(std::make_shared<const Mesh>(std::move(mesh)), std::move(neighbours));
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
    model.initial.depth[cell] = std::max(level(centroid(model, cell)) - model.bed[cell], 0.0);
  }
  return model;
}

Point centroid(const Model& model, std::size_t cell) { return model.mesh->centroid(model.mesh->cells[cell]); }

void add_boundary(Model& model, double x, BoundaryType type, Series forcing) {
  Boundary& boundary = model.boundaries.emplace_back("boundary", type, std::move(forcing));
  for (const CellSide outer : outer_sides(*model.mesh, *model.neighbours)) {
    const auto on_line = [&](std::int32_t node) { return std::abs(model.mesh->nodes[node].x - x) < 1e-9; };
    if (std::ranges::all_of(model.mesh->cells[outer.cell].side(outer.side), on_line)) boundary.sides.push_back(outer);
  }
}

void add_tide(Model& model, double period, std::complex<double> amplitude) {
  Boundary& boundary = model.boundaries.back();
  boundary.tide.push_back({2 * std::numbers::pi / period, std::vector(boundary.sides.size(), amplitude)});
}

void add_wind(Model& model, double stress) {
  constexpr double air_density = 1.225;
  model.weather = {.times = {0}, .air = {{.wind = {10, 0}}}, .wind_drag = stress * model.density / (100 * air_density)};
}

void add_layers(Model& model, int count) { model.layering.shares.assign(count, 1.0 / count); }

void add_tracer(Model& model, Tracer::Role role, std::vector<Series> profiles,
                const std::function<int(Point)>& choose) {
  Tracer tracer{.key = std::to_string(model.layering.tracers.size()),
                .role = role,
                .profiles = std::move(profiles),
                .inflows = std::vector<Series>(model.boundaries.size())};
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
    tracer.profile_of.push_back(choose ? choose(centroid(model, cell)) : 0);
  model.layering.tracers.push_back(std::move(tracer));
}

Model with_salt_and_dye(Model model) {
  const Box box = bounds_of(model.mesh->nodes);
  model.layering.shares = {0.1, 0.2, 0.3, 0.25, 0.15};
  model.layering.horizontal_diffusivity = 0.5;
  model.viscosity.smagorinsky = 0.2;
  model.coriolis.assign(model.bed.size(), 1e-4);
  add_wind(model, 2e-4);
  add_tracer(model, Tracer::Role::salinity, {{{0, 20}, {4, 35}}, {{0, 5}}},
             [&](Point p) { return std::sin(40 * p.x / box.width()) > p.y / box.height(); });
  model.layering.tracers.back().inflows.front() = {{0, 35}, {1000, 10}};
  add_tracer(model, Tracer::Role::passive, {{{0, 7}}});
  return model;
}

Model seamount(int squares) {
  const auto bed = [](Point p) { return -5000 + 4500 * std::exp(-dot(p, p) / (40'000.0 * 40'000)); };
  return filled_model(rough_mesh({{-160'000, -160'000}, {160'000, 160'000}}, squares, squares, Cells::triangles, bed),
                      [](Point) { return 0; });
}

Model tidal_beach(Cells cells) {
  Mesh mesh = rough_mesh({{0, 0}, {1, 1000}}, 80, 10, cells);
  for (std::size_t node = 0; node < mesh.nodes.size(); ++node) {
    Point& p = mesh.nodes[node];
    p.x = 4000 * std::expm1(-4 * p.x) / std::expm1(-4);
    mesh.heights[node] = -1 - 0.003 * (4000 - p.x) + 1.2 * std::sin(p.x / 110) * std::cos(p.y / 130);
  }
  Model model = filled_model(std::move(mesh), [](Point) { return 0; });
  std::ranges::fill(model.roughness, 0.025);
  add_boundary(model, 0, BoundaryType::level, {{0, 0}});
  add_tide(model, 1200, {0, 1});
  return model;
}

Model rough_dam_break(Cells cells) {
  const auto bed = [](Point p) {
    return 3 - 0.03 * p.x + 1.5 * std::sin(p.x / 5) * std::cos(p.y / 4) + 0.3 * std::sin(p.x * p.y);
  };
  Model model =
      filled_model(rough_mesh({{0, 0}, {100, 40}}, 75, 30, cells, bed), [](Point p) { return p.x < 25 ? 9 : -9; });
  std::ranges::fill(model.roughness, 0.02);
  add_boundary(model, 0, BoundaryType::discharge, {{0, 0}, {40, 100}});
  add_boundary(model, 100, BoundaryType::open);
  return model;
}

FlowState flow_until(ShallowWater& flow, double time) {
  while (flow.clock().time < time) flow.advance(100, time);
  return flow.state(time);
}

FlowState simulate(const Model& model, Device device, double time) {
  return flow_until(*ShallowWater::create(Executor(device), model), time);
}

double mean_depth_error(const Model& model, const FlowState& state, const Surface& exact) {
  double error = 0;
  double area = 0;
  for (std::size_t cell = 0; cell < state.depth.size(); ++cell) {
    const double expected = exact(centroid(model, cell));
    if (std::isnan(expected)) continue;
    area += model.mesh->area(model.mesh->cells[cell]);
    error += model.mesh->area(model.mesh->cells[cell]) * std::abs(state.depth[cell] - expected);
  }
  return error / area;
}

double largest_discharge(const FlowState& state) {
  return length(std::ranges::max(state.discharge, {}, [](Point each) { return length(each); }));
}

void add_cell_rows() {
  QTest::addColumn<int>("cells");
  QTest::newRow("triangles") << static_cast<int>(Cells::triangles);
  QTest::newRow("quadrilaterals") << static_cast<int>(Cells::quadrilaterals);
  QTest::newRow("mixed") << static_cast<int>(Cells::mixed);
}

Cells fetch_cells() {
  QFETCH(int, cells);
  return static_cast<Cells>(cells);
}

}  // namespace fieldscope::test

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/plasma/setup/links.h"

namespace fieldscope::plasma {
namespace {

constexpr std::size_t most_irregular = 12'000;

PlainProblem plain_problem(const Settings& settings) {
  PlainProblem problem;
  for (int edge = 0; edge < edge_count; ++edge) {
    const WallType type = settings.walls[edge].type;
    if (type != WallType::periodic)
      problem.edges.at(edge) = type == WallType::dirichlet ? EdgeKind::dirichlet : EdgeKind::neumann;
  }
  problem.floats = std::ranges::none_of(settings.walls, &WallSettings::conducts);
  problem.leaks = !problem.floats && std::ranges::count(problem.edges, EdgeKind::dirichlet) == 0;
  if (problem.floats && !settings.solids.empty())
    throw InputError("a dielectric needs an electrode or a Dirichlet edge, which fixes the potential", "solids");
  return problem;
}

/// Gauss's law for each free node, divided by its permittivity, so that within one medium it is the plain equation.
void add_rows(Setup& setup, const Links& links) {
  const Domain& domain = setup.model.domain;
  FieldModel& model = setup.model.field;
  model.row_scales.resize(domain.node_count());
  for (int node = 0; node < domain.node_count(); ++node) {
    if (links.conductor(node) != none) continue;
    const std::array around{links.at(node, 0, 0), links.at(node, 0, 1), links.at(node, 1, 0), links.at(node, 1, 1)};
    double plain = 0;
    double filled = 0;
    for (const Link& link : around) {
      plain += link.plain;
      filled += link.plain * link.permittivity;
    }
    const double scale = model.row_scales[node] = plain / filled;

    const Index2 place = domain.node_at(node);
    const double leak =
        model.plain.leaks && place.x == 0 ? domain.share(place).y * domain.spacing.y / domain.spacing.x : 0;
    IrregularRow row{node, {Term{node, -plain - leak}}};
    for (int k = 0; k < 4; ++k) {
      const Link& link = around.at(k);
      if (link.to == none) continue;
      row.difference[0].weight += scale * link.conductance();
      const int conductor = links.conductor(link.to);
      if (conductor == none || conductor >= edge_count)
        row.difference.at(k + 1) = {link.to, link.plain - (conductor == none ? scale * link.conductance() : 0)};
    }
    if (std::ranges::any_of(row.difference, [&](Term term) { return std::abs(term.weight) > 1e-10 * plain; }))
      model.irregular.push_back(row);
  }
  if (model.irregular.size() > most_irregular) {
    throw InputError(
        fmt::format(
            "{} nodes lie along their surfaces, and the limit is {}; use fewer cells, or make walls of the edges",
            format_count(model.irregular.size()), format_count(most_irregular)),
        "solids");
  }
}

/// Of the parabola through a node and its neighbours at these distances.
Slope central_slope(int node, double behind, double ahead) {
  return {node, ahead / (behind * (behind + ahead)), (behind - ahead) / (behind * ahead),
          -behind / (ahead * (behind + ahead))};
}

/// From the links of a node that run through the gas, if it has any along the axis.
std::optional<Slope> own_slope(const Domain& domain, const Links& links, int node, int axis) {
  const Link behind = links.at(node, axis, 0);
  const Link ahead = links.at(node, axis, 1);
  const double spacing = axis == 0 ? domain.spacing.x : domain.spacing.y;
  const double a = behind.reach * spacing;
  const double b = ahead.reach * spacing;
  if (behind.open && ahead.open) return central_slope(node, a, b);
  if (!behind.open && !ahead.open) return {};
  if (links.conductor(node) == none && (behind.to == none || ahead.to == none)) return Slope{node};  // a Neumann edge
  // At a wall, Gauss's law carries the field from the middle of the link to the node.
  const double flux = 1 / (vacuum_permittivity * (ahead.open ? ahead : behind).plain * spacing);
  return ahead.open ? Slope{node, 0, 1 / b, -1 / b, -flux} : Slope{node, 1 / a, -1 / a, 0, flux};
}

/// A node just inside a solid takes the field of one beside it, for the particles in the cells that the surface cuts.
Slope slope_at(const Domain& domain, const Links& links, int node, int axis) {
  constexpr std::array<Index2, 9> nearest_first{
      {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  for (const Index2 offset : nearest_first) {
    const Index2 other = domain.node_at(node) + (axis == 0 ? offset : Index2{offset.y, offset.x});
    if ((!domain.periodic_x() && (other.x < 0 || other.x > domain.cells.x)) ||
        (!domain.periodic_y() && (other.y < 0 || other.y > domain.cells.y)))
      continue;
    if (const std::optional slope = own_slope(domain, links, domain.index(other), axis)) return *slope;
  }
  const Link behind = links.at(node, axis, 0);
  const Link ahead = links.at(node, axis, 1);
  if (links.conductor(node) != none || behind.to == none || ahead.to == none) return {node};
  const double spacing = axis == 0 ? domain.spacing.x : domain.spacing.y;
  return central_slope(node, behind.reach * spacing, ahead.reach * spacing);
}

double gas_area(const WallGeometry& geometry, Index2 node) {
  const Domain& domain = geometry.domain;
  double quarters = 0;
  for (const Point offset : {Point{-0.25, -0.25}, {0.25, -0.25}, {-0.25, 0.25}, {0.25, 0.25}}) {
    const Point place = domain.wrapped({node.x + offset.x, node.y + offset.y});
    quarters += domain.contains(place) && geometry.solid_at(domain.in_metres(place)) == none ? 1 : 0;
  }
  return quarters / 4 * domain.spacing.x * domain.spacing.y;
}

/// An electrode's charge is the flux that leaves it, less the space charge that weighting has put on its nodes.
Gauge charge_gauge(Model& model, const Links& links, int wall, std::span<const int> nodes) {
  std::vector<Term> potential;
  std::vector<Term> charge;
  double own = 0;
  for (const int node : nodes) {
    bool is_outer = false;
    for (int k = 0; k < 9; ++k)
      is_outer = is_outer ||
                 links.conductor(model.domain.index(model.domain.node_at(node) + Index2{k % 3 - 1, k / 3 - 1})) != wall;
    if (is_outer) charge.push_back({node, -1});
    for (int k = 0; k < 4; ++k) {
      const Link link = links.at(node, k / 2, k % 2);
      if (link.to == none || links.conductor(link.to) == wall) continue;
      potential.push_back({link.to, -vacuum_permittivity * link.conductance()});
      own -= potential.back().weight;
    }
  }
  if (!nodes.empty()) potential.push_back({nodes.front(), own});
  return {Stretch::added(model.field.terms, potential), Stretch::added(model.field.terms, charge)};
}

void add_electrodes(Setup& setup, const Links& links) {
  FieldModel& model = setup.model.field;
  model.owners.assign(setup.model.domain.node_count(), none);
  for (int wall = 0; wall < std::ssize(setup.settings.walls); ++wall) {
    const WallSettings& settings = setup.settings.walls[wall];
    if (!settings.conducts()) continue;
    std::vector<int> nodes;
    for (int node = 0; node < std::ssize(model.owners); ++node) {
      if (links.conductor(node) == wall)
        model.owners[nodes.emplace_back(node)] = static_cast<int>(model.electrodes.size());
    }
    if (nodes.empty() && wall >= edge_count)
      throw InputError("it covers no node of the grid; make it thicker, or the cells smaller", settings.key + ".shape");
    model.electrodes.push_back({.wall = wall, .charge = charge_gauge(setup.model, links, wall, nodes)});
  }
}

void require_visible_dielectrics(const Setup& setup) {
  const Domain& domain = setup.model.domain;
  std::set<int> seen;
  for (int cell = 0; cell < std::ssize(setup.model.walls.buried); ++cell) {
    if (setup.model.walls.buried[cell] != 0)
      seen.insert(setup.geometry().solid_at(domain.position(domain.cell_at(cell)) + domain.spacing * 0.5));
  }
  for (int wall = edge_count; wall < std::ssize(setup.settings.walls); ++wall) {
    if (!setup.settings.walls[wall].conducts() && !seen.contains(wall))
      throw InputError("it fills no cell of the grid; make it thicker, or the cells smaller",
                       setup.settings.walls[wall].key + ".shape");
  }
}

}  // namespace

void add_stencils(Setup& setup) {
  const Domain& domain = setup.model.domain;
  FieldModel& model = setup.model.field;
  model.plain = plain_problem(setup.settings);
  require_visible_dielectrics(setup);
  const Links links(setup);
  add_electrodes(setup, links);
  add_rows(setup, links);
  model.slopes.resize(domain.node_count());
  model.gas_areas.resize(domain.node_count());
  parallel_for(domain.node_count(), [&](int node) {
    model.slopes[node] = {slope_at(domain, links, node, 0), slope_at(domain, links, node, 1)};
    model.gas_areas[node] = gas_area(setup.geometry(), domain.node_at(node));
  });
  if (std::ranges::max(model.gas_areas) == 0)
    throw InputError("they fill the whole domain; lengths are in metres", "solids");
  model.fixed_charge = model.gas_areas;
  blaming("field.background", [&] {
    for (int node = 0; node < domain.node_count(); ++node)
      model.fixed_charge[node] *=
          elementary_charge * setup.settings.field.background(domain.position(domain.node_at(node)));
  });
}

}  // namespace fieldscope::plasma

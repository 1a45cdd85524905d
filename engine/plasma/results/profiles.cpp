#include "engine/plasma/results/profiles.h"

#include <cmath>
#include <functional>
#include <numeric>

namespace fieldscope::plasma {
namespace {

double or_zero(double value) { return std::isnan(value) ? 0 : value; }

/// What turns a sum of speeds over an area, in m², into A/m².
double current_of_one(const Model& model, int kind, double area) {
  return area > 0 ? model.kinds[kind].charge * elementary_charge * Moments::unit_speed(model.kinds[kind]) *
                        model.weight / area
                  : 0;
}

double share_in_bin(const Survey& survey, int kind, int bin) {
  const std::span counts = std::span(survey.values).subspan(survey.sheet.spectrum(kind), Sheet::bins);
  return counts[bin] / std::max(std::reduce(counts.begin(), counts.end()), 1.0);
}

/// The share of a species that lies in each bin, for each eV.
std::vector<double> distribution_of(const EnergyBins& bins, const Survey& survey, int kind) {
  std::vector<double> shares(EnergyBins::count);
  for (int bin = 0; bin < EnergyBins::count; ++bin) shares[bin] = share_in_bin(survey, kind, bin) / bins.width(bin);
  return shares;
}

}  // namespace

void add_profiles(Columns& table, const Setup& setup, const Survey& columns, double sample_time,
                  std::optional<double> phase) {
  const Model& model = setup.model;
  const auto name = [&](const char* quantity, int kind) { return quantity + setup.settings.species[kind].name; };
  for (int column = 0; column < columns.sheet.places; ++column) {
    const double area = model.domain.share({column, 0}).x * model.domain.spacing.x * model.domain.size().y;
    if (phase) table.add("phase", *phase);
    table.add("x", column * model.domain.spacing.x);
    table.add("potential", columns.mean(Sheet::potential, column));
    table.add("field_x", columns.mean(Sheet::field_x, column));
    for (int kind = 0; kind < model.species(); ++kind) {
      table.add(name("density_", kind), columns.mean(Sheet::density(kind), column));
      table.add(name("temperature_", kind), or_zero(columns.moments(kind, column).temperature()));
    }
    for (int kind = 0; kind < model.species(); ++kind) {
      const Moments moments = columns.moments(kind, column);
      const double scale = current_of_one(model, kind, area);
      table.add(name("current_x_", kind), scale * moments.speed.x);
      table.add(name("current_y_", kind), scale * moments.speed.y);
      table.add(name("heating_", kind), scale * moments.power);
    }
    if (!model.collisions.channels.empty())
      table.add("ionisation_rate",
                columns.mean(columns.sheet.ionisations(), column) * model.weight / (area * sample_time));
    table.end_row();
  }
}

std::vector<Plot> profile_plots(const Setup& setup, const Survey& columns) {
  const auto curve = [&](std::string name, const std::function<double(int)>& value) {
    Curve made{std::move(name), std::vector<double>(columns.sheet.places)};
    for (int column = 0; column < columns.sheet.places; ++column) made.y[column] = value(column);
    return made;
  };
  const std::vector x = curve("", [&](int column) { return column * setup.model.domain.spacing.x; }).y;
  std::vector<Plot> plots{{"Density", "x (m)", "Density (m⁻³)", x},
                          {"Temperature", "x (m)", "Temperature (eV)", x},
                          {"Potential", "x (m)", "Potential (V)", x}};
  for (int kind = 0; kind < columns.sheet.species; ++kind) {
    const std::string& name = setup.settings.species[kind].name;
    plots[0].curves.push_back(curve(name, [&](int column) { return columns.mean(Sheet::density(kind), column); }));
    plots[1].curves.push_back(curve(name, [&](int column) { return columns.moments(kind, column).temperature(); }));
  }
  plots[2].curves.push_back(curve("potential", [&](int column) { return columns.mean(Sheet::potential, column); }));
  return plots;
}

Columns energy_distributions(const Setup& setup, const Survey& survey) {
  const EnergyBins& bins = setup.model.energy_bins;
  std::vector<std::vector<double>> shares(setup.model.kinds.size());
  for (int kind = 0; kind < survey.sheet.species; ++kind) shares[kind] = distribution_of(bins, survey, kind);
  Columns table;
  for (int bin = 0; bin < EnergyBins::count; ++bin) {
    table.add("energy", bins.middle(bin));
    table.add("width", bins.width(bin));
    for (int kind = 0; kind < survey.sheet.species; ++kind) {
      table.add("edf_" + setup.settings.species[kind].name, shares[kind][bin]);
      table.add("epf_" + setup.settings.species[kind].name, shares[kind][bin] / std::sqrt(bins.middle(bin)));
    }
    table.end_row();
  }
  return table;
}

double share_above_top(const Survey& survey) {
  double largest = 0;
  for (int kind = 0; kind < survey.sheet.species; ++kind)
    largest = std::max(largest, share_in_bin(survey, kind, EnergyBins::count));
  return largest;
}

Plot energy_plot(const Setup& setup, const Survey& survey) {
  const EnergyBins& bins = setup.model.energy_bins;
  Plot plot{.title = "Electron energy", .x_label = "Energy (eV)", .y_label = "EEPF (eV⁻³ᐟ²)", .logarithmic_y = true};
  std::vector<std::vector<double>> shares;
  for (int kind = 0; kind < survey.sheet.species; ++kind) {
    if (!setup.model.kinds[kind].is_electron) continue;
    plot.curves.push_back({setup.settings.species[kind].name});
    shares.push_back(distribution_of(bins, survey, kind));
  }
  for (int bin = 0; bin < EnergyBins::count; ++bin) {
    std::vector<double> values(shares.size());
    std::ranges::transform(shares, values.begin(),
                           [&](const auto& own) { return own[bin] / std::sqrt(bins.middle(bin)); });
    if (std::reduce(values.begin(), values.end()) > 0) plot.append(bins.middle(bin), values);
  }
  return plot;
}

PmdIteration pmd_meshes(const Setup& setup, const Survey& nodes) {
  const Model& model = setup.model;
  PmdIteration iteration{.step = model.step,
                         .columns = model.domain.nodes.x,
                         .rows = model.domain.nodes.y,
                         .spacing = model.domain.spacing};
  const auto add = [&](std::string name, PmdIteration::Dimension dimension, int components,
                       const std::function<double(int, int)>& value) {
    auto& mesh = iteration.meshes.emplace_back(std::move(name), dimension,
                                               std::vector(components, std::vector<double>(nodes.sheet.places)));
    for (int axis = 0; axis < components; ++axis) {
      for (int node = 0; node < nodes.sheet.places; ++node) mesh.components[axis][node] = value(node, axis);
    }
  };
  add("phi", {2, 1, -3, -1}, 1, [&](int node, int) { return nodes.mean(Sheet::potential, node); });
  add("E", {1, 1, -3, -1}, 3, [&](int node, int axis) {
    return model.fixed.electric[axis] + (axis < 2 ? nodes.mean(Sheet::field_x + axis, node) : 0);
  });
  if (setup.strongest_field > 0)
    add("B", {0, 1, -2, -1}, 3, [&](int node, int axis) {
      return model.magnetic_map.empty() ? model.fixed.magnetic[axis] : model.magnetic_map[node][axis];
    });
  for (int kind = 0; kind < model.species(); ++kind) {
    const std::string& name = setup.settings.species[kind].name;
    add(name + "_density", {-3, 0, 0, 0}, 1, [&](int node, int) { return nodes.mean(Sheet::density(kind), node); });
    add(name + "_temperature", {2, 1, -2, 0}, 1,
        [&](int node, int) { return or_zero(nodes.moments(kind, node).temperature()) * elementary_charge; });
    add(name + "_J", {-2, 0, 0, 1}, 3, [&](int node, int axis) {
      return current_of_one(model, kind, model.field.gas_areas[node]) * nodes.moments(kind, node).speed[axis];
    });
  }
  return iteration;
}

}  // namespace fieldscope::plasma

#include "engine/plasma/results/impacts.h"

#include <numeric>

namespace fieldscope::plasma {
namespace {

constexpr double angle_width = 90.0 / angle_bins;

}  // namespace

Impacts::Impacts(const Setup& setup, const Plasma& plasma) : bins_(setup.model.energy_bins) {
  const Buffer<Word>& all = plasma.observer().impact_counts();
  for (int wall = 0; wall < std::ssize(setup.settings.walls); ++wall) {
    for (int kind = 0; kind < setup.model.species() && takes_particles(setup.settings.walls[wall]); ++kind) {
      const SpeciesSettings& species = setup.settings.species[kind];
      Pair& pair = pairs_.emplace_back(species.name, setup.settings.walls[wall].name, species.is_ion,
                                       std::vector<Word>(impact_bins));
      if (all.size() > 0)
        copy_to_host(all.executor(), pair.counts.data(),
                     all.data() + Index{setup.model.ledger().absorbed(wall, kind)} * impact_bins,
                     impact_bins * sizeof(Word));
      pair.total = static_cast<double>(std::reduce(pair.counts.begin(), pair.counts.end()));
    }
  }
}

double Impacts::Pair::share(int first_energy, int energies, int first_angle, int angles) const {
  Word sum = 0;
  for (int energy = first_energy; energy < first_energy + energies; ++energy) {
    const auto row = counts.begin() + energy * angle_bins + first_angle;
    sum += std::reduce(row, row + angles);
  }
  return static_cast<double>(sum) / std::max(total, 1.0);
}

Columns Impacts::by_energy() const {
  Columns table;
  for (int bin = 0; bin < EnergyBins::count; ++bin) {
    table.add("energy", bins_.middle(bin));
    table.add("width", bins_.width(bin));
    for (const Pair& pair : pairs_)
      table.add(pair.species + "_on_" + pair.wall, pair.share(bin, 1, 0, angle_bins) / bins_.width(bin));
    table.end_row();
  }
  return table;
}

Columns Impacts::by_angle() const {
  Columns table;
  for (int bin = 0; bin < angle_bins; ++bin) {
    table.add("angle", (bin + 0.5) * angle_width);
    for (const Pair& pair : pairs_)
      table.add(pair.species + "_on_" + pair.wall, pair.share(0, EnergyBins::count + 1, bin, 1) / angle_width);
    table.end_row();
  }
  return table;
}

Columns Impacts::by_both() const {
  Columns table;
  for (const Pair& pair : pairs_) {
    for (int bin = 0; bin < EnergyBins::count * angle_bins && pair.of_ions; ++bin) {
      if (pair.counts[bin] == 0) continue;
      const int energy = bin / angle_bins;
      table.add("wall", pair.wall);
      table.add("species", pair.species);
      table.add("energy", bins_.middle(energy));
      table.add("width", bins_.width(energy));
      table.add("angle", (bin % angle_bins + 0.5) * angle_width);
      table.add("distribution", pair.share(energy, 1, bin % angle_bins, 1) / (bins_.width(energy) * angle_width));
      table.end_row();
    }
  }
  return table;
}

Plot Impacts::ion_plot() const {
  Plot plot{"Ions on walls", "Energy (eV)", "Distribution (eV⁻¹)"};
  int used = 0;
  for (const Pair& pair : pairs_) {
    if (!pair.of_ions) continue;
    Curve& curve = plot.curves.emplace_back(pair.species + " on " + pair.wall);
    for (int bin = 0; bin < EnergyBins::count; ++bin) {
      if (curve.y.emplace_back(pair.share(bin, 1, 0, angle_bins) / bins_.width(bin)) > 0)
        used = std::max(used, bin + 1);
    }
  }
  for (Curve& curve : plot.curves) curve.y.resize(used);
  for (int bin = 0; bin < used; ++bin) plot.x.push_back(bins_.middle(bin));
  return plot;
}

double Impacts::share_above_top() const {
  double largest = 0;
  for (const Pair& pair : pairs_) largest = std::max(largest, pair.share(EnergyBins::count, 1, 0, angle_bins));
  return largest;
}

}  // namespace fieldscope::plasma

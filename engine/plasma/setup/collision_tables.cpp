#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/plasma/gases/gas.h"
#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {
namespace {

/// A gas with its cross sections and its ions.
struct Gas {
  const GasSettings& settings;
  std::string key;
  double density = 0;
  GasProperties properties;
  int ion = none;
  int negative_ion = none;

  bool has(Reaction reaction) const {
    return std::ranges::count(properties.electrons, reaction, &CrossSection::reaction) > 0;
  }
};

double density_of(const GasSettings& gas, const std::string& key) {
  if (gas.pressure.has_value() == gas.density.has_value())
    throw InputError("give either a pressure or a density", key + ".pressure");
  if (gas.pressure && gas.temperature == 0) throw InputError("a gas at 0 K needs a density instead", key + ".pressure");
  return gas.density.value_or(gas.pressure.value_or(0) / (boltzmann * gas.temperature));
}

/// The species of that name, or else the only ion of that charge and, if it is given, of that mass.
int ion_for(const Settings& settings, const std::string& name, int charge, std::optional<double> mass,
            const std::string& key) {
  if (!name.empty()) {
    const int number = settings.species_named(name, key);
    if (!settings.species[number].is_ion || settings.species[number].charge() != charge)
      throw InputError(fmt::format("must be an ion of charge {:+}", charge), key);
    return number;
  }
  std::vector<std::string> names;
  for (const SpeciesSettings& species : settings.species) {
    if (species.is_ion && species.charge() == charge && (!mass || std::abs(species.mass() / *mass - 1) < 0.03))
      names.push_back(species.name);
  }
  if (names.size() > 1) throw InputError("a value is needed, as it could be any of " + joined(names), key);
  return names.empty() ? none : settings.species_named(names.front(), key);
}

void doubt(Setup& setup, const Gas& gas) {
  const auto warn = [&](const std::string& text) {
    setup.notes.push_back({Severity::warning, gas.settings.name + ": " + text});
  };
  if (gas.settings.temperature > 0 && gas.settings.temperature < 4)
    warn(fmt::format("its temperature of {:g} is in kelvin, not in eV.", gas.settings.temperature));
  if (gas.ion != none && setup.model.kinds[gas.ion].mass > 1.03 * gas.properties.mass)
    warn("its ion is heavier than its molecule.");
  if (gas.negative_ion != none)
    warn(
        "its negative ions are lost only at walls, as there is no recombination or detachment. Where the plasma traps "
        "them, they pile up with time.");
}

Gas prepare_gas(Setup& setup, std::size_t number) {
  const Settings& settings = setup.settings;
  Gas gas{settings.gases[number], record_path("gases", number)};
  gas.density = density_of(gas.settings, gas.key);
  gas.properties = load_gas(gas.settings, gas.key, gas.density, setup.notes);
  gas.ion = ion_for(settings, gas.settings.ion, 1, gas.properties.mass, gas.key + ".ion");
  if (gas.has(Reaction::attachment))
    gas.negative_ion = ion_for(settings, gas.settings.negative_ion, -1, {}, gas.key + ".negative_ion");
  doubt(setup, gas);
  if (!settings.field.space_charge || std::ranges::all_of(settings.species, &SpeciesSettings::is_ion)) return gas;
  // Without the ion, each collision would make or lose charge.
  if (gas.ion == none && gas.has(Reaction::ionisation))
    throw InputError(
        fmt::format(
            "ionisation needs a species for its ions: add one with type = \"ion\" and mass = {:.4g}, or name one",
            gas.properties.mass / atomic_mass),
        gas.key + ".ion");
  if (gas.negative_ion == none && gas.has(Reaction::attachment))
    throw InputError("attachment needs a species of ions with charge -1", gas.key + ".negative_ion");
  return gas;
}

Process process_for(const Gas& gas, const CrossSection& section) {
  switch (section.reaction) {
    case Reaction::backscatter: return {Outcome::backward};
    case Reaction::excitation: return {Outcome::excitation, section.threshold};
    case Reaction::attachment: return {.outcome = Outcome::attachment, .product = gas.negative_ion};
    case Reaction::ionisation: {
      const double usual = gas.properties.opal_width > 0 ? gas.properties.opal_width : section.threshold;
      return {Outcome::ionisation, section.threshold,
              gas.settings.equal_shares ? 0 : gas.settings.opal_width.value_or(usual), gas.ion};
    }
    default: return {};
  }
}

/// Returns the highest collision rate up to `energy`.
double add_channel(Setup& setup, int species, const Gas& gas, const std::vector<CrossSection>& sections,
                   double energy) {
  CollisionModel& model = setup.model.collisions;
  std::vector<Process> processes;
  for (const CrossSection& section : sections) {
    processes.push_back(process_for(gas, section));
    setup.processes.push_back({species, gas.settings.name, label_for(section.reaction, section.threshold)});
    if (section.reaction == Reaction::ionisation || section.reaction == Reaction::attachment)
      setup.model.most_births = std::max(setup.model.most_births, 1);
  }
  const double mass = gas.properties.mass;
  model.channels.push_back({gas.density, mass, std::sqrt(boltzmann * gas.settings.temperature / mass),
                            Stretch::added(model.processes, processes), static_cast<int>(model.cross_sections.size())});

  const double reduced_mass = 1 / (1 / mass + 1 / setup.model.kinds[species].mass);
  const double reach = energy * reduced_mass / setup.model.kinds[species].mass +
                       10 * boltzmann * gas.settings.temperature / elementary_charge;
  double highest = 0;
  for (int row = 0; row < EnergyRows::count; ++row) {
    const double at = EnergyRows::energy(row);
    double sum = 0;
    for (const CrossSection& section : sections)
      model.cross_sections.push_back(static_cast<float>((sum += section.at(at)) / CollisionModel::area));
    if (at <= reach)
      highest = std::max(highest, gas.density * sum * std::sqrt(2 * at * elementary_charge / reduced_mass));
  }
  return highest;
}

const std::vector<CrossSection>* sections_for(const SpeciesSettings& species, int number, const Gas& gas) {
  if (!species.is_ion) return gas.properties.electrons.empty() ? nullptr : &gas.properties.electrons;
  if (species.lxcat_name.empty() && gas.ion != number) return nullptr;
  const auto found =
      gas.properties.ions.find(species.lxcat_name.empty() ? gas.properties.own_ion : plain_name(species.lxcat_name));
  return found == gas.properties.ions.end() ? nullptr : &found->second;
}

}  // namespace

void add_collisions(Setup& setup) {
  std::vector<Gas> gases;
  gases.reserve(setup.settings.gases.size());
  for (std::size_t number = 0; number < setup.settings.gases.size(); ++number)
    gases.push_back(prepare_gas(setup, number));
  double all_densities = 0;
  for (const Gas& gas : gases) all_densities += gas.density;
  const double townsends = length(setup.model.fixed.electric) / all_densities * 1e21;
  for (int number = 0; number < setup.model.species(); ++number) {
    const SpeciesSettings& species = setup.settings.species[number];
    Kind& kind = setup.model.kinds[number];
    // Few particles of a swarm exceed 0.1 eV for each Td, or a tenth of that if they are ions.
    const double energy =
        std::max({high_energy(setup, 10), std::min(townsends * (species.is_ion ? 0.01 : 0.1), 1000.0), 0.1});
    kind.first_channel = static_cast<int>(setup.model.collisions.channels.size());
    for (const Gas& gas : gases) {
      if (const auto* sections = sections_for(species, number, gas)) {
        setup.outlooks[number].collision_rate += add_channel(setup, number, gas, *sections, energy);
        ++kind.channels;
      } else {
        setup.notes.push_back(
            {Severity::warning, fmt::format("There are no cross sections of {} in {}, so these do not collide.",
                                            species.name, gas.settings.name)});
      }
    }
    if (kind.channels == 0 && !species.lxcat_name.empty() && !gases.empty())
      throw InputError("no gas has cross sections for an ion of this name",
                       record_path("species", number) + ".lxcat_name");
  }
}

}  // namespace fieldscope::plasma

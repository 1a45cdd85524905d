#include "engine/plasma/gases/gas.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/plasma/gases/fits.h"
#include "engine/plasma/gases/lxcat.h"

namespace fieldscope::plasma {
namespace {

using Set = std::vector<CrossSection>;

std::vector<std::string> distinct(const Set& set, std::string CrossSection::* member) {
  std::vector<std::string> names;
  for (const CrossSection& section : set) {
    if (std::ranges::count(names, section.*member) == 0) names.push_back(section.*member);
  }
  return names;
}

/// "Biagi" for "Biagi (transcription of data from ...)", and "Phelps" for "Phelps database"
std::string short_name(const std::string& database) {
  return std::string(trimmed(database.substr(0, std::min(database.find(" ("), database.find(" database")))));
}

/// Keeps the database whose short name is `wanted`, or else the one whose name holds it.
void keep_one_database(Set& set, const std::string& wanted, const std::string& what, const std::string& key) {
  const std::vector all = distinct(set, &CrossSection::database);
  std::vector<std::string> names;
  std::vector<std::string> exact;
  std::vector<std::string> partial;
  for (const std::string& database : all) {
    names.push_back('"' + short_name(database) + '"');
    if (lower_case(short_name(database)) == lower_case(wanted)) exact.push_back(database);
    if (lower_case(database).contains(lower_case(wanted))) partial.push_back(database);
  }
  const std::vector<std::string>& matches = exact.empty() ? partial : exact;
  if (matches.empty())
    throw InputError(fmt::format("no database of this name has {}; choose from {}", what, joined(names)), key);
  if (matches.size() > 1)
    throw InputError(fmt::format("several databases have {}; choose one of {}", what, joined(names)), key);
  std::erase_if(set, [&](const CrossSection& section) { return section.database != matches.front(); });
}

void require_at_most_one(const Set& set, Reaction reaction, const std::string& key) {
  Set alike;
  std::ranges::copy_if(set, std::back_inserter(alike),
                       [&](const CrossSection& section) { return section.reaction == reaction; });
  if (alike.size() < 2) return;
  throw InputError(fmt::format("two sets for {} would be counted together: {} and {} are both {}. Keep one of them",
                               alike[0].target, alike[0].origin, alike[1].origin, label_for(reaction, 0)),
                   key);
}

/// An effective cross section is the elastic one plus all inelastic ones.
void make_elastic(Set& set, const std::string& name, const std::string& key, std::vector<LogEntry>& notes) {
  for (const Reaction reaction : {Reaction::elastic, Reaction::effective}) require_at_most_one(set, reaction, key);
  const auto effective = std::ranges::find(set, Reaction::effective, &CrossSection::reaction);
  const bool has_elastic = std::ranges::count(set, Reaction::elastic, &CrossSection::reaction) > 0;
  if (effective == set.end()) {
    if (!has_elastic)
      throw InputError(
          fmt::format("the set for {} has no ELASTIC or EFFECTIVE cross section; download a complete set", name), key);
    return;
  }
  if (has_elastic) {
    set.erase(effective);
    return;
  }
  std::set<double> energies;
  for (const CrossSection& section : set) {
    for (const SeriesPoint& point : section.table) energies.insert(point.time);
  }
  Series elastic;
  std::optional<double> first_negative;
  for (const double energy : energies) {
    double rest = effective->at(energy);
    for (const CrossSection& section : set) rest -= section.is_inelastic() ? section.at(energy) : 0;
    if (rest < 0 && !first_negative) first_negative = energy;
    elastic.push_back({energy, std::max(rest, 0.0)});
  }
  effective->reaction = Reaction::elastic;
  effective->table = std::move(elastic);
  notes.push_back(
      {Severity::note,
       fmt::format(
           "{}: the elastic cross section is the effective one less the inelastic ones{}.", name,
           first_negative ? fmt::format(", and zero where they exceed it, first at {:.3g} eV", *first_negative) : "")});
}

/// LXCat gives three-body attachment for one molecule in a cm³, which makes it some 10²⁰ times smaller than any other.
void scale_three_body(Set& set, const std::string& name, double density, std::vector<LogEntry>& notes) {
  for (CrossSection& section : set) {
    const double peak = std::ranges::max(section.table, {}, &SeriesPoint::value).value;
    if (section.reaction != Reaction::attachment || peak == 0 || peak > 1e-35) continue;
    for (SeriesPoint& point : section.table) point.value *= density * 1e-6;
    notes.push_back({Severity::note, name + ": three-body attachment is scaled by the gas's own density."});
  }
}

GasProperties from_files(const GasSettings& gas, const std::string& key, double density, std::vector<LogEntry>& notes) {
  Set all;
  for (const std::filesystem::path& file : gas.files)
    std::ranges::move(blaming(key + ".files", [&] { return read_lxcat(file); }), std::back_inserter(all));
  GasProperties found{.own_ion = gas.name + "+"};
  for (const CrossSection& section : all) {
    if (section.target == gas.name)
      (section.projectile == electron_projectile ? found.electrons : found.ions[plain_name(section.projectile)])
          .push_back(section);
  }
  if (found.electrons.empty() && found.ions.empty())
    throw InputError(fmt::format("the files have no target '{}'; choose from {}", gas.name,
                                 joined(distinct(all, &CrossSection::target))),
                     key + ".name");

  if (!found.electrons.empty()) {
    keep_one_database(found.electrons, gas.database, "electrons in " + gas.name, key + ".database");
    scale_three_body(found.electrons, gas.name, density, notes);
    make_elastic(found.electrons, gas.name, key + ".files", notes);
    found.mass = std::ranges::max(found.electrons, {}, &CrossSection::target_mass).target_mass;
    notes.push_back(
        {Severity::note, fmt::format("{}: {} processes of electrons, from {}.", gas.name, found.electrons.size(),
                                     short_name(found.electrons.front().database))});
  }
  for (auto& [ion, set] : found.ions) {
    keep_one_database(set, gas.ion_database, fmt::format("{} in {}", ion, gas.name), key + ".ion_database");
    for (const Reaction reaction : {Reaction::isotropic, Reaction::backscatter})
      require_at_most_one(set, reaction, key + ".files");
    if (const auto odd = std::ranges::find_if(set, &CrossSection::is_inelastic); odd != set.end())
      throw InputError(odd->origin + ": ions may only scatter, as Isotropic or Backscat; remove this block",
                       key + ".files");
    // These have more digits than a ratio m/M.
    if (set.front().target_mass > 0 && (found.mass == 0 || std::abs(set.front().target_mass / found.mass - 1) < 0.03))
      found.mass = set.front().target_mass;
  }
  if (gas.mass) found.mass = *gas.mass * atomic_mass;
  if (found.mass == 0) throw InputError("the files give no mass, so a value is needed", key + ".mass");
  return found;
}

}  // namespace

std::string plain_name(std::string ion) {
  std::erase(ion, '^');
  return ion;
}

GasProperties load_gas(const GasSettings& gas, const std::string& key, double density, std::vector<LogEntry>& notes) {
  if (gas.data == GasData::file) return from_files(gas, key, density, notes);
  return gas.data == GasData::argon ? argon() : helium();
}

}  // namespace fieldscope::plasma

#include "engine/fracture/setup/materials.h"

#include <map>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/fracture/setup/selection.h"

namespace fieldscope::fracture {
namespace {

constexpr std::size_t most_kinds = 60'000;

/// A body that is held at its size has the stress -C times its strain at rest.
void add_prestress(Kind& kind, Stress& strain, const PrestressSettings& prestress, const Material& material,
                   const Settings& settings) {
  const int dimension = settings.body.dimension();
  const bool plane_strain = settings.body.space == Space::plane_strain;
  Stress stress = prestress.stress;
  if (prestress.thermal) {
    const std::optional<double> expansion = settings.materials[kind.material].thermal_expansion;
    if (!expansion)
      throw InputError("a thermal prestress needs it", record_path("materials", kind.material) + ".thermal_expansion");
    const double freedom = settings.body.space == Space::plane_stress ? 1 - material.poisson : 1 - 2 * material.poisson;
    const double normal = -material.young * *expansion * prestress.temperature_change / freedom;
    stress = {normal, normal, normal};
  }
  if (plane_strain) kind.stress_across += stress[2] - material.poisson * (stress[0] + stress[1]);
  if (dimension == 2) stress[2] = stress[4] = stress[5] = 0;
  const double mean =
      (stress[0] + stress[1] + stress[2]) * material.lame / (dimension * material.lame + 2 * material.shear);
  for (int k = 0; k < 6; ++k) strain.at(k) -= (stress.at(k) - (k < dimension ? mean : 0)) / (2 * material.shear);
}

/// Gives each of the particles a kind like its own, but for a change.
template <class Change>
void alter(Materials& materials, const Selection& selection, const Change& change) {
  std::map<std::uint16_t, std::uint16_t> altered;
  for (const std::int32_t i : selection.members()) {
    std::uint16_t& kind = materials.kind_of[i];
    const auto [entry, is_new] = altered.try_emplace(kind, materials.kinds.size());
    if (is_new) {
      if (materials.kinds.size() == most_kinds) throw InputError("too many zones overlap", selection.key);
      change(materials.kinds.emplace_back(materials.kinds[kind]),
             materials.rest_strains.emplace_back(materials.rest_strains[kind]));
    }
    kind = entry->second;
  }
}

LogEntry describe(const Material& material, const std::string& name) {
  const Kind& kind = material.kind;
  std::string text = fmt::format("{} is {}-based with a Poisson ratio of {:.3g}", name,
                                 kind.bulk_share == 0 ? "bond" : "state", material.poisson);
  if (kind.onset < kind.critical) text += fmt::format("; its bonds soften from a stretch of {:.3g}", kind.onset);
  if (kind.critical != never) text += fmt::format("; its critical stretch is {:.3g}", kind.critical);
  if (material.paris)
    text += fmt::format("; da/dN = {:.3g} ΔK^{:.3g}", material.paris->coefficient, material.paris->exponent);
  return {Severity::note, text};
}

}  // namespace

Materials assign_materials(const Settings& settings, const Particles& particles) {
  if (settings.materials.empty()) throw InputError("add a material", "materials");
  constexpr std::uint16_t none = 0xffff;
  Materials materials{.kind_of = std::vector(particles.places.size(), none)};
  const auto selection = [&](const RegionSettings& where, const char* list, std::size_t index) {
    return Selection{particles, settings.body, where, record_path(list, index)};
  };
  for (std::size_t k = 0; k < settings.materials.size(); ++k) {
    const MaterialSettings& given = settings.materials[k];
    const Material& material = materials.list.emplace_back(material_of(settings, k, particles));
    materials.kinds.push_back(material.kind);
    materials.notes.push_back(describe(material, given.name.empty() ? fmt::format("Material {}", k + 1) : given.name));
    for (const std::int32_t i : selection(given.region, "materials", k).members()) materials.kind_of[i] = k;
  }
  if (const auto bare = std::ranges::count(materials.kind_of, none); bare > 0)
    throw InputError(format_count(bare) + " particles have none; let the first material be everywhere", "materials");
  for (std::size_t k = 0; k < settings.materials.size(); ++k) {
    if (std::ranges::find(materials.kind_of, k) == materials.kind_of.end())
      throw InputError("later materials cover all of this one; say where they are", record_path("materials", k));
  }

  materials.rest_strains.resize(materials.kinds.size());
  for (std::size_t k = 0; k < settings.no_fail.size(); ++k)
    alter(materials, selection(settings.no_fail[k], "no_fail", k),
          [](Kind& kind, Stress& /*strain*/) { kind.no_fail = true; });
  for (std::size_t k = 0; k < settings.prestress.size(); ++k) {
    alter(materials, selection(settings.prestress[k].region, "prestress", k), [&](Kind& kind, Stress& strain) {
      add_prestress(kind, strain, settings.prestress[k], materials.list[kind.material], settings);
    });
  }
  if (settings.prestress.empty()) materials.rest_strains.clear();
  return materials;
}

}  // namespace fieldscope::fracture

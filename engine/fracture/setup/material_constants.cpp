#include <numbers>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/case/path.h"
#include "engine/fracture/method/softening.h"
#include "engine/fracture/method/weights.h"
#include "engine/fracture/setup/materials.h"

namespace fieldscope::fracture {
namespace {

constexpr double pi = std::numbers::pi;

/// A brittle bond that snaps frees more than its own energy. In motion the rest goes on as vibration, but at rest it is
/// lost, and so belongs to the fracture energy. The ratio is that of cracks in clamped strips, at any angle.
constexpr double lost_per_bond_energy = 1.35;

/// The bonds of a full family, in metres.
struct IdealBond {
  double weight;
  double length;
};

std::vector<IdealBond> ideal_bonds(const Weighting& weighting, double spacing) {
  const auto family = [stencil = weighting.stencil()](const auto& visit) {
    for (const Index3 offset : stencil) visit(offset.as<double>(), 1.0);
  };
  const Correction correction = weighting.fit(family);
  std::vector<IdealBond> bonds;
  family([&](Point3 offset, double size) {
    bonds.push_back({weighting.weight(correction, offset, size), length(offset) * spacing});
  });
  return bonds;
}

/// Calls `visit(bond, cosine, share)` for the bonds as a crack in any direction meets them.
template <class Visit>
void for_each_crossing(std::span<const IdealBond> bonds, int dimension, const Visit& visit) {
  constexpr int directions = 64;
  for (int k = 0; k < directions; ++k) {
    const double place = (k + 0.5) / directions;
    for (const IdealBond& bond : bonds)
      visit(bond, dimension == 3 ? place : std::cos(place * pi / 2), bond.weight / directions);
  }
}

/// G / s² for brittle bonds: ½ (dimension + 2) μ Σ w |ξ · n|, and Madenci and Oterkus's term for the dilatation.
double toughness(const Material& material, std::span<const IdealBond> bonds, int dimension, double horizon) {
  double crossing = 0;
  for_each_crossing(bonds, dimension, [&](const IdealBond& bond, double cosine, double share) {
    crossing += share * bond.length * cosine;
  });
  const double dilatation = dimension == 3 ? std::pow(0.75, 4) : 16 / (9 * pi * pi);
  return (dimension + 2) * material.shear * crossing / 2 + dilatation * (material.lame - material.shear) * horizon;
}

/// The greatest traction across a crack that opens evenly, over (dimension + 2) μ.
double cohesion(std::span<const IdealBond> bonds, int dimension, double onset, double critical) {
  double greatest = 0;
  for (int k = 0; k < 60; ++k) {
    const double opening = onset * bonds.front().length * std::pow(1.1, k);
    double traction = 0;
    for_each_crossing(bonds, dimension, [&](const IdealBond& bond, double cosine, double share) {
      const double stretch = opening * cosine / bond.length;
      traction += share * cosine * cosine * stretch * Softening::integrity(stretch, onset, critical);
    });
    greatest = std::max(greatest, traction);
  }
  return greatest;
}

/// The two stretches at which a crack has the given strength and energy.
void fit_softening(Material& material, const MaterialSettings& given, std::span<const IdealBond> bonds, int dimension,
                   double square_if_brittle, const std::string& key) {
  const double wanted = given.tensile_strength / ((dimension + 2) * material.shear);
  Kind& kind = material.kind;
  kind.onset = wanted;
  for (int iteration = 0; iteration < 12; ++iteration) {
    if (iteration > 0) kind.onset *= wanted / cohesion(bonds, dimension, kind.onset, kind.critical);
    kind.critical = kind.onset + (square_if_brittle - kind.onset * kind.onset) / (2 * Softening::area * kind.onset);
    if (kind.critical < 1.5 * kind.onset)
      throw InputError(
          "the spacing is too coarse for a material to soften with this strength and energy; choose a finer one, or "
          "the brittle law",
          key + ".law");
  }
}

void set_strength(Material& material, const MaterialSettings& given, const Weighting& weighting, double spacing,
                  bool at_rest, const std::string& key) {
  if (given.critical_stretch && given.fracture_energy)
    throw InputError("give this or the fracture energy, not both", key + ".critical_stretch");
  if (given.softens && !given.fracture_energy) throw InputError("the softening law needs it", key + ".fracture_energy");
  material.kind.onset = material.kind.critical = given.critical_stretch.value_or(never);
  if (!given.fracture_energy) return;
  const std::vector bonds = ideal_bonds(weighting, spacing);
  const double square =
      *given.fracture_energy / toughness(material, bonds, weighting.dimension, weighting.horizon * spacing);
  material.kind.onset = material.kind.critical = std::sqrt(square / (at_rest ? lost_per_bond_energy : 1));
  if (given.softens) fit_softening(material, given, bonds, weighting.dimension, square, key);
}

/// By least squares on the logarithms.
PowerLaw fitted(const Series& data, const std::string& key) {
  const auto is_positive = [](const SeriesPoint& point) { return point.time > 0 && point.value > 0; };
  if (data.size() < 2 || !std::ranges::all_of(data, is_positive))
    throw InputError("needs two or more pairs of positive numbers", key);
  const auto logarithm = [](const SeriesPoint& point) { return Point{std::log(point.time), std::log(point.value)}; };
  Point mean;
  for (const SeriesPoint& point : data) mean = mean + logarithm(point) * (1.0 / std::ssize(data));
  Point moments;
  for (const SeriesPoint& point : data) moments = moments + (logarithm(point) - mean) * (logarithm(point) - mean).x;
  const double exponent = moments.y / moments.x;
  return {std::exp(mean.y - exponent * mean.x), exponent};
}

/// From two constants, or else from data.
std::optional<PowerLaw> law_from(std::optional<double> coefficient, std::optional<double> exponent, const Series& data,
                                 const std::array<std::string, 3>& keys) {
  if (coefficient.has_value() != exponent.has_value())
    throw InputError("a value is needed", keys.at(coefficient ? 1 : 0));
  if (coefficient && !data.empty()) throw InputError("give these or the law's constants, not both", keys[2]);
  if (coefficient && exponent) return PowerLaw{*coefficient, *exponent};
  return data.empty() ? std::nullopt : std::optional(fitted(data, keys[2]));
}

/// In a smooth specimen the bonds along the load have the range of stretch 2 σ / E, and last as long as it does.
void set_fatigue(Material& material, FatigueData data, const std::string& key) {
  for (SeriesPoint& point : data.sn_data) point.time *= 2;
  const auto basquin =
      law_from(data.strength, data.exponent, data.sn_data, {key + "strength", key + "exponent", key + "sn_data"});
  if (basquin) {
    if (basquin->exponent > -0.02) throw InputError("the amplitude must fall as the cycles rise", key + "sn_data");
    if (basquin->coefficient < 1e-5 * material.young)
      throw InputError("is too small for a stress in Pa", key + (data.strength ? "strength" : "sn_data"));
    material.kind.initiation = {2 * basquin->coefficient * std::pow(2, basquin->exponent) / material.young,
                                -1 / basquin->exponent, 2 * data.endurance_limit / material.young};
  }
  // No material has a ΔK near 10⁴ in either unit.
  const bool in_pascals = !data.paris_data.empty() && data.paris_data.back().time > 1e4;
  for (SeriesPoint& point : data.paris_data) point.time *= in_pascals ? 1e-6 : 1;
  material.paris = law_from(data.paris_coefficient, data.paris_exponent, data.paris_data,
                            {key + "paris_coefficient", key + "paris_exponent", key + "paris_data"});
  if (material.paris && (material.paris->exponent < 1 || material.paris->exponent > 12))
    throw InputError(fmt::format("give a Paris exponent of {:.3g}, outside 1 to 12", material.paris->exponent),
                     key + "paris_data");
}

}  // namespace

Material material_of(const Settings& settings, std::size_t index, const Particles& particles) {
  const MaterialSettings& given = settings.materials[index];
  const std::string key = record_path("materials", index);
  const Space space = settings.body.space;
  const int dimension = particles.dimension;
  const double pairwise = space == Space::plane_stress ? 1.0 / 3 : 0.25;
  double poisson = given.poisson_ratio.value_or(pairwise);
  if (std::abs(poisson - pairwise) < 0.004 && given.theory != Theory::state) poisson = pairwise;
  if (given.theory == Theory::bond && poisson != pairwise) {
    throw InputError(
        fmt::format("a bond-based material has {:.3g} here; leave it out, or choose the state-based model", pairwise),
        key + ".poisson_ratio");
  }
  if (!given.density && settings.analysis.type == AnalysisType::transient)
    throw InputError("a transient analysis needs it", key + ".density");

  const double shear = given.young_modulus / (2 * (1 + poisson));
  const double lame = 2 * shear * poisson / (1 - (space == Space::plane_stress ? 1 : 2) * poisson);
  Material material{given.young_modulus, poisson, shear, lame};
  material.kind = {
      .material = static_cast<int>(index),
      .shear_energy = (dimension + 2) * shear * particles.unit_volume(),
      .bulk_share = poisson == pairwise ? 0 : (lame - shear) / ((dimension + 2) * shear),
      .inertia = given.density.value_or(0) * particles.unit_volume() * particles.spacing * particles.spacing,
      .contact_stiffness = 0.25 * given.young_modulus * particles.unit_volume(),
      .constraint = space == Space::plane_strain ? poisson : 0};
  set_strength(material, given, {dimension, settings.body.horizon}, particles.spacing,
               settings.analysis.type != AnalysisType::transient, key);
  set_fatigue(material, given.fatigue, key + ".fatigue.");
  return material;
}

}  // namespace fieldscope::fracture
